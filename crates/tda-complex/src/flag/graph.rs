//! The edges of a flag filtration, as a sorted list of neighbours for each vertex.

pub(super) struct Graph {
    starts: Vec<usize>,
    neighbors: Vec<u32>,
    values: Vec<f64>,
}

impl Graph {
    pub(super) fn new(vertex_count: usize, edges: &[(u32, u32, f64)]) -> Self {
        let mut starts = vec![0; vertex_count + 1];
        for &(u, v, _) in edges {
            starts[u as usize + 1] += 1;
            starts[v as usize + 1] += 1;
        }
        for vertex in 0..vertex_count {
            starts[vertex + 1] += starts[vertex];
        }
        let (mut neighbors, mut values) = (vec![0; 2 * edges.len()], vec![0.0; 2 * edges.len()]);
        let mut next = starts.clone();
        for &(u, v, value) in edges {
            for (from, to) in [(u, v), (v, u)] {
                let at = &mut next[from as usize];
                (neighbors[*at], values[*at]) = (to, value);
                *at += 1;
            }
        }
        let mut row = Vec::new();
        for range in starts.windows(2).map(|pair| pair[0]..pair[1]) {
            if !neighbors[range.clone()].is_sorted() {
                row.extend(range.clone().map(|at| (neighbors[at], values[at])));
                row.sort_unstable_by_key(|entry| entry.0);
                range
                    .zip(row.drain(..))
                    .for_each(|(at, entry)| (neighbors[at], values[at]) = entry);
            }
        }
        Self { starts, neighbors, values }
    }

    fn vertices(&self) -> std::ops::Range<u32> {
        0..self.starts.len() as u32 - 1
    }

    #[inline]
    fn neighbors(&self, vertex: u32) -> &[u32] {
        &self.neighbors[self.starts[vertex as usize]..self.starts[vertex as usize + 1]]
    }

    pub(super) fn repeated_edge(&self) -> Option<(u32, u32)> {
        self.vertices().find_map(|u| {
            self.neighbors(u).windows(2).find(|pair| pair[0] == pair[1]).map(|pair| (u, pair[0]))
        })
    }

    #[inline]
    pub(super) fn value(&self, u: u32, v: u32) -> f64 {
        let found = self.neighbors(u).binary_search(&v);
        found.map_or(f64::INFINITY, |at| self.values[self.starts[u as usize] + at])
    }

    #[inline]
    pub(super) fn edges(&self, radius: f64, mut visit: impl FnMut(u32, u32, f64)) {
        for u in self.vertices() {
            let row = self.neighbors(u).iter().zip(&self.values[self.starts[u as usize]..]);
            for (&v, &value) in row.take_while(|entry| *entry.0 < u) {
                if value <= radius {
                    visit(u, v, value);
                }
            }
        }
    }

    /// The vertices from `least` on that are adjacent to all of `vertices`.
    pub(super) fn common_neighbors(
        &self,
        vertices: &[u32],
        least: u32,
    ) -> impl Iterator<Item = u32> {
        let rows = vertices.iter().map(|&vertex| self.neighbors(vertex));
        let shortest = rows.clone().min_by_key(|row| row.len()).unwrap_or_default();
        let candidates = shortest[shortest.partition_point(|&v| v < least)..].iter().copied();
        candidates.filter(move |v| rows.clone().all(|row| row.binary_search(v).is_ok()))
    }
}
