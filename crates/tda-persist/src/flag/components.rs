//! Connected components under the elder rule.

use tda_base::find_root;

#[derive(Clone, Default)]
pub(super) struct Components {
    /// Each root is the first vertex of its component to enter.
    parents: Vec<u32>,
    births: Vec<f64>,
}

impl Components {
    pub(super) fn reset(&mut self, births: impl Iterator<Item = f64>) {
        self.births.clear();
        self.births.extend(births);
        self.parents.clear();
        self.parents.extend(0..self.births.len() as u32);
    }

    pub(super) fn vertex_count(&self) -> usize {
        self.births.len()
    }

    /// Joins the components of two vertices and gives the birth of the younger, if they were two.
    #[inline]
    pub(super) fn join(&mut self, u: u32, v: u32) -> Option<f64> {
        let (a, b) = (find_root(&mut self.parents, u), find_root(&mut self.parents, v));
        let (a, b) = (a.min(b) as usize, a.max(b) as usize);
        let (elder, younger) = if self.births[a] <= self.births[b] { (a, b) } else { (b, a) };
        self.parents[younger] = elder as u32;
        (a != b).then(|| self.births[younger])
    }

    /// The births of the components that there are now.
    pub(super) fn births(&self) -> impl Iterator<Item = f64> {
        let vertices = (0..).zip(&self.parents).zip(&self.births);
        vertices.filter(|&((vertex, &parent), _)| vertex == parent).map(|(_, &birth)| birth)
    }
}
