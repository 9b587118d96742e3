//! Distances straight from their definitions.

use tda_barcode::{Bar, Barcode, Ground, Matching};

use crate::inputs::INF;

/// The length of one move, with `None` for the diagonal.
pub(crate) fn step(x: Option<&Bar>, y: Option<&Bar>, ground: Ground) -> f64 {
    let gap = |p: f64, q: f64| if p == q { 0.0 } else { (p - q).abs() };
    let (births, deaths) = match (x, y) {
        (Some(x), Some(y)) => (gap(x.birth(), y.birth()), gap(x.death(), y.death())),
        (Some(bar), None) | (None, Some(bar)) => (bar.length() / 2.0, bar.length() / 2.0),
        (None, None) => (0.0, 0.0),
    };
    match ground {
        Ground::One => births + deaths,
        Ground::Two => births.hypot(deaths),
        Ground::Infinity => births.max(deaths),
    }
}

/// The p-norm of two values; order infinity gives the larger.
fn join(x: f64, y: f64, order: f64) -> f64 {
    let (low, high) = (x.min(y), x.max(y));
    if low == 0.0 || high == INF {
        high
    } else {
        high * (1.0 + (low / high).powf(order)).powf(1.0 / order)
    }
}

/// The best of all matchings.
pub(crate) fn exhaustive(a: &[Bar], b: &[Bar], order: f64, ground: Ground) -> f64 {
    let Some((first, rest)) = a.split_first() else {
        return b.iter().fold(0.0, |sum, bar| join(sum, step(None, Some(bar), ground), order));
    };
    let with_partner = |j: usize| {
        let others: Vec<Bar> = (0..b.len()).filter(|&k| k != j).map(|k| b[k]).collect();
        join(step(Some(first), b.get(j), ground), exhaustive(rest, &others, order, ground), order)
    };
    (0..=b.len()).map(with_partner).fold(INF, f64::min)
}

/// The cost of a matching, which must use every bar once.
pub(crate) fn cost_of(
    matching: &Matching,
    a: &Barcode,
    b: &Barcode,
    order: f64,
    ground: Ground,
) -> f64 {
    let (firsts, seconds): (Vec<_>, Vec<_>) = matching.pairs.iter().copied().unzip();
    for (side, barcode) in [(firsts, a), (seconds, b)] {
        let mut used: Vec<usize> = side.into_iter().flatten().collect();
        used.sort_unstable();
        assert_eq!(used, Vec::from_iter(0..barcode.len()));
    }
    matching.pairs.iter().fold(0.0, |sum, &(i, j)| {
        join(sum, step(i.map(|i| &a.bars()[i]), j.map(|j| &b.bars()[j]), ground), order)
    })
}

/// Whether every bar of `a` with half-length over `delta` can have its own bar of `b` within it.
pub(crate) fn is_covered(a: &[Bar], b: &[Bar], delta: f64) -> bool {
    fn place(
        row: usize,
        edges: &[Vec<usize>],
        owners: &mut [Option<usize>],
        seen: &mut [bool],
    ) -> bool {
        let free = edges[row].iter().find(|&&j| owners[j].is_none());
        let column = free.or_else(|| {
            edges[row].iter().find(|&&j| {
                !std::mem::replace(&mut seen[j], true)
                    && place(owners[j].unwrap(), edges, owners, seen)
            })
        });
        column.inspect(|&&j| owners[j] = Some(row)).is_some()
    }
    let near =
        |x| (0..b.len()).filter(|&j| step(Some(x), b.get(j), Ground::Infinity) <= delta).collect();
    let edges: Vec<_> = a.iter().filter(|bar| bar.length() / 2.0 > delta).map(near).collect();
    let mut owners = vec![None; b.len()];
    (0..edges.len()).all(|row| place(row, &edges, &mut owners, &mut vec![false; b.len()]))
}

/// The best assignment in the square table in which each bar has a copy of the diagonal.
pub(crate) fn hungarian(a: &[Bar], b: &[Bar], order: f64, ground: Ground) -> f64 {
    let n = a.len() + b.len();
    let row = |i| (0..n).map(|j| step(a.get(i), b.get(j), ground).powf(order)).collect();
    assignment(&(0..n).map(row).collect::<Vec<_>>()).powf(1.0 / order)
}

/// The least cost of a permutation, by the Hungarian method.
pub(crate) fn assignment(costs: &[Vec<f64>]) -> f64 {
    let n = costs.len();
    let (mut u, mut v, mut owners) = (vec![0.0; n], vec![0.0; n + 1], vec![n; n + 1]);
    for root in 0..n {
        let (mut slack, mut via, mut seen) = (vec![INF; n + 1], vec![n; n], vec![false; n + 1]);
        let mut column = n;
        owners[n] = root;
        while owners[column] != n {
            seen[column] = true;
            let (i, mut next) = (owners[column], n);
            for j in (0..n).filter(|&j| !seen[j]) {
                if costs[i][j] - u[i] - v[j] < slack[j] {
                    (slack[j], via[j]) = (costs[i][j] - u[i] - v[j], column);
                }
                if slack[j] < slack[next] || (slack[j] == slack[next] && owners[j] == n) {
                    next = j;
                }
            }
            let least = slack[next];
            for j in 0..=n {
                if seen[j] {
                    u[owners[j]] += least;
                    v[j] -= least;
                } else {
                    slack[j] -= least;
                }
            }
            column = next;
        }
        while column != n {
            owners[column] = owners[via[column]];
            column = via[column];
        }
    }
    (0..n).map(|j| costs[owners[j]][j]).sum()
}

/// The sliced Wasserstein distance between finite bars.
pub(crate) fn sliced(a: &[Bar], b: &[Bar], directions: usize) -> f64 {
    let along = |direction: usize| {
        let (sin, cos) =
            (std::f64::consts::PI * (direction as f64 / directions as f64 - 0.5)).sin_cos();
        let [p, q] = [(a, b), (b, a)].map(|(own, other)| {
            let own = own.iter().map(|bar| cos * bar.birth() + sin * bar.death());
            let other = other.iter().map(|bar| (cos + sin) * (bar.birth() + bar.death()) / 2.0);
            let mut line: Vec<f64> = own.chain(other).collect();
            line.sort_by(f64::total_cmp);
            line
        });
        p.iter().zip(q).map(|(p, q)| (p - q).abs()).sum::<f64>()
    };
    (0..directions).map(along).sum::<f64>() / directions as f64
}
