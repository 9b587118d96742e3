//! A record of how the simplices that enter with each edge cancel in pairs.
//!
//! The simplices that enter with edge uv are uv joined to a clique of its link. Pick an *apex* w in
//! the link: a clique within w's neighbourhood pairs with the same clique plus or minus w. Each
//! *far* vertex x, one not adjacent to w, is then placed in turn, and the simplices that come with
//! it are uvx joined to a clique of x's placed neighbours: the same problem, one level down. A
//! simplex with nothing left to join is *critical*, and only those can change the homology.

/// The apex of a critical simplex.
pub(super) const NO_APEX: u32 = u32::MAX >> 1;
/// Marks a root that is an index into `nodes`. Any other root is an apex with no far vertices.
const TREE: u32 = 1 << 31;

/// A far vertex, followed in `nodes` by its own far vertices in the order of their placing.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) vertex: u32,
    pub(super) apex: u32,
    /// The number of nodes in its subtree, itself included.
    pub(super) size: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Critical {
    pub(super) edge: u32,
    start: u32,
    end: u32,
}

#[derive(Default)]
pub(super) struct Matching {
    /// One for each edge.
    pub(super) roots: Vec<u32>,
    pub(super) nodes: Vec<Node>,
    /// Those of one edge stand faces first.
    pub(super) critical: Vec<Critical>,
    vertices: Vec<u32>,
    /// The triangles of the edges before this one have class zero, and may have no tree.
    pub(super) settled: u32,
}

/// What a simplex is paired with.
pub(super) enum Partner {
    None,
    Facet,
    /// The simplex with this vertex added.
    Cofacet(u32),
}

impl Matching {
    /// The most nodes or vertices that the indices can reach.
    pub(super) const MOST_ENTRIES: usize = 1 << 30;

    pub(super) fn clear(&mut self) {
        self.roots.clear();
        self.nodes.clear();
        self.settled = 0;
        self.clear_critical();
    }

    pub(super) fn clear_critical(&mut self) {
        self.critical.clear();
        self.vertices.clear();
    }

    #[inline(always)]
    pub(super) fn entries(&self) -> usize {
        self.nodes.len() + self.vertices.len()
    }

    pub(super) fn bytes_for(entries: usize) -> u64 {
        size_of::<Node>() as u64 * entries as u64
    }

    pub(super) fn bytes(&self) -> u64 {
        Self::bytes_for(self.entries())
    }

    /// The root of the tree whose first node is about to be pushed.
    #[inline(always)]
    pub(super) fn next_tree(&self) -> u32 {
        TREE | self.nodes.len() as u32
    }

    /// Notes a critical simplex, whose first two vertices are the edge that it enters with.
    pub(super) fn push_critical(&mut self, edge: u32, vertices: &[u32]) {
        let start = self.vertices.len() as u32;
        self.vertices.extend_from_slice(vertices);
        self.critical.push(Critical { edge, start, end: self.vertices.len() as u32 });
    }

    #[inline]
    pub(super) fn vertices(&self, critical: Critical) -> &[u32] {
        &self.vertices[critical.start as usize..critical.end as usize]
    }

    /// The apex of an edge's link.
    #[inline]
    pub(super) fn apex(&self, edge: u32) -> u32 {
        let root = self.roots[edge as usize];
        if root & TREE == 0 { root } else { self.nodes[(root ^ TREE) as usize].apex }
    }

    /// The node, or 0 if there is no tree, and the partner of a simplex that entered with `edge`.
    #[inline]
    pub(super) fn locate(&self, edge: u32, simplex: &[u32]) -> (u32, Partner) {
        let root = self.roots[edge as usize];
        let (mut node, mut apex) = (0, root);
        if root & TREE != 0 {
            let mut at = (root ^ TREE) as usize;
            loop {
                let (mut child, end) = (at + 1, at + self.nodes[at].size as usize);
                let parent = at;
                while child < end {
                    if simplex.iter().any(|&vertex| vertex == self.nodes[child].vertex) {
                        at = child;
                    }
                    child += self.nodes[child].size as usize;
                }
                if at == parent {
                    break;
                }
            }
            (node, apex) = (at as u32, self.nodes[at].apex);
        }
        let partner = if apex == NO_APEX {
            Partner::None
        } else if simplex.contains(&apex) {
            Partner::Facet
        } else {
            Partner::Cofacet(apex)
        };
        (node, partner)
    }

    /// Takes in the matching of a part of the graph, given its names for our edges and vertices.
    pub(super) fn absorb(&mut self, part: &Matching, edges: &[u32], vertices: &[u32]) {
        let vertex = |local: u32| vertices.get(local as usize).copied().unwrap_or(NO_APEX);
        for (&edge, &root) in edges.iter().zip(&part.roots) {
            self.roots[edge as usize] =
                if root & TREE == 0 { vertex(root) } else { root + self.nodes.len() as u32 };
        }
        let renamed =
            |node: &Node| Node { vertex: vertex(node.vertex), apex: vertex(node.apex), ..*node };
        self.nodes.extend(part.nodes.iter().map(renamed));
        let offset = self.vertices.len() as u32;
        self.critical.extend(part.critical.iter().map(|critical| Critical {
            edge: edges[critical.edge as usize],
            start: critical.start + offset,
            end: critical.end + offset,
        }));
        self.vertices.extend(part.vertices.iter().map(|&local| vertex(local)));
    }
}
