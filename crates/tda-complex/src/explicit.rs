//! A simplicial complex given by a list.

use tda_base::Lists;

use crate::{Error, Filtration, Result, Simplex};

/// The most simplices held at once, counting a facet for each mention. They take several GiB.
const MOST_SIMPLICES: usize = 1 << 26;
/// A simplex on more vertices than this has millions of faces.
const MOST_VERTICES: usize = 20;

/// A filtered simplicial complex that stores every simplex: up to about 2²⁴, of at most 20 vertices.
///
/// Its cells are numbers, by dimension and then in lexicographic order, which
/// [`simplex`](Self::simplex) turns back into vertices. `tda_persist::betti_numbers` gives its
/// Betti numbers.
///
/// ```
/// use tda_complex::Explicit;
///
/// let sphere = Explicit::unfiltered([[0, 1, 2], [0, 1, 3], [0, 2, 3], [1, 2, 3]])?;
/// assert_eq!((sphere.counts(), sphere.euler_characteristic()), (vec![4, 6, 4], 2));
/// # Ok::<(), tda_complex::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Explicit {
    simplices: Vec<Simplex>,
    values: Vec<f64>,
    /// The first cell of each dimension, and then the number of cells.
    starts: Vec<usize>,
    facets: Lists<(u32, i32)>,
    cofacets: Lists<(u32, i32)>,
}

/// The simplices of one dimension with their values.
type Layer = Vec<(Simplex, f64)>;

impl Explicit {
    /// Takes simplices, as vertices in any order, with the finite values at which they enter.
    ///
    /// A face that is not listed enters with its first coface. One listed later than a coface is an
    /// error. Vertex numbers may have gaps.
    ///
    /// ```
    /// use tda_complex::{Explicit, Filtration};
    ///
    /// let path = Explicit::new([([0, 1], 1.0), ([1, 2], 3.0)])?;
    /// assert_eq!([0, 1, 2].map(|vertex| path.value(&vertex)), [1.0, 1.0, 3.0]);
    /// # Ok::<(), tda_complex::Error>(())
    /// ```
    pub fn new<V: AsRef<[u32]>>(simplices: impl IntoIterator<Item = (V, f64)>) -> Result<Self> {
        let mut layers: Vec<Layer> = Vec::new();
        for (vertices, value) in simplices {
            let vertices = vertices.as_ref();
            if vertices.len() > MOST_VERTICES {
                return Err(Error::TooManySimplices { limit: 1 << MOST_VERTICES });
            }
            let simplex = Simplex::new(vertices);
            if simplex.dim() + 1 != vertices.len() || !value.is_finite() {
                return Err(Error::InvalidSimplex { vertices: vertices.to_vec(), value });
            }
            layers.resize(layers.len().max(vertices.len()), Vec::new());
            layers[simplex.dim()].push((simplex, value));
        }
        Self::from_layers(layers)
    }

    /// The complex of these simplices and all their faces, everything entering at zero.
    pub fn unfiltered<V: AsRef<[u32]>>(simplices: impl IntoIterator<Item = V>) -> Result<Self> {
        Self::new(simplices.into_iter().map(|vertices| (vertices, 0.0)))
    }

    fn from_layers(mut layers: Vec<Layer>) -> Result<Self> {
        let (mut above, mut total) = (&Layer::new(), 0);
        // For each dimension from the top: (coface, face, sign), by places within their layers.
        let mut incidences = Vec::new();
        for layer in layers.iter_mut().rev() {
            let facets_each = above.first().map_or(0, |(coface, _)| coface.vertices().len());
            if total + layer.len() + above.len() * facets_each > MOST_SIMPLICES {
                return Err(Error::TooManySimplices { limit: MOST_SIMPLICES });
            }
            incidences.push(complete(layer, above)?);
            total += layer.len();
            above = layer;
        }
        let mut starts = vec![0];
        layers.iter().for_each(|layer| starts.push(starts[starts.len() - 1] + layer.len()));
        let incidences =
            incidences.iter().rev().zip(starts.windows(2)).flat_map(|(list, starts)| {
                list.iter()
                    .map(|&(up, down, sign)| (starts[1] as u32 + up, starts[0] as u32 + down, sign))
            });
        let facets =
            Lists::group(total, incidences.clone().map(|(up, down, s)| (up as usize, (down, s))));
        let cofacets =
            Lists::group(total, incidences.map(|(up, down, s)| (down as usize, (up, s))));
        let (simplices, values) = layers.into_iter().flatten().unzip();
        Ok(Self { simplices, values, starts, facets, cofacets })
    }

    /// The simplex that a cell stands for.
    pub fn simplex(&self, cell: u32) -> &Simplex {
        &self.simplices[cell as usize]
    }

    /// The number of simplices in each dimension, up to the highest that has any.
    pub fn counts(&self) -> Vec<usize> {
        self.starts.windows(2).map(|range| range[1] - range[0]).collect()
    }

    /// Vertices minus edges plus triangles, and so on.
    pub fn euler_characteristic(&self) -> i64 {
        self.counts().iter().rev().fold(0, |above, &count| count as i64 - above)
    }
}

/// Adds the facets of the layer above to a layer, sorts it and removes repeats. Returns the
/// incidences as (place above, place here, sign).
fn complete(layer: &mut Layer, above: &Layer) -> Result<Vec<(u32, u32, i32)>> {
    let listed = layer.drain(..).map(|(simplex, value)| (simplex, value, None));
    let implied = above.iter().zip(0..).flat_map(|((coface, value), place)| {
        coface.facets().map(move |(facet, sign)| (facet, *value, Some((place, sign))))
    });
    let mut mentions: Vec<_> = listed.chain(implied).collect();
    mentions.sort_unstable_by(|a, b| a.0.cmp(&b.0));
    let mut incidences = Vec::new();
    for same in mentions.chunk_by(|a, b| a.0 == b.0) {
        let implied = same.iter().fold(f64::INFINITY, |least, mention| least.min(mention.1));
        for &(ref simplex, value, coface) in same {
            if coface.is_none() && value > implied {
                return Err(Error::LateFace {
                    vertices: simplex.vertices().to_vec(),
                    value,
                    implied,
                });
            }
            incidences.extend(coface.map(|(place, sign)| (place, layer.len() as u32, sign)));
        }
        layer.push((same[0].0.clone(), implied));
    }
    Ok(incidences)
}

impl Filtration for Explicit {
    type Cell = u32;

    #[inline]
    fn value(&self, &cell: &u32) -> f64 {
        self.values[cell as usize]
    }

    fn cells(&self, dim: usize, visit: impl FnMut(u32)) {
        if let Some(&[start, end, ..]) = self.starts.get(dim..) {
            (start as u32..end as u32).for_each(visit);
        }
    }

    #[inline]
    fn facets(&self, &cell: &u32, mut visit: impl FnMut(u32, i32)) {
        self.facets.of(cell as usize).iter().for_each(|&(facet, sign)| visit(facet, sign));
    }

    #[inline]
    fn cofacets(&self, &cell: &u32, mut visit: impl FnMut(u32, i32)) {
        self.cofacets.of(cell as usize).iter().for_each(|&(cofacet, sign)| visit(cofacet, sign));
    }

    #[inline]
    fn index(&self, &cell: &u32) -> Option<usize> {
        self.starts.iter().rev().find_map(|&start| (cell as usize).checked_sub(start))
    }

    fn vertices(&self, &cell: &u32, mut visit: impl FnMut(usize)) {
        self.simplex(cell).vertices().iter().for_each(|&vertex| visit(vertex as usize));
    }
}
