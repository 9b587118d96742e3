//! Which rows of a long table are used, and how they divide into data sets.

use std::collections::HashMap;

use rayon::prelude::*;

use super::{Kept, Table};
use crate::cell::Cell;
use crate::error::listed;
use crate::{Error, Labels, Result};

/// A table is split this many rows at a time.
const DEALT: usize = 1 << 18;

impl Table {
    /// A copy of these rows.
    fn select(&self, rows: Vec<usize>) -> Self {
        let values = rows.iter().flat_map(|&row| &self.values[row * self.width..][..self.width]);
        let labels = self.labels.iter().map(|labels| labels.select(&rows)).collect();
        self.with_rows(values.copied().collect(), labels, rows)
    }

    /// The same, given their values and labels.
    fn with_rows(&self, values: Vec<f64>, labels: Vec<Labels>, mut rows: Vec<usize>) -> Self {
        let times = self.times.as_ref().map(|times| rows.iter().map(|&row| times[row]).collect());
        if let Some(file_rows) = &self.file_rows {
            rows.iter_mut().for_each(|row| *row = file_rows[*row]);
        }
        Self {
            values,
            labels,
            times,
            file_rows: Some(rows),
            names: self.names.clone(),
            comments: self.comments.clone(),
            kept: self.kept.clone(),
            sources: self.sources.clone(),
            skipped: self.skipped.clone(),
            after_empty: Vec::new(),
            ..*self
        }
    }

    /// Keeps the rows that have, in each column of the `filters`, one of its values.
    pub(crate) fn filter(&mut self, filters: &[(String, String)]) -> Result<()> {
        let mut allowed: Vec<(usize, Vec<bool>)> = Vec::new();
        for (&column, (_, value)) in self.kept.filters.iter().zip(filters) {
            let (labels, wanted) = (self.label(column), Cell { text: value.trim(), quoted: false });
            let is_wanted = |text: &String| {
                let number = || Cell { text, quoted: false }.number();
                *text == wanted.label()
                    || (wanted.number().is_some() && wanted.number() == number())
            };
            // Long codes that differ may be one number, so the very text comes first.
            let exact = labels.levels().iter().any(|text| text == wanted.text);
            let matches = |text: &String| if exact { text == wanted.text } else { is_wanted(text) };
            let mut found: Vec<bool> = labels.levels().iter().map(matches).collect();
            if !found.contains(&true) {
                let (column, present) = (labels.name().into(), labels.levels().to_vec());
                return Err(Error::NoSuchLabel { column, asked: value.clone(), present });
            }
            if let Some(at) = allowed.iter().position(|&(other, _)| other == column) {
                found.iter_mut().zip(allowed.remove(at).1).for_each(|(new, old)| *new |= old);
            }
            allowed.push((column, found));
        }
        if !allowed.is_empty() {
            let tests: Vec<_> =
                allowed.iter().map(|(j, ok)| (self.label(*j).codes(), ok)).collect();
            let passes = |&row: &usize| tests.iter().all(|(codes, ok)| ok[codes[row] as usize]);
            *self = self.select((0..self.len()).filter(passes).collect());
            if self.len() == 0 {
                return Err(Error::NoRowsLeft);
            }
        }
        Ok(())
    }

