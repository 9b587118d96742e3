//! A search tree over bars as points of the plane, for diagrams too large to scan.

use tda_base::bits::{ones, ordered_bits};

use crate::Bar;
use crate::float::{max, min};

/// The value of a bar that no search finds.
pub(super) const HIDDEN: f64 = f64::INFINITY;

const WIDTH: usize = 8;
const LANE: i64 = WIDTH as i64 - 1;

/// One value for each child of a node.
type Lanes = [f64; WIDTH];

/// Eight to this power is more bars than memory holds.
const MOST_LEVELS: usize = 12;

/// The bounding boxes of a node's children. A bar is a box of no extent.
#[repr(align(64))]
struct Boxes {
    low: [Lanes; 2],
    high: [Lanes; 2],
}

impl Boxes {
    /// How far a bar is from one box, in birth and in death.
    #[inline(always)]
    fn gaps(&self, bar: Bar, lane: usize) -> [f64; 2] {
        let (Self { low, high }, birth, death) = (self, bar.birth(), bar.death());
        let x = max(max(low[0][lane] - birth, birth - high[0][lane]), 0.0);
        [x, max(max(low[1][lane] - death, death - high[1][lane]), 0.0)]
    }
}

/// An eight-way k-d tree. Entry `e` of one level is node `e` of the level below, and the entries of
/// level 0 are the bars.
pub(super) struct BarTree {
    nodes: Vec<Boxes>,
    /// Where each level starts in `nodes`.
    starts: Vec<usize>,
    bar_at: Vec<usize>,
    entry_of: Vec<usize>,
}

/// A value for each bar of a tree, and the least under each entry.
pub(super) struct Values(Vec<Lanes>);

/// Some bars of a tree: for each node, a bit for each child that holds any.
#[derive(Clone)]
pub(super) struct Subset(Vec<u8>);

impl BarTree {
    pub(super) fn new(bars: &[Bar]) -> Self {
        let mut points: Vec<_> =
            bars.iter().map(|bar| [bar.birth(), bar.death()]).zip(0..).collect();
        arrange(&mut points);
        let bar_at: Vec<usize> = points.iter().map(|point| point.1).collect();
        let mut entry_of = vec![0; bars.len()];
        for (entry, &bar) in bar_at.iter().enumerate() {
            entry_of[bar] = entry;
        }
        let (mut nodes, mut starts) = (Vec::new(), Vec::new());
        let mut entries: Vec<_> = points.iter().map(|point| [point.0; 2]).collect();
        if entries.is_empty() {
            entries.push([[0.0; 2]; 2]);
        }
        while starts.is_empty() || entries.len() > 1 {
            starts.push(nodes.len());
            nodes.extend(entries.chunks(WIDTH).map(|children| {
                let corner = |end: usize| {
                    [0, 1].map(|axis| {
                        std::array::from_fn(|lane| {
                            children[lane.min(children.len() - 1)][end][axis]
                        })
                    })
                };
                Boxes { low: corner(0), high: corner(1) }
            }));
            entries = entries.chunks(WIDTH).map(|c| bounds(c.iter().flatten().copied())).collect();
        }
        Self { nodes, starts, bar_at, entry_of }
    }

    pub(super) fn values(&self, value: impl Fn(usize) -> f64) -> Values {
        let mut values = vec![[HIDDEN; WIDTH]; self.nodes.len()];
        for (slot, &bar) in values.as_flattened_mut().iter_mut().zip(&self.bar_at) {
            *slot = value(bar);
        }
        for level in self.starts.windows(2) {
            for node in 0..level[1] - level[0] {
                values[level[1] + node / WIDTH][node % WIDTH] = least(&values[level[0] + node]);
            }
        }
        Values(values)
    }

    pub(super) fn subset(&self, holds: impl Fn(usize) -> bool) -> Subset {
        let mut bits = vec![0; self.nodes.len()];
        for (entry, &bar) in self.bar_at.iter().enumerate() {
            bits[entry / WIDTH] |= u8::from(holds(bar)) << (entry % WIDTH);
        }
        for level in self.starts.windows(2) {
            for node in 0..level[1] - level[0] {
                bits[level[1] + node / WIDTH] |=
                    u8::from(bits[level[0] + node] != 0) << (node % WIDTH);
            }
        }
        Subset(bits)
    }

    pub(super) fn holds(&self, subset: &Subset, bar: usize) -> bool {
        subset.0[self.entry_of[bar] / WIDTH] >> (self.entry_of[bar] % WIDTH) & 1 != 0
    }

