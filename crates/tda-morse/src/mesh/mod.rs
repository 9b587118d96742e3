//! Functions on the vertices of simplicial meshes.

mod gradient;

use petgraph::unionfind::UnionFind;
use tda_persist::Prime;

use crate::discrete::MorseComplex;
use crate::error::{Error, Result, check_length, check_numbers};
use crate::{Diagram, Options};

/// A simplex of this many vertices already has a million faces.
const MOST_VERTICES: usize = 20;
/// The most vertex numbers held for the simplices of one dimension, repeats included.
const MOST_ENTRIES: usize = 1 << 30;

/// A simplicial complex of any dimension: some simplices, and all their faces.
///
/// It holds no coordinates and no values, so one mesh serves many functions.
///
/// ```
/// let square = tda_morse::Mesh::new(4, [[0, 1, 2], [0, 2, 3]])?;
/// assert_eq!((square.dim(), square.simplices(1).len(), square.euler_characteristic()), (2, 5, 1));
/// # Ok::<(), tda_morse::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Mesh {
    /// For each dimension, the sorted vertices of each simplex, in lexicographic order.
    vertices: Vec<Vec<u32>>,
    /// In the same layout, the number of the facet that lacks each vertex.
    facets: Vec<Vec<u32>>,
    /// The two top simplices at each simplex one lower, where none has more. The number after the
    /// last top simplex stands for the outside.
    sides: Option<Vec<[u32; 2]>>,
}

impl Mesh {
    /// The vertices `0..vertex_count` and the given simplices, which may repeat and differ in size.
    ///
    /// It takes time linear in the number of faces. A simplex has at most 20 vertices.
    pub fn new<S: AsRef<[u32]>>(
        vertex_count: usize,
        simplices: impl IntoIterator<Item = S>,
    ) -> Result<Self> {
        let mut given = vec![Vec::new()];
        for (index, simplex) in simplices.into_iter().enumerate() {
            let simplex = simplex.as_ref();
            if simplex.len() > MOST_VERTICES {
                return Err(Error::TooLarge {
                    what: "vertices in a simplex",
                    limit: MOST_VERTICES,
                });
            }
            given.resize(given.len().max(simplex.len()), Vec::new());
            let list = &mut given[simplex.len().saturating_sub(1)];
            let start = list.len();
            list.extend_from_slice(simplex);
            let sorted = &mut list[start..];
            sorted.sort_unstable();
            if sorted.last().is_none_or(|&last| last as usize >= vertex_count)
                || !sorted.is_sorted_by(|a, b| a < b)
            {
                return Err(Error::InvalidSimplex {
                    index,
                    vertices: simplex.to_vec(),
                    vertex_count,
                });
            }
        }
        Self::close(vertex_count, given)
    }

    /// Adds the faces of the sorted simplices in `vertices`, and numbers them all.
    fn close(vertex_count: usize, mut vertices: Vec<Vec<u32>>) -> Result<Self> {
        let too_large = Error::TooLarge { what: "simplices in a mesh", limit: MOST_ENTRIES };
        let top = vertices.len() - 1;
        let mut facets = vec![Vec::new(); top + 1];
        for dim in (0..=top).rev() {
            let higher = vertices.get(dim + 1).map_or(&[][..], Vec::as_slice);
            let entries = higher.len() * (dim + 1) + vertices[dim].len();
            if entries.max(vertex_count) > MOST_ENTRIES {
                return Err(too_large);
            }
            let mut listed = Vec::with_capacity(entries);
            for simplex in higher.chunks(dim + 2) {
                for lacking in 0..dim + 2 {
                    listed.extend((0..=dim).map(|i| simplex[i + usize::from(i >= lacking)]));
                }
            }
            let facet_count = higher.len();
            listed.append(&mut vertices[dim]);
            let mut numbers;
            (vertices[dim], numbers) = match dim {
                0 => ((0..vertex_count as u32).collect(), listed),
                _ => distinct(&listed, dim + 1, vertex_count),
            };
            if dim < top {
                numbers.truncate(facet_count);
                facets[dim + 1] = numbers;
            }
        }
        let mut mesh = Self { vertices, facets, sides: None };
        mesh.sides = mesh.find_sides();
        Ok(mesh)
    }

    fn find_sides(&self) -> Option<Vec<[u32; 2]>> {
        let top = self.dim();
        let outside = self.simplices(top).len() as u32;
        let mut sides = vec![[outside; 2]; self.simplices(top.checked_sub(1)?).len()];
        for (facets, simplex) in self.facets[top].chunks(top + 1).zip(0..) {
            for &facet in facets {
                let [first, second] = sides[facet as usize];
                if second != outside {
                    return None;
                }
                sides[facet as usize] = [simplex, first];
            }
        }
        Some(sides)
    }

