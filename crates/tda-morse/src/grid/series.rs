//! Grids with one axis, in one pass and with no sorting.
//!
//! Only the turns matter, and they are minima and maxima by turns. Two neighbours that lie between
//! the turns on either side of them are a bar, and can be taken out.

use crate::Diagram;

/// The values read at a time, whose turns stay in the nearest cache.
const BLOCK: usize = 1024;

/// A level and its site.
type Turn = (f64, u32);

/// Adds the features of `values`, which form a circle if `periodic`.
pub(super) fn record(values: &[f64], periodic: bool, diagram: &mut Diagram) {
    let sign = diagram.direction.sign();
    let level = |site: usize| super::level(sign, values[site]);
    let mut start = 0;
    if periodic {
        // Cut at its highest point, the circle is a path until the loop closes there.
        start = (0..values.len()).fold(0, |top, i| if level(i) > level(top) { i } else { top });
        diagram.record(1, [[(level(start), start as u32), (f64::INFINITY, 0)]]);
    }
    let end = (f64::INFINITY, 0);
    let (mut stack, mut turns) = (vec![end], vec![end; BLOCK.min(values.len())]);
    let (mut previous, mut rising) = (end, false);
    for stretch in [start..values.len(), 0..start] {
        for first in stretch.clone().step_by(BLOCK) {
            let mut count = 0;
            for site in first..stretch.end.min(first + BLOCK) {
                let current = (level(site), site as u32);
                let rises = current.0 > previous.0;
                turns[count] = previous;
                count += usize::from(rises != rising);
                (previous, rising) = (current, rises);
            }
            for &turn in thin(&mut turns[..count], diagram) {
                push(&mut stack, turn, diagram);
            }
        }
    }
    if !rising {
        push(&mut stack, previous, diagram);
    }
    push(&mut stack, end, diagram);
}

/// Takes out the bars among `turns` for as long as that pays. A round has no branch, and takes two
/// thirds of the turns of noise, on which the branches of [`push`] cannot be predicted.
fn thin<'a>(mut turns: &'a mut [Turn], diagram: &mut Diagram) -> &'a [Turn] {
    let mut starts = [0_u16; BLOCK];
    while turns.len() > 16 {
        let mut bars = 0;
        for (four, at) in turns.windows(4).zip(1..) {
            let [a, b, c, d] = [0, 1, 2, 3].map(|i| four[i].0);
            // One strict side keeps two bars from sharing a turn.
            starts[bars % BLOCK] = at;
            bars += usize::from((b < c) & (a > c) & (d <= b) | (b > c) & (a < c) & (d >= b));
        }
        if 8 * bars < turns.len() {
            break;
        }
        let mut is_kept = [true; BLOCK];
        let bar = |&at: &u16| {
            let at = usize::from(at);
            (is_kept[at], is_kept[at + 1]) = (false, false);
            let rises = usize::from(turns[at].0 < turns[at + 1].0);
            [turns[at + 1 - rises], turns[at + rises]]
        };
        diagram.record(0, starts[..bars].iter().map(bar));
        let mut kept = 0;
        for at in 0..turns.len() {
            turns[kept] = turns[at];
            kept += usize::from(is_kept[at % BLOCK]);
        }
        turns = &mut turns[..kept];
    }
    turns
}

/// The stack holds turns that close in on one another. When a new one passes the last of its own
/// kind, that one and the one between them are a bar.
#[inline(always)]
fn push(stack: &mut Vec<Turn>, turn: Turn, diagram: &mut Diagram) {
    let is_maximum = stack.len().is_multiple_of(2);
    while let [.., same, other] = stack[..] {
        if is_maximum && turn.0 >= same.0 {
            diagram.record(0, [[other, same]]);
        } else if !is_maximum && turn.0 < same.0 {
            diagram.record(0, [[same, other]]);
        } else {
            break;
        }
        stack.truncate(stack.len() - 2);
    }
    stack.push(turn);
}
