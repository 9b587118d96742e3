//! What each column of a table is read as.

use super::columns::{Columns, range};
use super::head::Head;
use super::{Kept, Request};
use crate::error::listed;
use crate::{Error, Format, Prefer, Result, Time, names, time};

/// The columns that are read, by their places in the file.
pub(super) struct Uses {
    pub(super) numbers: Vec<usize>,
    pub(super) kept: Kept,
    /// Whether the header names the parts of bars.
    pub(super) are_bars: bool,
}

impl Uses {
    pub(super) fn new(
        head: &Head,
        columns: &Columns,
        request: &Request,
        notes: &mut Vec<String>,
    ) -> Result<Self> {
        let Request { format, options, .. } = *request;
        let names: Vec<&str> = (0..columns.len()).map(|j| columns.name(j)).collect();
        let mut kept = Kept::asked(columns, request)?;
        let mut asked = options.columns.clone();
        if columns.are_names(&asked) && asked.iter().any(|item| range(item).is_some()) {
            notes.push(
                "the columns asked for are read as names from the header, not as positions".into(),
            );
        }
        let mut free_names = names.clone();
        kept.all().into_iter().for_each(|j| free_names[j] = "");
        if asked.is_empty()
            && let Some(parts) = bar_columns(&free_names, request)
        {
            notes.extend(names::may_hide_degree(&free_names).then(|| {
                "no column is named `dim`, so all the bars are taken for one degree, and other columns are ignored".into()
            }));
            (asked, kept.owners) = (parts, names::owner_columns(&free_names));
        }
        let are_bars = options.columns.is_empty() && !asked.is_empty();
        let (labels, mut left_out) = (kept.all(), Vec::new());
        let mut numbers = columns.pick(&asked, &labels)?;
        let free = (0..columns.len()).filter(|j| !labels.contains(j));
        let usable: Vec<usize> = free.filter(|&j| !columns.is_index(head, j)).collect();

        let named_ends = names::end_columns(&names)
            .filter(|ends| format.is_none() && !ends.iter().any(|&j| head.has_fraction(j)))
            .filter(|ends| !are_bars && (numbers.len() < 2 || numbers.starts_with(ends)));
        kept.ends = match (format, &numbers[..]) {
            (Some(Format::Edges), &[from, to, ..]) => Some([from, to]),
            (Some(Format::Edges), _) => {
                names::end_columns(&names).or(usable.first_chunk().copied())
            }
            _ => named_ends,
        };
        if let Some(ends) = kept.ends {
            if asked.is_empty() {
                numbers.extend(names::weight_column(&names).filter(|j| !labels.contains(j)));
            }
            numbers.retain(|j| !ends.contains(j));
        }
        if format == Some(Format::Sparse) && asked.is_empty() && usable.len() == 3 {
            // The ends of edges are whole numbers under any name.
            numbers = usable.clone();
        } else if asked.is_empty() && numbers.is_empty() {
            let needed = if options.prefer == Prefer::Observations { 2 } else { 1 };
            let (needed, labels) = (if kept.ends.is_some() { 0 } else { needed }, kept.all());
            let free =
                (0..columns.len()).filter(|j| !labels.contains(j) && !columns.index.contains(j));
            let filled = free.filter(|&j| !(names[j].is_empty() && head.is_blank(j)));
            (left_out, numbers) = filled.partition(|&j| columns.is_label(head, j, needed));
            if let (None, None, &[from, to, ..]) = (format, kept.ends, &usable[..])
                && (numbers.len() < 2 || head.body.is_empty())
                && head.joins_names(from, to)
            {
                return Err(Error::PossibleNetwork);
            }
        }

        let mut is_read = vec![false; columns.len()];
        numbers.iter().for_each(|&j| is_read[j] = true);
        let unread: Vec<usize> = (0..columns.len()).filter(|&j| !is_read[j]).collect();
        let channels = numbers.iter().filter(|&&j| !head.is_sorted(j));
        if options.time == Time::Any
            || (options.time == Time::OfOneChannel && channels.take(2).count() < 2)
        {
            let is_date = |&j: &usize| head.column(j).take(3).all(|cell| time::is_date(cell.text));
            let may_be_time = |j: &usize| !labels.contains(j) && (is_date(j) || head.is_sorted(*j));
            kept.clocks = unread.iter().copied().filter(may_be_time).collect();
        }
        if options.prefer == Prefer::Values && asked.is_empty() {
            // An index speaks only if no other column does, since sorting a data frame shuffles it.
            let numbering = (0..columns.len()).filter(|&j| head.identifies_rows(j));
            let numbering = numbering.filter(|&j| !is_read[j] || head.counts_rows(j));
            let (indices, named): (Vec<_>, Vec<_>) =
                numbering.partition(|&j| columns.is_index(head, j));
            kept.numbering = if named.is_empty() { indices } else { named };
            kept.numbering.retain(|&j| !is_read[j]);
        }
        if !left_out.is_empty() {
            let s = if left_out.len() == 1 { "" } else { "s" };
            let titles: Vec<String> = left_out.iter().map(|&j| columns.title(j)).collect();
            notes.push(format!("left out the label column{s} {}", listed(&titles)));
        }
        Ok(Self { numbers, kept, are_bars })
    }
}

/// The parts of bars that a header names, which may be none, if the table is one of bars.
fn bar_columns(names: &[&str], request: &Request) -> Option<Vec<String>> {
    let (format, prefer) = (request.format, request.options.prefer);
    let is_wanted = format.map_or(prefer == Prefer::Barcodes, |format| format == Format::Barcode);
    let parts = names::bar_columns(names, !is_wanted && prefer != Prefer::Either);
    let holds_bars = if parts.is_empty() {
        is_wanted && !names::names_axes(names) && names::end_columns(names).is_none()
    } else {
        is_wanted || format.is_none()
    };
    holds_bars.then_some(parts)
}

impl Kept {
    /// The columns that the caller names.
    pub(super) fn asked(columns: &Columns, request: &Request) -> Result<Self> {
        let options = request.options;
        let filtered: Vec<String> = options.filters.iter().map(|(name, _)| name.clone()).collect();
        let time = if let Time::Column(name) = &options.time { vec![name.clone()] } else { vec![] };
        Ok(Self {
            labels: columns.find_each(&options.labels)?,
            by: columns.find_each(request.by)?,
            filters: columns.find_each(&filtered)?,
            time: columns.find_each(&time)?.pop(),
            ..Self::default()
        })
    }
}
