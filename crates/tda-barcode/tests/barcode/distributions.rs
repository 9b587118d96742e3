use petgraph::algo::ford_fulkerson;
use petgraph::graph::DiGraph;
use proptest::collection::vec;
use proptest::prelude::*;
use tda_barcode::*;
use tda_base::{Cancelled, Progress};

use crate::distances::metric;
use crate::inputs::*;
use crate::reference::assignment;

/// Barcodes with whole-number weights, on a scale at which distance and mass both matter.
type Counted = Vec<(Barcode, u32)>;

fn counted(most: usize) -> impl Strategy<Value = Counted> {
    let barcode =
        prop_oneof![9 => finite(2), 1 => any_bars(2)].prop_map(|b| b.scaled(0.25).unwrap());
    vec((barcode, 1..4_u32), 1..=most)
}

fn distribution(counted: &Counted) -> BarcodeDistribution {
    let (barcodes, weights) =
        counted.iter().map(|(b, count)| (b.clone(), f64::from(*count))).unzip();
    BarcodeDistribution::weighted(barcodes, weights).unwrap()
}

fn total(counted: &Counted) -> u32 {
    counted.iter().map(|entry| entry.1).sum()
}

fn repeated(counted: &Counted, times: u32) -> Vec<Barcode> {
    counted
        .iter()
        .flat_map(|(barcode, count)| vec![barcode.clone(); (count * times) as usize])
        .collect()
}

/// The mass that cannot be coupled within `radius`, by petgraph's maximum flow.
fn uncoupled(p: &Counted, q: &Counted, radius: f64) -> f64 {
    let (source, sink, mass) = (0, 1, total(p) * total(q));
    let (row, column) = (|i: usize| 2 + i as u32, |j: usize| 2 + (p.len() + j) as u32);
    let mut edges: Vec<_> =
        q.iter().enumerate().map(|(j, y)| (column(j), sink, y.1 * total(p))).collect();
    for (i, x) in p.iter().enumerate() {
        edges.push((source, row(i), x.1 * total(q)));
        let near = (0..q.len()).filter(|&j| bottleneck(&x.0, &q[j].0) <= radius);
        edges.extend(near.map(|j| (row(i), column(j), mass)));
    }
    let flow = ford_fulkerson(&DiGraph::<(), u32>::from_edges(edges), source.into(), sink.into()).0;
    f64::from(mass - flow) / f64::from(mass)
}

fn variance_about(center: &Barcode, distribution: &BarcodeDistribution) -> f64 {
    let metric = Wasserstein::new(2.0, Ground::Two).unwrap();
    let terms = distribution.barcodes().iter().zip(distribution.weights());
    terms.map(|(barcode, weight)| weight * metric.distance(center, barcode).powi(2)).sum()
}

fn finite_distribution() -> impl Strategy<Value = BarcodeDistribution> {
    vec((finite(4), 1..4_u32), 1..10).prop_map(|counted| distribution(&counted))
}

