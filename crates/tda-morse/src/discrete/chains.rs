//! Sparse chains of critical cells, and the working column in which they are summed.

use tda_persist::Prime;

use crate::{Error, Options, Result};

/// The most terms, which leaves room to name a chain in 31 bits.
const MOST_TERMS: usize = 1 << 30;

/// Where a chain is stored, with a sign in the lowest bit. Copying one shares its terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Chain(pub u32);

impl Chain {
    /// Stands for a chain not yet computed. Its bits are zero, so that a table of it costs nothing
    /// until it is touched.
    pub(super) const UNKNOWN: Self = Self(0);
    pub(super) const ZERO: Self = Self(2);

    pub(super) fn negated_if(self, negative: bool) -> Self {
        Self(self.0 ^ u32::from(negative))
    }

    pub(super) fn is_zero(self) -> bool {
        self.0 >> 1 == 1
    }
}

/// A row and its coefficient.
pub(super) type Term = (u32, u32);

/// Every chain so far, and a dense working column.
pub(super) struct Chains {
    modulus: Prime,
    /// Each chain's length, and then its terms from the highest row down.
    terms: Vec<Term>,

    coefficients: Vec<u32>,
    /// A bit for each row of the working column that may be non-zero.
    rows: Vec<u64>,
    /// A bit for each word of `rows` that may be non-zero, and likewise one level further up.
    words: Vec<u64>,
    blocks: Vec<u64>,
}

impl Chains {
    pub(super) fn new(rows: usize, modulus: Prime) -> Self {
        Self {
            modulus,
            terms: vec![(0, 0); 2],
            coefficients: vec![0; rows],
            rows: vec![0; (rows >> 6) + 1],
            words: vec![0; (rows >> 12) + 1],
            blocks: vec![0; (rows >> 18) + 1],
        }
    }

    /// Refuses to go on past the memory limit, or once the names run short.
    #[inline]
    pub(super) fn check_size(&self, options: &Options) -> Result<()> {
        options.check_memory(size_of_val(&self.terms[..]))?;
        let too_large =
            || Error::TooLarge { what: "entries in the boundary matrix", limit: MOST_TERMS };
        (self.terms.len() <= MOST_TERMS).then_some(()).ok_or_else(too_large)
    }

    /// The chain of one row.
    pub(super) fn single(&mut self, row: u32) -> Chain {
        let start = self.open();
        self.terms.push((row, 1));
        self.close(start)
    }

    pub(super) fn len(&self, chain: Chain) -> usize {
        self.span(chain).len()
    }

    fn span(&self, chain: Chain) -> std::ops::Range<usize> {
        let start = (chain.0 >> 1) as usize;
        start + 1..start + 1 + self.terms[start].0 as usize
    }

    fn signed(&self, chain: Chain, coefficient: u32) -> u32 {
        if chain.0 & 1 == 1 { self.modulus.get() - coefficient } else { coefficient }
    }

    /// The highest term of a chain that is not zero.
    pub(super) fn pivot(&self, chain: Chain) -> Term {
        let (row, coefficient) = self.terms[self.span(chain).start];
        (row, self.signed(chain, coefficient))
    }

    /// Adds a multiple of a chain to the working column.
    #[inline]
    pub(super) fn add(&mut self, chain: Chain, factor: u32) {
        let (modulus, factor) = (self.modulus, self.signed(chain, factor));
        for &(row, coefficient) in &self.terms[self.span(chain)] {
            let row = row as usize;
            let sum = &mut self.coefficients[row];
            *sum = modulus.add(*sum, modulus.mul(coefficient, factor));
            let word = &mut self.rows[row >> 6];
            *word = *word & !(1 << (row & 63)) | u64::from(*sum != 0) << (row & 63);
            self.words[row >> 12] |= 1 << (row >> 6 & 63);
            self.blocks[row >> 18] |= 1 << (row >> 12 & 63);
        }
    }

    /// The highest term of the working column.
    #[inline]
    pub(super) fn highest(&mut self) -> Option<Term> {
        let top = |index: usize, bits: u64| index << 6 | bits.ilog2() as usize;
        loop {
            let block = self.blocks.iter().rposition(|&bits| bits != 0)?;
            let group = top(block, self.blocks[block]);
            while self.words[group] != 0 {
                let word = top(group, self.words[group]);
                if self.rows[word] != 0 {
                    let row = top(word, self.rows[word]);
                    return Some((row as u32, self.coefficients[row]));
                }
                self.words[group] ^= 1 << (word & 63);
            }
            self.blocks[block] ^= 1 << (group & 63);
        }
    }

    /// Moves the working column into a new chain.
    pub(super) fn store(&mut self) -> Chain {
        let start = self.open();
        while let Some((row, coefficient)) = self.highest() {
            self.terms.push((row, coefficient));
            self.coefficients[row as usize] = 0;
            self.rows[row as usize >> 6] ^= 1 << (row & 63);
        }
        self.close(start)
    }

    /// The sum of two chains, by merging.
    pub(super) fn sum(&mut self, a: Chain, b: Chain) -> Chain {
        if a.is_zero() || b.is_zero() {
            return if a.is_zero() { b } else { a };
        }
        if a.0 ^ b.0 == 1 || (a == b && self.modulus == Prime::TWO) {
            return Chain::ZERO;
        }
        let (mut left, mut right, start) = (self.span(a), self.span(b), self.open());
        while !left.is_empty() && !right.is_empty() {
            let ((i, x), (j, y)) = (self.terms[left.start], self.terms[right.start]);
            let (x, y) =
                (self.signed(a, x) * u32::from(i >= j), self.signed(b, y) * u32::from(j >= i));
            let coefficient = self.modulus.add(x, y);
            if coefficient != 0 {
                self.terms.push((i.max(j), coefficient));
            }
            left.start += usize::from(i >= j);
            right.start += usize::from(j >= i);
        }
        let (chain, rest) = if left.is_empty() { (b, right) } else { (a, left) };
        for place in rest {
            let (row, coefficient) = self.terms[place];
            self.terms.push((row, self.signed(chain, coefficient)));
        }
        self.close(start)
    }

    fn open(&mut self) -> usize {
        self.terms.push((0, 0));
        self.terms.len() - 1
    }

    /// Names the terms that were pushed since `start` was opened.
    fn close(&mut self, start: usize) -> Chain {
        self.terms[start].0 = (self.terms.len() - start - 1) as u32;
        if self.terms[start].0 == 0 {
            self.terms.pop();
            return Chain::ZERO;
        }
        Chain((start as u32) << 1)
    }
}