    /// Whether the top simplices can be oriented so that their shared facets cancel.
    fn is_orientable(&self, sides: &[[u32; 2]]) -> bool {
        let top = self.dim();
        let count = self.simplices(top).len();
        // Node 2s is simplex s as it is, and 2s + 1 the same reversed.
        let mut agreeing = UnionFind::<usize>::new(2 * count);
        for (&[a, b], facet) in sides.iter().zip(0..).filter(|(sides, _)| sides[1] != count as u32)
        {
            let positive = |simplex: u32| {
                let facets = &self.facets[top][simplex as usize * (top + 1)..];
                2 * simplex as usize + facets.iter().take_while(|&&f| f != facet).count() % 2
            };
            agreeing.union(positive(a), positive(b) ^ 1);
            agreeing.union(positive(a) ^ 1, positive(b));
        }
        (0..count)
            .all(|simplex| agreeing.find_mut(2 * simplex) != agreeing.find_mut(2 * simplex + 1))
    }

    /// How many vertices there are.
    pub fn vertex_count(&self) -> usize {
        self.vertices[0].len()
    }

    /// The largest dimension of a simplex.
    pub fn dim(&self) -> usize {
        self.vertices.len() - 1
    }

    /// The simplices of one dimension, each with its vertices sorted, in lexicographic order.
    pub fn simplices(&self, dim: usize) -> impl ExactSizeIterator<Item = &[u32]> + Clone {
        self.vertices.get(dim).map_or([].chunks_exact(1), |all| all.chunks_exact(dim + 1))
    }

    /// Vertices, minus edges, plus triangles, and so on.
    pub fn euler_characteristic(&self) -> i64 {
        (0..=self.dim()).rev().fold(0, |higher, dim| self.simplices(dim).len() as i64 - higher)
    }

    /// The diagram of the function with `values` at the vertices, linear on each simplex: a simplex
    /// enters with its last vertex (the lower-star filtration).
    ///
    /// A vertex whose value is infinite in the direction of travel never enters. On a surface the
    /// time is linear, apart from sorting the saddles.
    ///
    /// ```
    /// use tda_morse::{Mesh, Options};
    ///
    /// // A tent: a peak at vertex 3, inside a triangle.
    /// let tent = Mesh::new(4, [[0, 1, 3], [1, 2, 3], [0, 2, 3]])?;
    /// let peak = tent.persistence(&[0.0, 1.0, 2.0, 9.0], &Options::default())?.features[1][0];
    /// assert_eq!((peak.birth, peak.death, peak.death_site), (2.0, 9.0, Some(3)));
    /// # Ok::<(), tda_morse::Error>(())
    /// ```
    pub fn persistence(&self, values: &[f64], options: &Options) -> Result<Diagram> {
        check_length("values, one a vertex,", self.vertex_count(), values.len())?;
        check_numbers(values)?;
        options.progress.task("vertices", values.len()).advance(values.len())?;
        let levels: Vec<f64> = values.iter().map(|x| options.direction.sign() * x).collect();
        let sides = (self.sides.as_deref())
            .filter(|sides| options.modulus == Prime::TWO || self.is_orientable(sides));
        let mut complex = MorseComplex::new(self.dim(), false, Diagram::empty(self.dim(), options));
        let gradient;
        (gradient, complex.critical) = gradient::steepest(self, &levels, sides);
        complex.into_diagram(&gradient, sides.is_some(), options)
    }
}

/// The distinct rows of `listed` in lexicographic order, and each row's number among them.
fn distinct(listed: &[u32], width: usize, vertex_count: usize) -> (Vec<u32>, Vec<u32>) {
    let mut order: Vec<u32> = (0..(listed.len() / width) as u32).collect();
    let mut spare = order.clone();
    for column in (0..width).rev() {
        let mut starts = vec![0_u32; vertex_count];
        listed.iter().skip(column).step_by(width).for_each(|&vertex| starts[vertex as usize] += 1);
        starts.iter_mut().fold(0, |total, start| total + std::mem::replace(start, total));
        for &row in &order {
            let start = &mut starts[listed[row as usize * width + column] as usize];
            spare[*start as usize] = row;
            *start += 1;
        }
        std::mem::swap(&mut order, &mut spare);
    }
    let (mut rows, mut numbers) = (Vec::new(), spare);
    let (mut previous, mut count): (&[u32], _) = (&[], 0);
    for &row in &order {
        let vertices = &listed[row as usize * width..][..width];
        if !vertices.iter().eq(previous) {
            rows.extend(vertices.iter().copied());
            (previous, count) = (vertices, count + 1);
        }
        numbers[row as usize] = count - 1;
    }
    (rows, numbers)
}