    /// Drops the rows that lack a number or a label if it `may_drop`, and else refuses the first.
    pub(crate) fn complete(&mut self, may_drop: bool, notes: &mut Vec<String>) -> Result<()> {
        let missing = |j: usize| {
            let labels = self.label(j);
            Some((j, labels, labels.levels().iter().position(String::is_empty)? as u32))
        };
        let labels: Vec<_> = self.kept.needed().filter_map(missing).collect();
        // The reader has refused missing numbers unless it was to pass over some rows.
        let may_lack = may_drop || self.file_rows.is_some();
        if labels.is_empty() && !may_lack {
            return Ok(());
        }
        let (mut rows, mut lacking) = (Vec::new(), Vec::new());
        for row in 0..self.len() {
            let cells = &self.values[row * self.width..][..self.width];
            let numbers = (0..self.width).filter(|&j| cells[j].is_nan());
            let numbers = numbers.map(|j| (*self.sources.get(j).unwrap_or(&j), self.title(j)));
            let lacks = labels.iter().filter(|(_, labels, code)| labels.codes()[row] == *code);
            let mut gaps =
                numbers.chain(lacks.map(|(j, labels, _)| (*j, labels.name().into()))).peekable();
            match gaps.peek() {
                None => rows.push(row),
                Some((j, name)) if !may_drop => {
                    return Err(self.locate_in_file(Error::MissingIn(name.clone()), row, *j));
                }
                Some(_) => {
                    gaps.for_each(|gap| lacking.extend((!lacking.contains(&gap)).then_some(gap)))
                }
            }
        }
        lacking.sort();
        let names: Vec<String> = lacking.into_iter().map(|(_, name)| name).collect();
        let (dropped, all) = (self.len() - rows.len(), self.len());
        if dropped > 0 && rows.is_empty() {
            return Err(Error::NoCompleteRow(names));
        } else if dropped > 0 {
            notes.push(format!(
                "dropped {dropped} of {all} rows, which lack a value in {}",
                listed(&names)
            ));
            *self = self.select(rows);
        } else if may_drop {
            notes.push(format!("dropped 0 of {all} rows, since none lacks a value"));
        }
        Ok(())
    }

    /// The number of each row's data set, by first appearance, and how many there are. With no
    /// column to tell them apart the list is empty.
    pub(crate) fn sets(&self) -> (std::borrow::Cow<'_, [u32]>, usize) {
        let Some((&first, rest)) = self.kept.by.split_first() else {
            return (Default::default(), 1);
        };
        let first = self.label(first);
        rest.iter().fold((first.codes().into(), first.levels().len()), |(sets, _), &column| {
            let (mut pairs, mut last) = (HashMap::new(), None);
            let number = |pair| match last {
                Some((same, set)) if same == pair => set,
                _ => {
                    let next = pairs.len() as u32;
                    last.insert((pair, *pairs.entry(pair).or_insert(next))).1
                }
            };
            let sets: Vec<u32> = sets.iter().zip(self.label(column).codes()).map(number).collect();
            (sets.into(), pairs.len())
        })
    }

    /// Each data set, in the order of their first rows.
    pub(crate) fn split(mut self) -> Vec<Self> {
        if self.kept.by.is_empty() {
            return vec![self];
        }
        let (width, mut values) = (self.width, std::mem::take(&mut self.values));
        let (sets, count) = self.sets();
        let mut sizes = vec![0; count];
        sets.iter().for_each(|&set| sizes[set as usize] += 1);
        let room = |&size: &usize| (vec![0.0; size * width], vec![0; size]);
        let mut parts: Vec<(Vec<f64>, Vec<usize>)> = sizes.iter().map(room).collect();
        // From the end, so that the table gives its memory back as the data sets take theirs.
        let mut end = sets.len();
        for run in sets.rchunks(DEALT) {
            for run in run.chunk_by(|a, b| a == b).rev() {
                let (start, set) = (end - run.len(), run[0] as usize);
                sizes[set] -= run.len();
                let ((own, rows), at) = (&mut parts[set], sizes[set]);
                own[at * width..]
                    .iter_mut()
                    .zip(&values[start * width..end * width])
                    .for_each(|(to, &from)| *to = from);
                rows[at..].iter_mut().zip(start..end).for_each(|(to, row)| *to = row);
                end = start;
            }
            values.truncate(end * width);
            values.shrink_to_fit();
        }
        // A label that only names the data set is held once.
        let is_read = Kept { by: Vec::new(), ..self.kept.clone() }.all();
        let columns = self.kept.all();
        let set = |(values, rows): (_, Vec<usize>)| {
            let own = |(labels, column): (&Labels, _)| {
                labels.select(if width == 0 || is_read.contains(column) {
                    &rows
                } else {
                    &rows[..1]
                })
            };
            self.with_rows(values, self.labels.iter().zip(&columns).map(own).collect(), rows)
        };
        parts.into_par_iter().map(set).collect()
    }
}
