//! The claims of `docs/engine.md` about the matching and the classes, each checked by brute force.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use tda_base::bits::ones;
use tda_complex::Flag;
use tda_mm::DistanceMatrix;

use super::FlagEngine;
use super::links::{Ends, Links, Request};
use super::matching::{Matching, Partner};
use super::reduction::Reduction;
use super::route::Route;
use super::tests::{levels, random_cloud};
use crate::Options;

/// No dimension then has more simplices than a `u128` has bits.
const VERTICES: u16 = 9;

/// A simplex, as a bit for each vertex.
type Set = u64;

/// Some of the pairs, in any order.
fn graphs() -> impl Strategy<Value = Vec<Ends>> {
    let pairs = Vec::from_iter((0..VERTICES).flat_map(|u| (0..u).map(move |v| [u, v])));
    (0..=pairs.len(), Just(pairs).prop_shuffle()).prop_map(|(len, pairs)| pairs[..len].to_vec())
}

fn matched(edges: &[Ends], top_dim: usize, search: bool) -> Matching {
    let (mut links, mut matching) = (Links::default(), Matching::default());
    links.reset(VERTICES.into());
    links.add(
        edges,
        Request { top_dim, search, ..Request::new(&Options::default(), 0) },
        None,
        &mut matching,
    );
    matching
}

fn dim(simplex: Set) -> usize {
    simplex.count_ones() as usize - 1
}

fn facets(simplex: Set) -> impl Iterator<Item = Set> {
    ones(simplex).map(move |vertex| simplex ^ 1 << vertex)
}

/// Each simplex above dimension 0, with the number of its last edge.
fn simplices(edges: &[Ends]) -> BTreeMap<Set, u32> {
    let last = |set: Set| {
        let within = (0..).zip(edges).filter(|(_, [u, v])| set >> u & set >> v & 1 != 0);
        let numbers = Vec::from_iter(within.map(|edge| edge.0));
        let is_clique = numbers.len() == dim(set) * (dim(set) + 1) / 2;
        Some((set, *numbers.last().filter(|_| is_clique)?))
    };
    (1..1 << VERTICES).filter_map(last).collect()
}

fn partner(matching: &Matching, simplex: Set, edge: u32) -> Partner {
    matching.locate(edge, &Vec::from_iter(ones(simplex).map(|vertex| vertex as u32))).1
}

/// The simplices up to `top_dim` that are paired with a cofacet, with that cofacet.
fn arrows(matching: &Matching, all: &BTreeMap<Set, u32>, top_dim: usize) -> BTreeMap<Set, Set> {
    let arrow = |(&simplex, &edge): (&Set, &u32)| match partner(matching, simplex, edge) {
        Partner::Cofacet(apex) => Some((simplex, simplex | 1 << apex)),
        _ => None,
    };
    all.iter().filter(|entry| dim(*entry.0) <= top_dim).filter_map(arrow).collect()
}

fn critical(matching: &Matching) -> Vec<Set> {
    let set = |&critical| matching.vertices(critical).iter().map(|vertex| 1 << vertex).sum();
    matching.critical.iter().map(set).collect()
}

/// Adds a vector over Z/2 to a basis, and says whether that spans more.
fn extend(basis: &mut Vec<u128>, vector: u128) -> bool {
    let rest = basis.iter().fold(vector, |rest, known| rest.min(rest ^ known));
    basis.extend((rest != 0).then_some(rest));
    rest != 0
}

