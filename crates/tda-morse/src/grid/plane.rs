//! The loops of the sweep. Each runs without branches over the cells of one kind in a slab.

use std::hint::select_unpredictable;

use tda_base::bits::ones;
use tda_base::simd::dispatch;

use super::gradient::{MATCHED, UPPER};

/// The value and the owner of the cells of one kind in a slab. An owner is the set of axes along
/// which it lies past the cell's place.
#[derive(Clone)]
pub(super) struct Plane {
    pub values: Vec<f64>,
    pub owners: Vec<u8>,
}

/// Sets `count` cubes, from `start` on, from their lower and upper faces along the axis `bit`.
/// Across the `seam` the upper face has the earlier place, and so loses ties.
#[inline(always)]
pub(super) fn extend(
    cubes: &mut Plane,
    start: usize,
    faces: [(&Plane, usize); 2],
    count: usize,
    bit: u8,
    seam: bool,
) {
    let [(low, low_owners), (high, high_owners)] = faces
        .map(|(plane, start)| (&plane.values[start..][..count], &plane.owners[start..][..count]));
    let (values, owners) =
        (&mut cubes.values[start..][..count], &mut cubes.owners[start..][..count]);
    if seam {
        keep_higher(values, owners, [low, high], [low_owners, high_owners], bit, f64::gt);
    } else {
        dispatch(
            #[inline(always)]
            move || {
                keep_higher(values, owners, [low, high], [low_owners, high_owners], bit, f64::ge)
            },
        );
    }
}

#[inline(always)]
fn keep_higher(
    values: &mut [f64],
    owners: &mut [u8],
    [low, high]: [&[f64]; 2],
    [low_owners, high_owners]: [&[u8]; 2],
    bit: u8,
    beats: impl Fn(&f64, &f64) -> bool,
) {
    let faces = low.iter().zip(high).zip(low_owners.iter().zip(high_owners));
    for ((value, owner), ((&low, &high), (&low_owner, &high_owner))) in
        values.iter_mut().zip(owners).zip(faces)
    {
        let upper = beats(&high, &low);
        *value = select_unpredictable(upper, high, low);
        *owner = select_unpredictable(upper, high_owner | bit, low_owner);
    }
}

/// Matches each free cube with its free face on `side`, if the owner is there and the arrow has no
/// flag of `unless`.
#[inline(always)]
pub(super) fn pair(
    cubes: &mut [u8],
    faces: &mut [u8],
    owners: &[u8],
    arrows: &[u8],
    bit: u8,
    side: u8,
    unless: u8,
) {
    let wanted = if side == UPPER { bit } else { 0 };
    for ((cube, face), (&owner, &arrow)) in
        cubes.iter_mut().zip(faces).zip(owners.iter().zip(arrows))
    {
        let obstacles = *cube | *face | (owner & bit ^ wanted) | arrow & unless;
        let arrow = if obstacles == 0 { arrow | side } else { 0 };
        *cube |= arrow;
        *face |= arrow;
    }
}

/// Visits the place of each cell with no arrow.
#[inline(always)]
pub(super) fn for_each_unmatched(arrows: &[u8], mut visit: impl FnMut(usize)) {
    let (blocks, rest) = arrows.as_chunks::<64>();
    let mut last = [MATCHED; 64];
    last[..rest.len()].copy_from_slice(rest);
    for (number, block) in blocks.iter().chain([&last]).enumerate() {
        let mut unmatched = 0;
        for (i, word) in block.as_chunks::<8>().0.iter().enumerate() {
            // The product gathers the top bits of the eight bytes in the top byte.
            let tops = !u64::from_le_bytes(*word) & 0x8080_8080_8080_8080;
            unmatched |= tops.wrapping_mul(0x0002_0408_1020_4081) >> 56 << (8 * i);
        }
        for at in ones(unmatched) {
            visit(64 * number + at);
        }
    }
}