    /// Takes from `subset` the bars within `reach` of `center`, in the maximum norm, and visits them.
    #[inline(always)]
    pub(super) fn take_within(
        &self,
        center: Bar,
        reach: f64,
        subset: &mut Subset,
        mut visit: impl FnMut(usize),
    ) {
        let (mut level, mut node, mut path) = (self.starts.len() - 1, 0, [0; MOST_LEVELS]);
        loop {
            let (index, mut near) = (self.starts[level] + node, 0);
            for lane in 0..WIDTH {
                let [x, y] = self.nodes[index].gaps(center, lane);
                near |= u8::from(max(x, y) <= reach) << lane;
            }
            path[level] = near & subset.0[index];
            if level == 0 {
                subset.0[index] &= !near;
                for lane in ones(std::mem::take(&mut path[0]).into()) {
                    visit(self.bar_at[node * WIDTH + lane]);
                }
            }
            while path[level] == 0 {
                let Some(above) = self.starts.get(level + 1) else { return };
                let is_empty = subset.0[self.starts[level] + node] == 0;
                subset.0[above + node / WIDTH] &= !(u8::from(is_empty) << (node % WIDTH));
                (level, node) = (level + 1, node / WIDTH);
            }
            node = node * WIDTH + path[level].trailing_zeros() as usize;
            path[level] &= path[level] - 1;
            level -= 1;
        }
    }

    /// Numbers the bars by their place from now on, and returns the old number of each.
    pub(super) fn renumber(&mut self) -> Vec<usize> {
        self.entry_of = (0..self.bar_at.len()).collect();
        std::mem::replace(&mut self.bar_at, self.entry_of.clone())
    }

    #[inline(always)]
    pub(super) fn set(&self, values: &mut Values, bar: usize, mut value: f64) {
        let mut entry = self.entry_of[bar];
        for start in &self.starts {
            let node = &mut values.0[start + entry / WIDTH];
            if node[entry % WIDTH] == value {
                break;
            }
            node[entry % WIDTH] = value;
            (value, entry) = (least(node), entry / WIDTH);
        }
    }

    /// Visits the bars whose key is below `limit`, roughly from the least key up. Each visit gets
    /// the bar and its key, and returns the new limit.
    ///
    /// `key` maps the distances from `center` in birth and in death, and a value, to a key. It
    /// must not decrease in any of the three.
    #[inline(always)]
    pub(super) fn search(
        &self,
        center: Bar,
        values: &Values,
        mut limit: f64,
        key: impl Fn(f64, f64, f64) -> f64,
        mut visit: impl FnMut(usize, f64) -> f64,
    ) {
        // The keys of the children along the path, as integers rounded down to end in the lane.
        let mut path = [[0; WIDTH]; MOST_LEVELS];
        let mut keys = [0.0; WIDTH];
        let (mut level, mut node) = (self.starts.len() - 1, 0);
        loop {
            let index = self.starts[level] + node;
            let (boxes, values) = (&self.nodes[index], values.0[index]);
            for (lane, slot) in path[level].iter_mut().enumerate() {
                let [x, y] = boxes.gaps(center, lane);
                keys[lane] = key(x, y, values[lane]);
                *slot = ordered_bits(if keys[lane] < limit { keys[lane] } else { HIDDEN }) & !LANE
                    | lane as i64;
            }
            loop {
                let best = path[level].iter().fold(i64::MAX, |best, &key| best.min(key));
                if best & !LANE < ordered_bits(limit) {
                    let child = (best & LANE) as usize;
                    path[level] = path[level].map(|key| if key == best { i64::MAX } else { key });
                    if level > 0 {
                        (level, node) = (level - 1, node * WIDTH + child);
                        break;
                    }
                    if keys[child] < limit {
                        limit = visit(self.bar_at[node * WIDTH + child], keys[child]);
                    }
                } else if level + 1 < self.starts.len() {
                    (level, node) = (level + 1, node / WIDTH);
                } else {
                    return;
                }
            }
        }
    }
}

#[inline(always)]
fn least(values: &Lanes) -> f64 {
    let pair = |lane: usize| min(values[lane], values[lane + 1]);
    min(min(pair(0), pair(2)), min(pair(4), pair(6)))
}

/// Orders points so that every aligned run whose length is a power of two is a k-d cell.
fn arrange(points: &mut [([f64; 2], usize)]) {
    if points.len() > WIDTH {
        let [low, high] = bounds(points.iter().map(|point| point.0));
        let axis = usize::from(high[1] - low[1] > high[0] - low[0]);
        let half = points.len().next_power_of_two() / 2;
        points.select_nth_unstable_by_key(half, |point| ordered_bits(point.0[axis]));
        let (left, right) = points.split_at_mut(half);
        arrange(left);
        arrange(right);
    }
}

/// The lowest and the highest corner of the points' bounding box.
fn bounds(points: impl Iterator<Item = [f64; 2]>) -> [[f64; 2]; 2] {
    points.fold([[f64::INFINITY; 2], [f64::NEG_INFINITY; 2]], |[low, high], point| {
        [[0, 1].map(|a| low[a].min(point[a])), [0, 1].map(|a| high[a].max(point[a]))]
    })
}
