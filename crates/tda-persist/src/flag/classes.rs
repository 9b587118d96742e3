//! Homology classes as short sums of generators, rewritten as the generators die.

use crate::Prime;

/// A sum, or its negative. It stays valid when generators die: it then means its image.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Class(u32);

impl Class {
    pub(super) const ZERO: Self = Self(0);
    /// Not a class: marks a memo that is still empty.
    pub(super) const UNKNOWN: Self = Self(u32::MAX);

    fn of(sum: u32, negated: bool) -> Self {
        Self(sum << 1 | u32::from(negated))
    }

    fn sum(self) -> u32 {
        self.0 >> 1
    }
}

/// A generator is named by its own sum, so younger ones have larger names. While it lives that sum
/// is the generator alone. Its death replaces the sum by the older generators that it equals.
type Generator = u32;

#[derive(Clone, Copy)]
struct Term {
    generator: Generator,
    coefficient: u32,
}

#[derive(Clone, Copy, Default)]
struct Sum {
    start: usize,
    len: u32,
    /// The number of deaths there had been when all its generators were last seen alive.
    checked: u32,
    /// Working space for a generator: its coefficient so far plus one, or 0 if it has not come up.
    total: u32,
    /// What the caller knows a living generator by.
    alive: Option<u32>,
}

#[derive(Default)]
pub(super) struct Classes {
    modulus: Prime,
    sums: Vec<Sum>,
    terms: Vec<Term>,
    /// How many of `terms` no sum refers to.
    garbage: usize,
    deaths: u32,
    touched: Vec<Generator>,
    stale: Vec<u32>,
}

impl Classes {
    pub(super) fn reset(&mut self, modulus: Prime) {
        (self.modulus, self.garbage, self.deaths) = (modulus, 0, 0);
        self.terms.clear();
        self.sums.clear();
        self.sums.push(Sum::default());
    }

    /// The memory in use, or `u64::MAX` when names are about to run out.
    pub(super) fn bytes(&self) -> u64 {
        if self.sums.len() > 1 << 30 {
            return u64::MAX;
        }
        (size_of_val(&self.sums[..]) + size_of_val(&self.terms[..])) as u64
    }

    /// Starts a generator younger than all others.
    #[inline]
    pub(super) fn create(&mut self, tag: u32) -> Class {
        let generator = self.sums.len() as u32;
        let (start, checked) = (self.terms.len(), self.deaths);
        self.sums.push(Sum { start, len: 1, checked, total: 0, alive: Some(tag) });
        self.terms.push(Term { generator, coefficient: 1 });
        Class::of(generator, false)
    }

    #[inline]
    pub(super) fn negate_if(&self, class: Class, negate: bool) -> Class {
        Class(class.0 ^ u32::from(negate & (class != Class::ZERO) & (self.modulus != Prime::TWO)))
    }

    #[inline]
    pub(super) fn add(&mut self, a: Class, b: Class) -> Class {
        // Which of the plain cases holds cannot be foreseen, so they share one branch.
        let cancels = a == self.negate_if(b, true);
        if cancels | (a == Class::ZERO) | (b == Class::ZERO) {
            std::hint::select_unpredictable(cancels, Class::ZERO, Class(a.0 | b.0))
        } else {
            self.add_sums(a, b)
        }
    }

    fn add_sums(&mut self, a: Class, b: Class) -> Class {
        for (one, other) in [(a, b), (b, a)] {
            self.refresh(one.sum());
            if self.sums[one.sum() as usize].len == 0 {
                return other;
            }
        }
        for class in [a, b] {
            let factor = if class.0 & 1 == 0 { 1 } else { self.modulus.neg(1) };
            self.accumulate(class.sum(), factor);
        }
        let start = self.terms.len();
        self.flush();
        let class = match self.terms[start..] {
            [] => Class::ZERO,
            [Term { generator, coefficient }]
                if coefficient == 1 || coefficient == self.modulus.neg(1) =>
            {
                Class::of(generator, coefficient != 1)
            }
            ref terms => {
                let (len, checked) = (terms.len() as u32, self.deaths);
                self.sums.push(Sum { start, len, checked, total: 0, alive: None });
                return Class::of(self.sums.len() as u32 - 1, false);
            }
        };
        self.terms.truncate(start);
        class
    }

