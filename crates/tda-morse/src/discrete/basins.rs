//! Following the gradient from each end of an edge to a critical node.

use super::{Critical, Gradient, UNPAIRED};

/// This many edges are followed together, so that their loads overlap and no branch is mispredicted.
const BATCH: usize = 512;
/// Paths longer than this many double steps are rare, and are remembered, which keeps the work linear.
const ROUNDS: usize = 24;

/// For each unpaired edge, the numbers of the critical `nodes` that its two ends flow to.
/// Any other edge gets a loop.
pub(super) fn basins<const UP: bool>(
    gradient: &impl Gradient,
    node_dim: usize,
    nodes: &[Critical],
    edges: &[Critical],
    fates: &[u32],
) -> Vec<[u32; 2]> {
    // One more than the number of the critical node below, where that is known.
    let mut known = vec![0; gradient.slots(node_dim)];
    for (node, label) in nodes.iter().zip(1..) {
        known[gradient.slot(node_dim, node.cell)] = label;
    }
    let mut basins = vec![[0; 2]; edges.len()];
    let mut walking = [0_u16; 2 * BATCH];
    for ((edges, fates), basins) in
        edges.chunks(BATCH).zip(fates.chunks(BATCH)).zip(basins.chunks_mut(BATCH))
    {
        let mut wanted = [0_u16; BATCH];
        let mut count = 0;
        for (&fate, i) in fates.iter().zip(0..) {
            wanted[count] = i;
            count += usize::from(fate == UNPAIRED);
        }
        let wanted = &wanted[..count];
        let mut places = [[0; 2]; BATCH];
        for (ends, &i) in places.iter_mut().zip(wanted) {
            *ends = gradient.ends::<UP>(edges[usize::from(i)].cell);
        }
        let mut moving = 2 * count;
        walking.iter_mut().zip(0..).for_each(|(walker, i)| *walker = i);
        let flat = places.as_flattened_mut();
        for _ in 0..ROUNDS {
            for i in 0..std::mem::take(&mut moving) {
                let walker = walking[i];
                let place = &mut flat[usize::from(walker)];
                let between = gradient.step::<UP>(*place);
                *place = gradient.step::<UP>(between);
                walking[moving] = walker;
                moving += usize::from(*place != between);
            }
        }
        for &walker in &walking[..moving] {
            remember::<UP>(gradient, flat[usize::from(walker)], &mut known);
        }
        for (ends, &i) in places.iter().zip(wanted) {
            basins[usize::from(i)] = ends.map(|node| known[node as usize] - 1);
        }
    }
    basins
}

/// Labels the whole path from `start`.
fn remember<const UP: bool>(gradient: &impl Gradient, mut start: u32, known: &mut [u32]) {
    let mut end = start;
    while known[end as usize] == 0 {
        end = gradient.step::<UP>(end);
    }
    while start != end {
        known[start as usize] = known[end as usize];
        start = gradient.step::<UP>(start);
    }
}
