//! What the dense route's shortcuts rest on, against a plain sort of all edges.

use proptest::prelude::*;

use super::keys::place;
use super::*;
use crate::flag::tests::{levels, random_cloud};

/// Every pair, the larger end first, by value and then by place.
fn in_order(flag: &Flag) -> Vec<[usize; 2]> {
    let mut edges =
        Vec::from_iter((0..flag.vertex_count()).flat_map(|u| (0..u).map(move |v| [u, v])));
    edges.sort_by_cached_key(|&[u, v]| flag.edge_value(u as u32, v as u32).to_bits());
    edges
}

fn flags(most: usize) -> impl Strategy<Value = Flag<'static>> {
    (any::<u64>(), any::<bool>(), 0..most, 1..5_usize, levels()).prop_map(
        |(seed, jitter, len, dim, levels)| {
            Flag::rips(random_cloud(seed, len, dim, levels, jitter), f64::INFINITY).unwrap()
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn bands_give_the_exact_order_up_to_a_cone(flag in flags(200)) {
        let (Dense { mut keys, mut bands, .. }, mut found) = (Dense::default(), Vec::new());
        let values = keys.fill(&flag).unwrap();
        bands.reset(&keys);
        while bands.choose(&keys, found.len()).is_some() {
            bands.take(&keys, &values);
            for &packed in &bands.edges {
                let place = keys.unpack(packed).0;
                keys.slots[place] = found.len() as u32;
                found.push(keys.ends(place).map(usize::from));
            }
        }
        prop_assert_eq!(&found[..], &in_order(&flag)[..found.len()]);
        let mut degrees = vec![1; flag.vertex_count()];
        found.as_flattened().iter().for_each(|&end| degrees[end] += 1);
        prop_assert_eq!(degrees.into_iter().max().unwrap_or(0), flag.vertex_count());
    }

    #[test]
    fn each_edge_of_a_living_loop_is_marked(seed: u64, len in 140..180_usize, levels in 20..1000_u32, cut in 0.79..0.86_f64) {
        let threshold = cut * f64::from(levels) * (30.0_f64 / 6.0).sqrt();
        let flag = Flag::rips(random_cloud(seed, len, 30, levels, false), threshold).unwrap();
        let (mut dense, mut reduction) = (Dense::default(), Reduction::default());
        dense.run(&flag, &Options::default(), &mut reduction).unwrap();
        let entered = Entered { graph: &dense.keys, matching: &dense.matching, label_of: &[] };
        let marked = dense.marking.marks().map(|marks| Vec::from_iter(marks.edges.iter().map(|edge| edge.0)));
        prop_assume!(marked.is_some() && reduction.alive[1] > 0);
        let mut loops = std::collections::BTreeMap::new();
        for [u, v] in in_order(&flag).into_iter().filter(|&[u, v]| dense.keys.slots[place(u, v)] < dense.matching.roots.len() as u32) {
            let own = Vec::from_iter(reduction.loops_of([u as u32, v as u32], &entered));
            prop_assert!(own.is_empty() || marked.iter().flatten().any(|&ends| ends == [u as u16, v as u16]));
            loops.insert([u, v], own);
        }
        for (&[u, v], own) in &loops {
            for sides in (0..v).filter_map(|w| Some([own, loops.get(&[u, w])?, loops.get(&[v, w])?])) {
                let mut lives = Vec::from_iter(sides.into_iter().flatten());
                lives.sort_unstable();
                prop_assert!(lives.chunk_by(|a, b| a == b).all(|copies| copies.len() == 2));
            }
        }
    }

    #[test]
    fn the_sweeps_find_just_the_edges_with_empty_links(flag in flags(60), share in 0.05..0.6_f64) {
        let (Dense { mut keys, mut links, mut matching, .. }, edges) = (Dense::default(), in_order(&flag));
        let (values, entered) = (keys.fill(&flag).unwrap(), (share * edges.len() as f64) as usize);
        let (mut ranks, mut expected) = (vec![usize::MAX; keys.slots.len()], Vec::new());
        links.reset(flag.vertex_count());
        for (rank, &[u, v]) in edges.iter().enumerate() {
            let in_link = |w| ranks[place(u, w)] < rank && ranks[place(v, w)] < rank;
            if rank < entered {
                keys.slots[place(u, v)] = rank as u32;
                links.add(&[[u as u16, v as u16]], Request::new(&Options::default(), 0), None, &mut matching);
            } else if !(0..flag.vertex_count()).any(in_link) {
                expected.push(place(u, v));
            }
            ranks[place(u, v)] = rank;
        }
        expected.sort_unstable();
        if let Some(lone) = idle::lone_edges(&keys, &links, &values, keys.bound) {
            prop_assert_eq!(Vec::from_iter(lone.into_iter().map(|packed| keys.unpack(packed).0)), expected);
        }
    }
}
