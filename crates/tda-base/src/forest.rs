//! The search of union-find. Callers link the roots themselves, by the elder rule.

/// The root above `node`, in a forest where each root is its own parent. It shortens the path as it
/// goes, so that a search takes amortized logarithmic time.
///
/// ```
/// let mut parents = [0, 0, 1, 2, 3, 4, 6];
/// assert_eq!([5, 6].map(|node| tda_base::find_root(&mut parents, node)), [0, 6]);
/// ```
#[inline(always)]
pub fn find_root(parents: &mut [u32], mut node: u32) -> u32 {
    loop {
        // Nearly every path is done within three steps, so those are taken without a branch.
        let above = parents[parents[parents[node as usize] as usize] as usize];
        parents[node as usize] = above;
        if parents[above as usize] == above {
            return above;
        }
        node = above;
    }
}
