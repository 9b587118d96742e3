//! Grids with one axis, in one pass and with no sorting.

use crate::Diagram;

/// Adds the features of `values`, which form a circle if `periodic`.
///
/// The stack holds alternating maxima and minima that close in on one another. When a new extremum
/// passes the last of its own kind, that one and the one between them are a bar.
pub(super) fn record(values: &[f64], periodic: bool, diagram: &mut Diagram) {
    let sign = diagram.direction.sign();
    let level = |site: usize| super::level(sign, values[site]);
    let mut start = 0;
    if periodic {
        // Cut at its highest point, the circle is a path until the loop closes there.
        start = (0..values.len()).fold(0, |top, i| if level(i) > level(top) { i } else { top });
        diagram.record(1, [[(level(start), start as u32), (f64::INFINITY, 0)]]);
    }
    let mut stack = vec![(f64::INFINITY, 0)];
    let mut push = |extremum: (f64, u32)| {
        let is_maximum = stack.len() % 2 == 0;
        while let [.., same, other] = stack[..] {
            if is_maximum && extremum.0 >= same.0 {
                diagram.record(0, [[other, same]]);
            } else if !is_maximum && extremum.0 < same.0 {
                diagram.record(0, [[same, other]]);
            } else {
                break;
            }
            stack.truncate(stack.len() - 2);
        }
        stack.push(extremum);
    };
    let (mut previous, mut rising) = ((f64::INFINITY, 0), false);
    let mut turns = [previous; 256];
    for stretch in [start..values.len(), 0..start] {
        for first in stretch.clone().step_by(turns.len()) {
            let mut count = 0;
            for site in first..stretch.end.min(first + turns.len()) {
                let current = (level(site), site as u32);
                let rises = current.0 > previous.0;
                turns[count] = previous;
                count += usize::from(rises != rising);
                (previous, rising) = (current, rises);
            }
            turns[..count].iter().copied().for_each(&mut push);
        }
    }
    if !rising {
        push(previous);
    }
    push((f64::INFINITY, 0));
}
