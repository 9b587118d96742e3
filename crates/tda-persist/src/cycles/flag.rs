//! The reduced boundary matrix of a flag filtration, read off the edge-link engine's record.

use tda_barcode::Bar;
use tda_base::sort::Sorter;
use tda_complex::{Flag, Simplex};

use super::graph::{Edge, Graph};
use super::{Pair, Reduced, RowPair, boundary};
use crate::flag::{Life, Record};
use crate::general::Rules;
use crate::{Options, Result};

/// The memory that an edge takes in the graph, the sort and the rules.
const BYTES_PER_EDGE: u64 = 96;

/// As [`boundary::reduce`], with cycles for the `count` longest bars.
pub(super) fn reduce(flag: &Flag, count: usize, options: &Options) -> Result<Reduced<Simplex>> {
    if options.max_degree == 0 {
        return boundary::reduce(&forest(flag, options)?, count > 0, options);
    }
    let distinct = flag.without_repeats();
    let (flag, vertex_of) = match &distinct {
        Some((fewer, rows)) => (fewer, rows.iter().map(|&row| row as u32).collect()),
        None => (flag, Vec::from_iter(0..flag.vertex_count() as u32)),
    };
    let name = |simplex: &Simplex| {
        Simplex::new(Vec::from_iter(simplex.vertices().iter().map(|&v| vertex_of[v as usize])))
    };
    let mut record = Record::new(flag, options)?;
    let lives = std::mem::take(&mut record.lives);
    let mut bars: Vec<_> = lives.iter().filter_map(|life| Some((bar_of(life)?, life))).collect();
    bars.sort_by(|a, b| a.0.canonical_order(&b.0));
    let pair = |&(bar, life): &(Bar, &Life)| {
        let death = life.death.as_ref().map(|death| name(&death.cell));
        RowPair { pair: Pair { bar, birth: name(&life.birth.cell), death }, row: 0, cycle: None }
    };
    let mut pairs: Vec<_> = bars.iter().map(pair).collect();
    let births = bars.iter().take(count).map(|bar| &bar.1.birth);

    if options.max_degree > 1 || births.len() == 0 {
        let mut cells = Vec::new();
        for (pair, birth) in pairs.iter_mut().zip(births) {
            let cycle = record.cycle(&birth.cell)?;
            pair.cycle =
                Some((cells.len() as u32..).zip(cycle.iter().map(|term| term.1)).collect());
            cells.extend(cycle.iter().map(|term| name(&term.0)));
        }
        let (rules, cell) =
            (Rules::new(0, options.modulus), move |row| cells[row as usize].clone());
        return Ok(Reduced { pairs, rules, cell: Box::new(cell), graph: None, vertices: vec![] });
    }

    // A loop holds nothing later than its birth, so the edges after the last one do not matter.
    let last = births.clone().max_by_key(|birth| place(&record, &birth.cell));
    let last = last.expect("there are births");
    let (graph, rows) = graph_up_to(flag, &record, &last.cell, last.value, options)?;
    let row_of = |record: &Record, edge: &Simplex| rows[place(record, edge).cell.0 as usize];
    let mut rules = apex_rules(&graph, &record, &rows, options);
    for life in &lives {
        if let Some(death) = &life.death
            && place(&record, &life.birth.cell) <= place(&record, &last.cell)
        {
            let cycle = record.cycle(&life.birth.cell)?;
            let tail = cycle[1..].iter().map(|(edge, x)| (row_of(&record, edge), *x));
            rules.set(row_of(&record, &life.birth.cell), death.value, tail);
        }
    }
    pairs.iter_mut().zip(births).for_each(|(pair, birth)| pair.row = row_of(&record, &birth.cell));
    let ends = |edge: &Edge| [edge.tail, edge.head].map(|end| vertex_of[end as usize]);
    let ends: Vec<_> = graph.edges.iter().map(ends).collect();
    let cell = Box::new(move |row: u32| Simplex::new(ends[row as usize]));
    let vertices = vertex_of.iter().map(|&vertex| Simplex::new([vertex])).collect();
    Ok(Reduced { pairs, rules, cell, graph: Some(graph), vertices })
}

fn bar_of(life: &Life) -> Option<Bar> {
    Bar::new(life.birth.value, life.death.as_ref().map_or(f64::INFINITY, |death| death.value)).ok()
}

fn place(record: &Record, edge: &Simplex) -> crate::flag::Place {
    record.edge(edge.vertices()[0], edge.vertices()[1]).0
}

/// The vertices, with edges enough to join their components at the same values.
fn forest(flag: &Flag, options: &Options) -> Result<Flag<'static>> {
    let edges = match flag.spanning_edges(&options.progress)? {
        Some(edges) => edges,
        None => {
            let barcode = crate::barcodes(flag, options)?.swap_remove(0);
            let deaths = barcode.finite_bars().iter().map(|bar| bar.death());
            let births = barcode.bars().iter().map(|bar| bar.birth());
            edges_up_to(flag, deaths.chain(births).fold(f64::MIN, f64::max), options)?
        }
    };
    let vertices = (0..flag.vertex_count() as u32).map(|v| flag.vertex_value(v)).collect();
    Ok(Flag::from_edges(vertices, edges, tda_complex::Filtration::threshold(flag))?)
}

fn edges_up_to(flag: &Flag, horizon: f64, options: &Options) -> Result<Vec<(u32, u32, f64)>> {
    let (mut edges, mut room) = (Vec::new(), Ok(()));
    flag.edges(horizon, |head, tail, value| {
        if room.is_ok() {
            edges.push((head, tail, value));
            room = options.check_count(edges.len(), BYTES_PER_EDGE);
        }
    })?;
    room.map(|()| edges)
}

/// The edges up to `last` in the record's order, and the row of each by its number there.
fn graph_up_to(
    flag: &Flag,
    record: &Record,
    last: &Simplex,
    value: f64,
    options: &Options,
) -> Result<(Graph, Vec<u32>)> {
    let last = place(record, last);
    let numbered = |(head, tail, value)| {
        let place = record.edge(head, tail).0;
        (place <= last).then_some((place.cell.0, Edge { tail, head, value }))
    };
    let mut edges: Vec<_> =
        edges_up_to(flag, value, options)?.into_iter().filter_map(numbered).collect();
    let mut sorter = Sorter::default();
    sorter.sort(&mut edges, |edge| edge.0.into());
    let mut rows = vec![0; edges.last().map_or(0, |edge| edge.0 as usize + 1)];
    sorter.sort(&mut edges, |edge| edge.1.value);
    (0..).zip(&edges).for_each(|(row, edge)| rows[edge.0 as usize] = row);
    Ok((Graph::new(flag.vertex_count(), edges.into_iter().map(|edge| edge.1).collect()), rows))
}

/// An edge that is paired with a triangle is at once the sum of that triangle's other sides.
fn apex_rules(graph: &Graph, record: &Record, rows: &[u32], options: &Options) -> Rules {
    let mut rules = Rules::new(graph.edges.len(), options.modulus);
    let step = |(from, to)| {
        let sign = options.modulus.reduce(if from < to { 1 } else { -1 });
        (rows[record.edge(from, to).0.cell.0 as usize], sign)
    };
    for (row, &Edge { tail, head, value }) in (0..).zip(&graph.edges) {
        if let Some(apex) = record.edge(head, tail).1() {
            rules.set(row, value, [(head, apex), (apex, tail)].into_iter().map(step));
        }
    }
    rules
}