proptest! {
    #[test]
    fn prohorov_agrees_with_maximum_flows(p in counted(8), q in counted(8)) {
        let radii = p.iter().flat_map(|x| q.iter().map(|y| bottleneck(&x.0, &y.0)));
        let expected = radii.map(|radius| radius.max(uncoupled(&p, &q, radius))).fold(1.0, f64::min);
        let options = DistanceOptions::default();
        assert_close(distribution(&p).prohorov(&distribution(&q), &options).unwrap(), expected);
        // Repeats in place of weights, past one word of the bit sets.
        let [p, q] = [(p, 5), (q, 7)].map(|(c, times)| BarcodeDistribution::uniform(repeated(&c, times)).unwrap());
        assert_close(p.prohorov(&q, &options).unwrap(), expected);
    }

    #[test]
    fn transport_agrees_with_assignment_of_equal_pieces(p in counted(4), q in counted(4), order in 1..4) {
        let (rows, columns) = (repeated(&p, total(&q)), repeated(&q, total(&p)));
        // Stands for infinity, which the reference cannot subtract.
        let far = 1e5;
        let cost = |x, y| bottleneck(x, y).powi(order).min(far);
        let costs: Vec<Vec<f64>> = rows.iter().map(|x| columns.iter().map(|y| cost(x, y)).collect()).collect();
        let (sum, order) = (assignment(&costs), f64::from(order));
        let expected = if sum >= far { INF } else { (sum / rows.len() as f64).powf(1.0 / order) };
        let found = distribution(&p).wasserstein(&distribution(&q), order, &DistanceOptions::default());
        assert_close(found.unwrap(), expected);
    }

    #[test]
    fn transport_of_a_huge_order_is_the_least_radius_that_couples_all(p in counted(5), q in counted(5)) {
        let radii = p.iter().flat_map(|x| q.iter().map(|y| bottleneck(&x.0, &y.0)));
        let expected = radii.filter(|&radius| uncoupled(&p, &q, radius) == 0.0).fold(INF, f64::min);
        let found = distribution(&p).wasserstein(&distribution(&q), 1e12, &DistanceOptions::default());
        assert_close(found.unwrap(), expected);
    }

    #[test]
    fn distances_between_distributions_are_metrics(p in counted(6), q in counted(6), r in counted(6)) {
        let options = DistanceOptions::default();
        let split = BarcodeDistribution::uniform(repeated(&p, 1)).unwrap();
        let [p, q, r] = [&p, &q, &r].map(distribution);
        let prohorov = |x: &BarcodeDistribution, y: &BarcodeDistribution| x.prohorov(y, &options).unwrap();
        let transport = |x: &BarcodeDistribution, y: &BarcodeDistribution| x.wasserstein(y, 2.0, &options).unwrap();
        for d in [&prohorov as &dyn Fn(_, _) -> f64, &transport] {
            prop_assert_eq!(d(&p, &split), 0.0);
            assert_close(d(&p, &q), d(&q, &p));
            prop_assert!(d(&p, &r) <= d(&p, &q) + d(&q, &r) + 1e-12);
        }
    }

    #[test]
    fn energy_and_medoid_follow_their_definitions(p in finite_distribution(), q in finite_distribution()) {
        let options = DistanceOptions::default();
        let mean_to = |x: &Barcode, to: &BarcodeDistribution| -> f64 {
            to.barcodes().iter().zip(to.weights()).map(|(y, weight)| weight * bottleneck(x, y)).sum()
        };
        let mean = |from: &BarcodeDistribution, to| -> f64 {
            from.barcodes().iter().zip(from.weights()).map(|(x, weight)| weight * mean_to(x, to)).sum()
        };
        assert_close(p.energy(&q, &options).unwrap(), 2.0 * mean(&p, &q) - mean(&p, &p) - mean(&q, &q));
        let least = p.barcodes().iter().map(|x| mean_to(x, &p)).fold(INF, f64::min);
        assert_close(mean_to(&p.barcodes()[p.medoid(&options).unwrap()], &p), least);
    }

    #[test]
    fn geodesics_divide_the_distance((a, b) in pair(6), metric in metric(), t in 0.01..0.99) {
        let distance = metric.distance(&a, &b);
        if distance == INF {
            prop_assert_eq!(midpoint(&a, &b, &metric), Err(Error::InfiniteDistance));
        } else {
            let between = geodesic(&a, &b, t, &metric).unwrap();
            assert_close(metric.distance(&a, &between), t * distance);
            assert_close(metric.distance(&between, &b), (1.0 - t) * distance);
            prop_assert_eq!(&geodesic(&a, &b, 0.0, &metric).unwrap(), &a);
            prop_assert_eq!(&geodesic(&a, &b, 1.0, &metric).unwrap(), &b);
        }
    }

    #[test]
    fn the_mean_of_two_barcodes_is_a_midpoint((a, b) in pair(6)) {
        let distance = Wasserstein::new(2.0, Ground::Two).unwrap().distance(&a, &b);
        match BarcodeDistribution::uniform(vec![a, b]).unwrap().frechet_mean(&MeanOptions::default()) {
            Ok(mean) => assert_close(mean.variance, distance * distance / 4.0),
            Err(error) => prop_assert_eq!((error, distance), (Error::InfiniteDistance, INF)),
        }
    }

    #[test]
    fn the_mean_is_a_local_minimum(p in finite_distribution(), toward in finite(4)) {
        let mean = p.frechet_mean(&MeanOptions::default()).unwrap();
        prop_assert!(mean.converged);
        assert_close(mean.variance, variance_about(&mean.barcode, &p));
        let metric = BarcodeMetric::Wasserstein(Wasserstein::new(2.0, Ground::Two).unwrap());
        let nudged = geodesic(&mean.barcode, &toward, 1e-4, &metric).unwrap();
        prop_assert!(variance_about(&nudged, &p) >= mean.variance * (1.0 - 1e-5));
    }

    #[test]
    fn each_barcode_is_with_its_nearest_center(p in finite_distribution(), k in 1..12_usize) {
        let clusters = p.k_means(k, &MeanOptions::default()).unwrap();
        prop_assert!(clusters.centers.len() <= k && clusters.masses.is_sorted_by(|x, y| x >= y));
        assert_close(clusters.masses.iter().sum(), 1.0);
        let metric = Wasserstein::new(2.0, Ground::Two).unwrap();
        let mut variance = 0.0;
        for ((barcode, weight), &label) in p.barcodes().iter().zip(p.weights()).zip(&clusters.labels) {
            let distances: Vec<_> = clusters.centers.iter().map(|c| metric.distance(barcode, c)).collect();
            assert_close(distances[label], distances.iter().copied().fold(INF, f64::min));
            variance += weight * distances[label].powi(2);
        }
        assert_close(clusters.variance, variance);
    }
}

