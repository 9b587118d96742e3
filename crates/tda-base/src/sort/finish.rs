//! Stable sorts for items that are each within a few places of their own.

use std::hint::select_unpredictable;

use crate::simd::dispatch;

/// Rounds of exchanges between neighbours. They sort any bucket of this many items.
const ROUNDS: usize = 5;

/// An insertion sort of three items or more. It holds the two largest so far apart, so that a move
/// of one or two places, which is all that most items need, takes no branch.
pub(super) fn insert_all<T: Copy>(from: &[T], to: &mut [T], value: impl Fn(&T) -> f64) {
    let order = |a: T, b: T| {
        let swap = value(&a) > value(&b);
        (select_unpredictable(swap, b, a), select_unpredictable(swap, a, b))
    };
    let (mut second, mut largest) = order(from[0], from[1]);
    for (mut place, &next) in from[2..].iter().enumerate() {
        let (item, rest);
        (rest, largest) = order(largest, next);
        (item, second) = order(second, rest);
        while place > 0 && value(&to[place - 1]) > value(&item) {
            to[place] = to[place - 1];
            place -= 1;
        }
        to[place] = item;
    }
    to[from.len() - 2..].copy_from_slice(&[second, largest]);
}

/// The same result by exchanges, which is quicker for items that fit a vector lane.
pub(super) fn exchange_all<T: Copy>(from: &[T], to: &mut [T], value: impl Fn(&T) -> f64 + Copy) {
    to.copy_from_slice(from);
    dispatch(
        #[inline(always)]
        || {
            for round in 0..ROUNDS {
                order_pairs(&mut to[round % 2..], value);
            }
            insert_strays(to, value);
        },
    );
}

/// One round of odd-even transposition, which takes no branch and runs in vectors.
#[inline(always)]
fn order_pairs<T: Copy>(items: &mut [T], value: impl Fn(&T) -> f64) {
    for pair in items.as_chunks_mut().0 {
        let [a, b] = *pair;
        let swap = value(&a) > value(&b);
        *pair = [select_unpredictable(swap, b, a), select_unpredictable(swap, a, b)];
    }
}

/// An insertion sort that passes over ordered stretches in vectors.
#[inline(always)]
fn insert_strays<T: Copy>(items: &mut [T], value: impl Fn(&T) -> f64) {
    const STRETCH: usize = 16;
    for start in (1..items.len()).step_by(STRETCH) {
        let is_ordered = |stretch: &[T; STRETCH + 1]| {
            (0..STRETCH)
                .fold(true, |all, at| all & (value(&stretch[at]) <= value(&stretch[at + 1])))
        };
        if items[start - 1..].first_chunk().is_some_and(is_ordered) {
            continue;
        }
        for mut place in start..items.len().min(start + STRETCH) {
            let item = items[place];
            while place > 0 && value(&items[place - 1]) > value(&item) {
                items[place] = items[place - 1];
                place -= 1;
            }
            items[place] = item;
        }
    }
}