    /// Makes `class` zero by the death of its youngest generator, and gives that one's tag, unless
    /// it is zero already.
    #[inline]
    pub(super) fn kill(&mut self, class: Class) -> Option<u32> {
        self.refresh(class.sum());
        let terms = self.terms_of(class.sum());
        let (youngest, alone) =
            (*terms.iter().max_by_key(|term| term.generator)?, terms.len() == 1);
        if !alone {
            let factor = self.modulus.neg(self.modulus.inverse(youngest.coefficient));
            self.accumulate(class.sum(), factor);
            self.accumulate(youngest.generator, 1);
        }
        self.deaths += 1;
        self.replace(youngest.generator);
        self.sums[youngest.generator as usize].alive.take()
    }

    /// Whether all that a class held has died.
    #[inline]
    pub(super) fn is_zero(&mut self, class: Class) -> bool {
        self.refresh(class.sum());
        self.sums[class.sum() as usize].len == 0
    }

    /// The tags of the living generators that a class holds.
    pub(super) fn tags(&mut self, class: Class) -> impl Iterator<Item = u32> {
        self.refresh(class.sum());
        let terms = self.terms_of(class.sum()).iter();
        terms.filter_map(|term| self.sums[term.generator as usize].alive)
    }

    #[inline]
    fn terms_of(&self, sum: u32) -> &[Term] {
        let Sum { start, len, .. } = self.sums[sum as usize];
        &self.terms[start..start + len as usize]
    }

    #[inline]
    fn is_fresh(&self, sum: u32) -> bool {
        let sum = &self.sums[sum as usize];
        sum.alive.is_some() | (sum.len == 0) | (sum.checked == self.deaths)
    }

    /// Rewrites a sum in living generators, and with it the sums of the dead ones that it holds.
    #[inline]
    fn refresh(&mut self, sum: u32) {
        if self.is_fresh(sum) {
            return;
        }
        self.stale.push(sum);
        while let Some(&sum) = self.stale.last() {
            let (depth, mut any_dead) = (self.stale.len(), false);
            let Sum { start, len, .. } = self.sums[sum as usize];
            let range = if self.is_fresh(sum) { 0..0 } else { start..start + len as usize };
            for at in range.clone() {
                let generator = self.terms[at].generator;
                any_dead |= self.sums[generator as usize].alive.is_none();
                if !self.is_fresh(generator) {
                    self.stale.push(generator);
                }
            }
            if self.stale.len() > depth {
                continue;
            }
            if any_dead {
                for at in range {
                    self.accumulate(self.terms[at].generator, self.terms[at].coefficient);
                }
                self.replace(sum);
            }
            self.sums[sum as usize].checked = self.deaths;
            self.stale.pop();
        }
    }

    #[inline]
    fn accumulate(&mut self, sum: u32, factor: u32) {
        let Sum { start, len, .. } = self.sums[sum as usize];
        for term in &self.terms[start..start + len as usize] {
            let total = &mut self.sums[term.generator as usize].total;
            if *total == 0 {
                self.touched.push(term.generator);
            }
            let product = self.modulus.mul(term.coefficient, factor);
            *total = self.modulus.add(total.saturating_sub(1), product) + 1;
        }
    }

    /// Appends what has accumulated to `terms`.
    #[inline]
    fn flush(&mut self) {
        for generator in self.touched.drain(..) {
            let coefficient = std::mem::take(&mut self.sums[generator as usize].total) - 1;
            if coefficient != 0 {
                self.terms.push(Term { generator, coefficient });
            }
        }
    }

    /// Makes what has accumulated the new terms of a sum.
    fn replace(&mut self, sum: u32) {
        let start = self.terms.len();
        self.flush();
        let sum = &mut self.sums[sum as usize];
        self.garbage += sum.len as usize;
        (sum.start, sum.len, sum.checked) = (start, (self.terms.len() - start) as u32, self.deaths);
        if self.garbage > self.terms.len() / 2 + self.sums.len() + 4096 {
            self.compact();
        }
    }

    fn compact(&mut self) {
        let mut kept = Vec::with_capacity(self.terms.len());
        for sum in &mut self.sums {
            let start = std::mem::replace(&mut sum.start, kept.len());
            kept.extend_from_slice(&self.terms[start..start + sum.len as usize]);
        }
        (self.terms, self.garbage) = (kept, 0);
    }
}
