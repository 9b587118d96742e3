//! Columns that say what a row is, and not where it lies.

use std::collections::HashMap;

use crate::cell::Cell;

const CACHE_SLOTS: usize = 1 << 14;

/// A label for each row, from one column of a table or an array.
///
/// Labels are text, even where they are written in digits. Each distinct one, a *level*, is held
/// once, so a row costs four bytes.
///
/// ```
/// use tda_io::{ReadOptions, read};
///
/// let options = ReadOptions { labels: vec!["mouse".into()], ..ReadOptions::default() };
/// let input = read("x,y,mouse\n0.5,1.5,7\n2.5,3.5,4\n4.5,5.5,7\n".as_bytes(), "", &options)?;
/// let mice = &input.labels[0];
/// assert_eq!(input.columns, ["x", "y"]);
/// assert_eq!((mice.name(), mice.get(1), mice.len()), ("mouse", "4", 3));
/// assert_eq!((mice.levels().len(), mice.codes()), (2, &[0, 1, 0][..]));
/// assert_eq!(mice.numbers(), Some(vec![7.0, 4.0, 7.0]));
/// assert_eq!(mice.select(&[0, 2]).constant(), Some("7"));
/// # Ok::<(), tda_io::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Labels {
    name: String,
    levels: Vec<String>,
    codes: Vec<u32>,
}

impl Labels {
    /// The column's name, or its number from 1 if it has none.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        self.codes.len()
    }

    /// Whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.codes.is_empty()
    }

    /// The label of a row, which must exist.
    pub fn get(&self, row: usize) -> &str {
        &self.levels[self.codes[row] as usize]
    }

    /// The distinct labels, in the order in which they first occur.
    pub fn levels(&self) -> &[String] {
        &self.levels
    }

    /// For each row, the place of its label among the [`levels`](Self::levels).
    pub fn codes(&self) -> &[u32] {
        &self.codes
    }

    /// The label that all rows share, if they do.
    pub fn constant(&self) -> Option<&str> {
        if let [only] = &self.levels[..] { Some(only) } else { None }
    }

    /// Each row's label as a finite number with either decimal mark, if all are such.
    pub fn numbers(&self) -> Option<Vec<f64>> {
        self.map(|text| Cell { text, quoted: false }.number().filter(|value| value.is_finite()))
    }

    /// The labels of these rows, which must exist, with only the levels that they use.
    pub fn select(&self, rows: &[usize]) -> Self {
        let (mut levels, mut places, mut last) = (Vec::new(), HashMap::new(), (u32::MAX, 0));
        let renumber = |&row: &usize| {
            let code = self.codes[row];
            if code != last.0 {
                let add = || {
                    levels.push(self.levels[code as usize].clone());
                    levels.len() as u32 - 1
                };
                last = (code, *places.entry(code).or_insert_with(add));
            }
            last.1
        };
        let codes = rows.iter().map(renumber).collect();
        Self { name: self.name.clone(), levels, codes }
    }

    /// What `meaning` makes of each row's label, if it makes something of all.
    pub(crate) fn map<T: Copy>(&self, meaning: impl Fn(&str) -> Option<T>) -> Option<Vec<T>> {
        let meant: Vec<T> = self.levels.iter().map(|text| meaning(text)).collect::<Option<_>>()?;
        Some(self.codes.iter().map(|&code| meant[code as usize]).collect())
    }
}

/// Labels that are still being gathered.
#[derive(Default)]
pub(crate) struct Dictionary {
    places: HashMap<Box<str>, u32>,
    /// Short labels and their codes, each in a slot that another may take over. Looking a label up in
    /// `places` costs as much as parsing its row.
    cache: Vec<(u128, u32)>,
    pub(crate) codes: Vec<u32>,
}

impl Dictionary {
    #[inline]
    pub(crate) fn find(&self, label: &str) -> Option<u32> {
        let cached = packed(label)
            .and_then(|(key, slot)| self.cache.get(slot).filter(|entry| entry.0 == key));
        cached.map(|entry| entry.1).or_else(|| self.places.get(label).copied())
    }

    /// The label's code, which is new if the label is.
    pub(crate) fn code(&mut self, label: &str) -> u32 {
        self.find(label).unwrap_or_else(|| {
            let code = self.places.len() as u32;
            self.places.insert(label.into(), code);
            if let Some((key, slot)) = packed(label) {
                self.cache.resize(CACHE_SLOTS, (0, 0));
                self.cache[slot] = (key, code);
            }
            code
        })
    }

    pub(crate) fn finish(self, name: String) -> Labels {
        let mut levels = vec![String::new(); self.places.len()];
        self.places.into_iter().for_each(|(label, code)| levels[code as usize] = label.into());
        Labels { name, levels, codes: self.codes }
    }
}

/// A short label as a number that is never 0, and its slot in the cache.
#[inline]
fn packed(label: &str) -> Option<(u128, usize)> {
    let key = (label.len() < 16)
        .then(|| label.bytes().fold(1, |key, byte| key << 8 | u128::from(byte)))?;
    let mix = |word: u64| word.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    Some((key, (mix(key as u64 ^ mix((key >> 64) as u64)) >> (64 - CACHE_SLOTS.ilog2())) as usize))
}
