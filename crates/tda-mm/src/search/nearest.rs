//! The nearest neighbours of every point of any space.

use rayon::prelude::*;

use super::{KdTree, Neighbor};
use crate::{Error, MetricSpace, Result};

/// `summary` of each point's `k` nearest other points, nearest first. Points infinitely far away
/// are left out, so a list may be short.
pub(crate) fn map_nearest<T: Send + Default>(
    space: &dyn MetricSpace,
    k: usize,
    summary: impl Fn(&[Neighbor]) -> T + Sync,
) -> Result<Vec<T>> {
    if k >= space.len() {
        return Err(Error::TooFewPoints { size: k.saturating_add(1), available: space.len() });
    }
    Ok(match KdTree::of(space) {
        Some(tree) => map_nearest_in(&tree, k, summary),
        None => from_pairs(space, k).iter().map(|nearest| summary(nearest)).collect(),
    })
}

/// The same for the points of a tree, which are more than `k`.
pub(super) fn map_nearest_in<T: Send + Default>(
    tree: &KdTree,
    k: usize,
    summary: impl Fn(&[Neighbor]) -> T + Sync,
) -> Vec<T> {
    let summarize = |(&i, mut found): (&u32, Vec<Neighbor>)| {
        // Copies of the point may have crowded the point itself out.
        found.remove(found.iter().position(|neighbor| neighbor.index == i as usize).unwrap_or(k));
        (i as usize, summary(&found))
    };
    let summaries: Vec<_> = if tree.suits_mutual_search(k + 1) {
        let leaves = tree.mutual_k_nearest(k + 1).into_par_iter().enumerate();
        leaves
            .flat_map_iter(|(leaf, found)| tree.leaf(leaf).iter().zip(found).map(summarize))
            .collect()
    } else {
        let of_leaf =
            |leaf| tree.leaf(leaf).iter().zip(tree.k_nearest_of_leaf(leaf, k + 1)).map(summarize);
        (0..tree.leaf_count()).into_par_iter().with_min_len(16).flat_map_iter(of_leaf).collect()
    };
    let mut by_point: Vec<T> = (0..summaries.len()).map(|_| T::default()).collect();
    for (i, summary) in summaries {
        by_point[i] = summary;
    }
    by_point
}

/// One pass over the pairs, so that sparse distances cost only their number.
fn from_pairs(space: &dyn MetricSpace, k: usize) -> Vec<Vec<Neighbor>> {
    let cut = |found: &mut Vec<Neighbor>| {
        found.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        found.truncate(k);
    };
    let mut nearest = vec![Vec::new(); space.len()];
    let mut bounds = vec![f64::INFINITY; space.len()];
    space.pairs_within(f64::INFINITY, &mut |i, j, distance| {
        for (point, index) in [(i, j), (j, i)] {
            if distance < bounds[point] {
                let found = &mut nearest[point];
                found.push(Neighbor { index, distance });
                if found.len() > 2 * k {
                    cut(found);
                    bounds[point] = found.last().map_or(0.0, |last| last.distance);
                }
            }
        }
    });
    nearest.iter_mut().for_each(cut);
    nearest
}
