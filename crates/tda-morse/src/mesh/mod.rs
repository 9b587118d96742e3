//! Functions on the vertices of simplicial meshes.

use crate::error::{Error, Result};

/// A simplicial complex of any dimension: some simplices, and all their faces.
///
/// It holds no coordinates and no values, so one mesh serves many functions.
///
/// ```
/// let square = tda_morse::Mesh::new(4, [[0, 1, 2], [0, 2, 3]])?;
/// assert_eq!(square.dim(), 2);
/// # Ok::<(), tda_morse::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Mesh {
    vertex_count: usize,
    simplices: Vec<Vec<u32>>,
}

impl Mesh {
    /// The vertices `0..vertex_count` and the given simplices, which may repeat and differ in size.
    pub fn new<S: AsRef<[u32]>>(
        vertex_count: usize,
        simplices: impl IntoIterator<Item = S>,
    ) -> Result<Self> {
        let mut mesh = Self { vertex_count, simplices: Vec::new() };
        for (index, given) in simplices.into_iter().enumerate() {
            let mut simplex = given.as_ref().to_vec();
            simplex.sort_unstable();
            if simplex.last().is_none_or(|&last| last as usize >= vertex_count)
                || !simplex.is_sorted_by(|a, b| a < b)
            {
                let vertices = given.as_ref().to_vec();
                return Err(Error::BadSimplex { index, vertices, vertex_count });
            }
            mesh.simplices.push(simplex);
        }
        Ok(mesh)
    }

    /// How many vertices there are.
    pub fn vertex_count(&self) -> usize {
        self.vertex_count
    }

    /// The largest dimension of a simplex.
    pub fn dim(&self) -> usize {
        self.simplices.iter().map(|simplex| simplex.len() - 1).max().unwrap_or(0)
    }
}
