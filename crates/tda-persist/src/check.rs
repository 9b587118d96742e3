//! The conformance check for a new [`Filtration`].

use std::collections::{BTreeMap, BTreeSet};

use tda_complex::Filtration;

use crate::reference::{self, sorted_cells};
use crate::{Error, Options, Result};

/// Tests the laws of a [`Filtration`] on its present cells up to dimension `options.max_degree + 1`,
/// and names the first law and cell that fail.
///
/// It also holds each overridden method to its definition, and [`barcodes`](crate::barcodes) to the
/// [`reference`](mod@reference) reduction. It lists every cell, so give it small examples, rich in
/// ties.
///
/// ```
/// use tda_complex::Simplicial;
/// use tda_persist::{Options, check};
///
/// let growing = Simplicial::new(4, f64::INFINITY, |v: &[u32]| v.len() as f64)?;
/// assert_eq!(check(&growing, &Options::default()), Ok(()));
///
/// let triangles_too_early = Simplicial::new(4, f64::INFINITY, |v: &[u32]| (v.len() % 3) as f64)?;
/// assert!(check(&triangles_too_early, &Options::default()).is_err());
/// # Ok::<(), tda_persist::Error>(())
/// ```
pub fn check(filtration: &impl Filtration, options: &Options) -> Result<()> {
    options.check_degree()?;
    let mut seen = BTreeSet::new();
    let mut below = Vec::new();
    for dim in 0..=options.max_degree + 1 {
        check_listing(filtration, dim, &mut seen)?;
        let cells = sorted_cells(filtration, dim)?;
        check_incidences(filtration, &below, &cells)?;
        below = cells;
    }
    let same = crate::barcodes(filtration, options)? == reference::barcodes(filtration, options)?;
    require(same, "`as_flag` gives the same filtration", &format_args!("(any)"))
}

fn require(holds: bool, law: &'static str, cell: &dyn std::fmt::Debug) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::broken_law(law, cell)) }
}

fn check_listing<F: Filtration>(
    filtration: &F,
    dim: usize,
    seen: &mut BTreeSet<F::Cell>,
) -> Result<()> {
    let (mut cells, mut again, mut indices) = (Vec::new(), BTreeSet::new(), BTreeSet::new());
    filtration.cells(dim, |cell| cells.push(cell));
    filtration.cells_while(dim, |cell| again.insert(cell));
    let indexed = cells.first().is_some_and(|cell| filtration.index(cell).is_some());
    for cell in &cells {
        require(seen.insert(cell.clone()), "each cell is listed once, in one dimension", cell)?;
        require(again.remove(cell), "`cells_while` lists the same cells as `cells`", cell)?;
        let lawful =
            filtration.index(cell).map_or(!indexed, |index| indexed && indices.insert(index));
        require(lawful, "all cells of a dimension have different indices, or none has one", cell)?;
    }
    again
        .first()
        .map_or(Ok(()), |cell| require(false, "`cells` lists what `cells_while` does", cell))
}

/// Compares the cells of one dimension, in order, with those of the dimension below.
fn check_incidences<F: Filtration>(
    filtration: &F,
    below: &[(f64, F::Cell)],
    cells: &[(f64, F::Cell)],
) -> Result<()> {
    let place_of: BTreeMap<_, _> = below.iter().enumerate().map(|(at, (_, c))| (c, at)).collect();
    let mut coboundaries = vec![Vec::new(); below.len()];
    for (value, cell) in cells {
        let (mut boundary, mut twice) = (Vec::new(), BTreeMap::new());
        filtration.facets(cell, |facet, sign| boundary.push((place_of.get(&facet), facet, sign)));
        boundary.sort();
        require(boundary.is_sorted_by(|a, b| a.1 != b.1), "each facet is visited once", cell)?;
        for (place, facet, sign) in &boundary {
            let Some(&place) = place.filter(|&&place| below[place].0 <= *value) else {
                return require(
                    false,
                    "each facet is listed one dimension down, and enters no later",
                    cell,
                );
            };
            require(*sign != 0, "no coefficient is zero", cell)?;
            coboundaries[place].push((cell.clone(), *sign));
            filtration.facets(facet, |face, inner| {
                *twice.entry(face).or_insert(0) += i128::from(*sign) * i128::from(inner);
            });
        }
        require(twice.values().all(|&sum| sum == 0), "the boundary of a boundary is zero", cell)?;
        let last = boundary.pop().map(|(_, facet, sign)| (facet, sign));
        require(filtration.last_facet(cell) == last, "`last_facet` is the latest facet", cell)?;
    }
    for ((_, cell), mut expected) in below.iter().zip(coboundaries) {
        let mut found = Vec::new();
        filtration.cofacets(cell, |cofacet, sign| found.push((cofacet, sign)));
        found.retain(|(cofacet, _)| {
            filtration.value(cofacet) <= filtration.threshold().min(f64::MAX)
        });
        let first = expected.first().cloned();
        found.sort();
        expected.sort();
        require(found == expected, "`cofacets` has the same incidences as `facets`", cell)?;
        require(
            filtration.first_cofacet(cell) == first,
            "`first_cofacet` is the earliest cofacet",
            cell,
        )?;
    }
    Ok(())
}
