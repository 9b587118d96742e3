//! Every fast search against trying all pairs.

use petgraph::algo::dijkstra;
use petgraph::graph::UnGraph;
use petgraph::unionfind::UnionFind;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use tda_base::simd::Level;
use tda_mm::*;

use crate::inputs::*;

fn has_kruskals_forest(cloud: &PointCloud, radius: f64) -> bool {
    let mut components = UnionFind::new(cloud.len());
    let mut edges = pairs(&Plain(cloud), radius);
    edges.sort_by(|a, b| a.2.total_cmp(&b.2));
    edges.retain(|&(i, j, _)| components.union(i, j));
    let found = spanning_forest(cloud, radius, &Default::default()).unwrap().unwrap();
    let mut components = UnionFind::new(cloud.len());
    found.iter().map(|edge| edge.2).eq(edges.iter().map(|edge| edge.2))
        && found.iter().all(|&(i, j, length)| {
            i > j && length == cloud.distance(i, j) && components.union(i, j)
        })
}

proptest! {
    #[test]
    fn points_without_coordinates_are_equal_if_their_rows_are(
        (len, cells) in (0..6_usize).prop_flat_map(|len| (Just(len), vec(prop::sample::select(vec![0.0, 1.0, 2.0, INF]), len * len))),
        picks in vec(any::<Index>(), 0..12),
    ) {
        let matrix = DistanceMatrix::from_fn(len, |i, j| cells[i * len + j])?;
        let space = Subspace::new(&matrix, Vec::from_iter(picks.iter().filter(|_| len > 0).map(|pick| pick.index(len))))?;
        let all = Vec::from_iter(0..space.len());
        let are_alike = |i, j| all.iter().all(|&k| space.distance(i, k) == space.distance(j, k));
        let is_metric = pairs(&space, 0.0).iter().all(|&(i, j, _)| are_alike(i, j));
        let firsts = all.iter().copied().filter(|&i| (0..i).all(|j| !are_alike(i, j)));
        let found = distinct_points(&space);
        prop_assert!(found == Vec::from_iter(firsts) || (!is_metric && found == all), "{found:?}");
    }

    #[test]
    fn copies_go_and_proportions_stay(cloud in clouds(40), times in 1..4_usize) {
        let copied = cloud.select(&Vec::from_iter((0..times).flat_map(|_| 0..cloud.len())))?;
        let kept = without_copies(&copied, None)?.unwrap_or_else(|| Vec::from_iter(0..copied.len()));
        let kept = copied.select(&kept)?;
        let count = |cloud: &PointCloud, point| cloud.points().filter(|&other| other == point).count();
        prop_assert!(copied.points().all(|point| count(&copied, point) * kept.len() == count(&kept, point) * copied.len()));
        prop_assert!((2..=kept.len()).all(|divisor| kept.points().any(|point| count(&kept, point) % divisor != 0)));
    }

    #[test]
    fn close_pairs_are_those_of_a_double_loop(cloud in clouds(200), i: Index, j: Index, picks in vec(any::<Index>(), 0..80)) {
        // A radius that is itself a distance puts pairs exactly on the border.
        let len = cloud.len();
        let radius = if len == 0 { 1.0 } else { cloud.distance(i.index(len), j.index(len)) };
        for level in Level::ALL {
            prop_assert_eq!(level.cap(|| pairs(&cloud, radius)), pairs(&Plain(&cloud), radius));
        }
        prop_assert_eq!(pairs(&cloud, INF).len(), len * len.saturating_sub(1) / 2);
        prop_assert!(pairs(&cloud, -1.0).is_empty() && pairs(&cloud, f64::NAN).is_empty());
        prop_assume!(len > 0);
        let outer = Subspace::new(&cloud, Vec::from_iter((0..len).rev()))?;
        let inner = Subspace::new(&outer, Vec::from_iter(picks.iter().map(|pick| pick.index(len))))?;
        prop_assert_eq!(pairs(&inner, radius), pairs(&Plain(&inner), radius));
        prop_assert_eq!(DistanceMatrix::of(&inner)?, DistanceMatrix::from_fn(inner.len(), |i, j| inner.distance(i, j))?);
    }

    #[test]
    fn tree_queries_are_those_of_a_scan(cloud in clouds(300), query: Index, k in 0..70_usize) {
        prop_assume!(cloud.len() > 1);
        let last = cloud.len() - 1;
        let tree = KdTree::new(&cloud.select(&Vec::from_iter(0..last))?);
        let (point, row) = (cloud.point(last), &sorted_row(&cloud, last)[1..]);
        let distances = |mut found: Vec<Neighbor>| {
            assert!(found.iter().all(|n| n.distance == cloud.distance(last, n.index)));
            let distances = Vec::from_iter(found.iter().map(|n| n.distance));
            found.sort_by_key(|n| n.index);
            assert!(found.is_sorted_by(|a, b| a.index < b.index));
            distances
        };
        prop_assert_eq!(distances(Vec::from_iter(tree.nearest(point))), &row[..1]);
        prop_assert_eq!(distances(tree.k_nearest(point, k)), &row[..k.min(last)]);
        let radius = *query.get(row);
        prop_assert_eq!(distances(tree.within(point, radius)).len(), row.partition_point(|&d| d <= radius));
    }

    #[test]
    fn density_follows_its_definition(cloud in clouds(100), k in 1..9_usize, fraction in 0.0..=1.0) {
        if cloud.len() <= k {
            prop_assert!(densest_points(&cloud, k, fraction).is_err());
            return Ok(());
        }
        let rows = Vec::from_iter((0..cloud.len()).map(|i| sorted_row(&cloud, i)));
        let mut expected = Vec::from_iter(0..cloud.len());
        expected.sort_by(|&i, &j| rows[i][k].total_cmp(&rows[j][k]));
        expected.truncate((fraction * cloud.len() as f64).round() as usize);
        expected.sort();
        for space in [&cloud as &dyn MetricSpace, &Plain(&cloud)] {
            prop_assert_eq!(&densest_points(space, k, fraction)?, &expected);
            let graph = neighbor_graph(space, k)?;
            for (i, found) in distance_to_measure(space, k)?.into_iter().enumerate() {
                let mean_square = rows[i][..k].iter().map(|d| d * d).sum::<f64>() / k as f64;
                prop_assert!((found - mean_square.sqrt()).abs() <= 1e-12 * found);
            }
            let distinct = distinct_points(space);
            let (once, most) = (cloud.select(&distinct)?, k.min(distinct.len() - 1));
            let part = Subspace::new(&graph, &distinct[..])?;
            for i in 0..distinct.len() {
                prop_assert_eq!(&sorted_row(&part, i)[..=most], &sorted_row(&once, i)[..=most]);
            }
            prop_assert!((0..cloud.len()).all(|i| distinct.iter().any(|&j| graph.distance(i, j) == 0.0)));
        }
    }

    #[test]
    fn farthest_points_are_greedy(cloud in clouds(700), size: Index, start: Index) {
        prop_assume!(!cloud.is_empty());
        let (len, mut next) = (cloud.len(), start.index(cloud.len()));
        let chosen = farthest_points(&cloud, 1 + size.index(len.min(30)), next)?;
        prop_assert_eq!(&farthest_points(&Plain(&cloud), chosen.indices.len(), next)?, &chosen);
        let mut gaps = vec![INF; len];
        for (&index, &radius) in chosen.indices.iter().zip(&chosen.radii) {
            prop_assert_eq!((index, radius), (next, gaps[next]));
            gaps[index] = -1.0;
            (0..len).for_each(|j| gaps[j] = gaps[j].min(cloud.distance(index, j)));
            next = (0..len).rev().max_by(|&i, &j| gaps[i].total_cmp(&gaps[j])).unwrap();
        }
    }

    #[test]
    fn geodesics_are_those_of_dijkstra(cloud in clouds(70), i: Index, rank in 0..8_usize) {
        let len = cloud.len();
        let step = if len == 0 { 1.0 } else { sorted_row(&cloud, i.index(len))[rank.min(len - 1)] };
        let loops = (0..len).map(|i| (i, i, 0.0));
        let graph = UnGraph::<(), f64, usize>::from_edges(loops.chain(pairs(&Plain(&cloud), step)));
        let rows = Vec::from_iter((0..len).map(|i| dijkstra(&graph, i.into(), None, |edge| *edge.weight())));
        let expected = DistanceMatrix::from_fn(len, |i, j| *rows[i].get(&petgraph::graph::node_index(j)).unwrap_or(&INF))?;
        for level in Level::ALL {
            prop_assert_eq!(&level.cap(|| geodesic_distances(&cloud, step))?, &expected);
        }
    }

    #[test]
    fn spanning_forests_are_those_of_kruskal(cloud in clouds(300), islands in 1..9_usize, rank in 0..40_usize) {
        let shifted = cloud.points().enumerate().map(|(i, point)| Vec::from_iter(point.iter().map(|x| x + (i % islands).pow(3) as f64)));
        let shifted = PointCloud::from_rows(shifted).and_then(|shifted| shifted.with_metric(cloud.metric()));
        let cloud = shifted.unwrap_or(cloud);
        let radius = if rank < cloud.len().min(20) { sorted_row(&cloud, 0)[rank] } else { INF };
        prop_assert!(has_kruskals_forest(&cloud, radius));
    }

    #[test]
    fn neighbors_in_high_dimension_are_those_of_a_scan(cloud in clouds(200), k in 1..20_usize) {
        prop_assume!(cloud.len() > k);
        let rows = cloud.points().map(|point| Vec::from_iter(point.iter().copied().cycle().take(8 * cloud.dim().max(3))));
        let Ok(cloud) = PointCloud::from_rows(rows)?.with_metric(cloud.metric()) else { return Ok(()) };
        prop_assert_eq!(distance_to_measure(&cloud, k)?, distance_to_measure(&Plain(&cloud), k)?);
        let graph = neighbor_graph(&cloud, k)?;
        prop_assert!(pairs(&graph, INF).iter().all(|&(i, j, distance)| distance == cloud.distance(i, j)));
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(48))]

    /// Whole coordinates put many pairs exactly on a bound, and two islands make single precision coarse.
    #[test]
    fn the_screen_loses_no_pair(
        rows in (24..40_usize).prop_flat_map(|dim| vec(vec(-1..=1, dim), 160..400)),
        gap in prop::sample::select(vec![0.0, 10.0, 30.0, 1e9]),
        unit in prop::sample::select(vec![1.0, 0.1, 1e-90, 1e-140, 1e90]),
        metric in prop::sample::select(vec![Metric::Euclidean, Metric::Cosine]),
        k in prop::sample::select(vec![1, 3, 40]),
        stray in prop::sample::select(vec![1.0, 1.0, 1e-9, 1e20, 1e45]),
    ) {
        let rows = rows.iter().zip(0..).map(|(row, i)| {
            let unit = if i % 50 == 7 { unit * stray } else { unit };
            Vec::from_iter(row.iter().map(|&x| unit * (f64::from(x) + gap * f64::from(i % 2))))
        });
        let cloud = PointCloud::from_rows(rows)?.with_metric(metric)?;
        let radius = (1..cloud.len()).map(|j| cloud.distance(0, j)).fold(INF, f64::min);
        let (close, near) = (pairs(&Plain(&cloud), radius), distance_to_measure(&Plain(&cloud), k)?);
        for level in Level::ALL {
            prop_assert_eq!(&level.cap(|| pairs(&cloud, radius)), &close);
            prop_assert_eq!(&level.cap(|| distance_to_measure(&cloud, k))?, &near);
        }
        prop_assert!(has_kruskals_forest(&cloud, INF));
    }
}

#[test]
fn farthest_points_never_repeat_an_index() {
    let cloud = PointCloud::from_rows([[0., 0.], [0., 0.], [5., 0.], [5., 0.], [2., 0.]]).unwrap();
    let chosen = farthest_points(&cloud, 4, 0).unwrap();
    assert_eq!((chosen.indices, chosen.radii), (vec![0, 2, 4, 1], vec![INF, 5.0, 2.0, 0.0]));
    assert_eq!(farthest_points(&cloud, 6, 0), Err(Error::TooFewPoints { size: 6, available: 5 }));
}

#[test]
fn a_tree_built_in_parallel_finds_the_edges_of_a_grid() {
    let side = 150;
    let rows = (0..side * side).map(|at| [f64::from(at / side), f64::from(at % side)]);
    let grid = PointCloud::from_rows(rows).unwrap();
    assert_eq!(pairs(&grid, 1.0).len(), (2 * side * (side - 1)) as usize);
}

#[test]
fn points_with_as_many_neighbours_need_not_be_equal() {
    let ring = DistanceMatrix::from_upper(&[2.0, INF, 2.0, 0.0, INF, 0.0]).unwrap();
    assert_eq!(distinct_points(&ring), [0, 1, 2, 3]);
}
