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
    let (Some(tree), Some((cloud, rows))) = (KdTree::of(space), space.coordinates()) else {
        return Ok(from_pairs(space, k).iter().map(|nearest| summary(nearest)).collect());
    };
    let summarize = |found: &mut Vec<Neighbor>, &i: &u32| {
        let i = i as usize;
        tree.k_nearest_into(cloud.embedded(rows.map_or(i, |rows| rows[i])), k + 1, found);
        // Copies of the point may have crowded the point itself out.
        found.remove(found.iter().position(|neighbor| neighbor.index == i).unwrap_or(k));
        summary(found)
    };
    let found: Vec<T> =
        tree.order().par_iter().with_min_len(256).map_init(Vec::new, summarize).collect();
    let mut by_point: Vec<T> = found.iter().map(|_| T::default()).collect();
    tree.order().iter().zip(found).for_each(|(&i, summary)| by_point[i as usize] = summary);
    Ok(by_point)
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