#[test]
fn k_means_parts_barcodes_by_their_long_bars_at_any_thread_count() {
    let holes = |index: usize| [1, 1, 1, 2, 2, 0][index % 6];
    let noisy = |index: usize| {
        let noise = large_pair(0, 4, index as u64).0.scaled(0.1).unwrap();
        let bars = noise.bars().iter().enumerate();
        let pairs =
            bars.map(|(rank, bar)| (bar.birth(), bar.death() + f64::from(rank < holes(index))));
        Barcode::from_pairs(1, pairs).unwrap()
    };
    let p = BarcodeDistribution::uniform((0..60).map(noisy).collect()).unwrap();
    let [clusters, parallel] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| p.k_means(3, &MeanOptions::default()).unwrap())
    });
    assert_eq!(clusters, parallel);
    assert_eq!(clusters.labels, [0, 0, 0, 1, 1, 2].repeat(10));
    assert!((0.5..0.7).contains(&clusters.long_bar_threshold()));
}

#[test]
fn bad_distributions_and_cancelled_work_are_errors() {
    let one = vec![barcode(&[(0.0, 1.0)])];
    assert_eq!(BarcodeDistribution::uniform(vec![]), Err(Error::NoBarcodes));
    for weights in [vec![], vec![0.0], vec![-1.0], vec![f64::NAN], vec![INF]] {
        assert!(BarcodeDistribution::weighted(one.clone(), weights).is_err());
    }
    let p = BarcodeDistribution::uniform(one).unwrap();
    assert!(p.k_means(0, &MeanOptions::default()).is_err());
    assert!(p.wasserstein(&p, 0.5, &DistanceOptions::default()).is_err());

    let progress =
        Progress::new(|name, _, _| if name == "distances" { Ok(()) } else { Err(Cancelled) });
    let options = DistanceOptions { progress: progress.clone(), ..Default::default() };
    assert_eq!(p.prohorov(&p, &options), Err(Error::Cancelled));
    assert_eq!(p.wasserstein(&p, 1.0, &options), Err(Error::Cancelled));
    assert_eq!(
        p.frechet_mean(&MeanOptions { progress, ..Default::default() }),
        Err(Error::Cancelled)
    );
}