proptest! {
    #[test]
    fn each_simplex_is_critical_or_in_one_pair_of_its_own_edge(edges in graphs(), top_dim in 1..5_usize) {
        let (matching, all) = (matched(&edges, top_dim, true), simplices(&edges));
        let arrows = arrows(&matching, &all, top_dim);
        for (simplex, cofacet) in &arrows {
            prop_assert_eq!(all.get(cofacet), Some(&all[simplex]));
        }
        let mut used = Vec::from_iter(arrows.into_iter().flat_map(<[Set; 2]>::from).chain(critical(&matching)));
        used.retain(|&simplex| dim(simplex) <= top_dim);
        used.sort_unstable();
        prop_assert_eq!(used, Vec::from_iter(all.into_keys().filter(|&simplex| dim(simplex) <= top_dim)));
    }

    #[test]
    fn the_matching_is_acyclic(edges in graphs(), top_dim in 1..5_usize) {
        let mut arrows = arrows(&matched(&edges, top_dim, true), &simplices(&edges), top_dim);
        while !arrows.is_empty() {
            let left = BTreeSet::from_iter(arrows.keys().copied());
            arrows.retain(|&simplex, cofacet| facets(*cofacet).any(|next| next != simplex && left.contains(&next)));
            prop_assert!(arrows.len() < left.len(), "every path from {left:?} goes on");
        }
    }

    #[test]
    fn one_cofacet_for_each_component_spans_all_boundaries(edges in graphs(), top_dim in 1..4_usize) {
        let (matching, all) = (matched(&edges, top_dim, true), simplices(&edges));
        let tops = Vec::from_iter(all.keys().copied().filter(|&simplex| dim(simplex) == top_dim));
        let boundary = |simplex| facets(simplex).map(|facet| 1 << tops.binary_search(&facet).unwrap()).sum();
        let kept = BTreeSet::from_iter(arrows(&matching, &all, top_dim).into_values().chain(critical(&matching)));
        let mut above = Vec::from_iter(all.keys().copied().filter(|&simplex| dim(simplex) == top_dim + 1));
        above.sort_by_key(|simplex| (all[simplex], !kept.contains(simplex)));
        let mut basis = Vec::new();
        for simplex in above {
            prop_assert!(!extend(&mut basis, boundary(simplex)) || kept.contains(&simplex));
        }
    }

    #[test]
    fn a_late_search_misses_only_what_comes_before_the_first_top_simplex(edges in graphs(), top_dim in 1..4_usize) {
        let mut expected = critical(&matched(&edges, top_dim, true));
        let mut is_on = false;
        expected.retain(|&simplex| {
            is_on |= dim(simplex) == top_dim;
            is_on || dim(simplex) < top_dim
        });
        prop_assert_eq!(critical(&matched(&edges, top_dim, false)), expected);
    }

    #[test]
    fn the_classes_of_edges_are_a_cocycle(seed: u64, len in 0..30_usize, levels in levels(), cut in 0.1..0.6_f64) {
        let threshold = cut * f64::from(levels);
        let (flag, mut reduction) = (Flag::rips(random_cloud(seed, len, 2, levels, false), threshold).unwrap(), Reduction::default());
        let run = Route::Sparse { least_room: 4 }.run(&flag, &Options::default(), &mut reduction).unwrap();
        let pairs = |end: u32| (0..end).flat_map(|v| (0..v).map(move |u| (u, v)));
        for (u, v, w) in (0..len as u32).flat_map(|w| pairs(w).map(move |(u, v)| (u, v, w))) {
            let sides = [[u, v], [v, w], [u, w]];
            if sides.iter().all(|&[a, b]| flag.edge_value(a, b) <= threshold) {
                let mut lives = Vec::new();
                for side in sides {
                    lives.extend(reduction.loops_of(side.map(|end| run.label_of[end as usize]), &run.entered()));
                }
                lives.sort_unstable();
                prop_assert!(lives.chunk_by(u32::eq).all(|copies| copies.len() == 2));
            }
        }
    }
}

#[test]
fn the_hexagon_goes_as_the_manual_says() {
    let hexagon = DistanceMatrix::from_fn(6, |i, j| (i - j).min(6 + j - i) as f64).unwrap();
    let (flag, mut engine) = (Flag::rips(hexagon, f64::INFINITY).unwrap(), FlagEngine::default());
    let barcodes =
        engine.barcodes(&flag, &Options { max_degree: 2, ..Options::default() }).unwrap();
    let name = |simplex| String::from_iter(ones(simplex).map(|vertex| vertex.to_string()));
    let names = Vec::from_iter(critical(&engine.dense.matching).into_iter().map(name));
    assert_eq!(names.join(" "), "01 12 23 34 05 45 234 345 0345");
    let bars = barcodes[1..].iter().flat_map(|barcode| barcode.bars());
    assert_eq!(Vec::from_iter(bars.map(ToString::to_string)), ["[1, 2)", "[2, 3)"]);
}
