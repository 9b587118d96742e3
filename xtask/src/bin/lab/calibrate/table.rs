//! Prints simulated rates with their Monte Carlo errors, and holds them to their targets.

use rayon::prelude::*;
use tda_kit::mm::Seed;
use xtask::Result;

/// What a rate must be.
#[derive(Clone, Copy)]
pub(super) enum Target {
    AtMost(f64),
    AtLeast(f64),
    /// It is only shown, such as the level of a procedure that is known not to hold.
    None,
}

pub(super) struct Table {
    filters: Vec<String>,
    trials: Option<usize>,
    misses: Vec<String>,
}

impl Table {
    pub(super) fn new(args: &[String]) -> Result<Self> {
        let (trials, filters) = match args {
            [flag, trials, filters @ ..] if flag == "--trials" => (Some(trials.parse()?), filters),
            filters => (None, filters),
        };
        println!("| group | case | trials | rate | target |\n|---|---|---|---|---|");
        Ok(Self { filters: filters.to_vec(), trials, misses: Vec::new() })
    }

    /// Whether the filters keep a case. A filter is a part of "group: case".
    pub(super) fn wants(&self, group: &str, case: &str) -> bool {
        let label = format!("{group}: {case}");
        self.filters.is_empty() || self.filters.iter().any(|filter| label.contains(filter))
    }

    /// The number of trials of a case that runs `usual` of them unless told otherwise.
    pub(super) fn trials(&self, usual: usize) -> usize {
        self.trials.unwrap_or(usual)
    }

    /// If the case is wanted, runs `trial` in parallel, each with a seed of its own, and prints how
    /// often it was true.
    pub(super) fn simulate(
        &mut self,
        [group, case]: [&str; 2],
        trials: usize,
        target: Target,
        trial: &(dyn Fn(Seed) -> Result<bool> + Sync),
    ) -> Result {
        if self.wants(group, case) {
            let outcomes = self.outcomes(trials, trial)?;
            self.row([group, case], outcomes, target);
        }
        Ok(())
    }

    /// The results of `trial`, for cases that read several rates off one simulation.
    pub(super) fn outcomes<T: Send>(
        &self,
        trials: usize,
        trial: &(dyn Fn(Seed) -> Result<T> + Sync),
    ) -> Result<Vec<T>> {
        (0..self.trials(trials) as u64).into_par_iter().map(|number| trial(Seed(number))).collect()
    }

    /// Prints the share of `outcomes` that are true.
    pub(super) fn row(
        &mut self,
        [group, case]: [&str; 2],
        outcomes: impl IntoIterator<Item = bool>,
        target: Target,
    ) {
        let count = |(hits, trials), hit| (hits + u32::from(hit), trials + 1);
        let (hits, trials): (u32, u32) = outcomes.into_iter().fold((0, 0), count);
        let rate = f64::from(hits) / f64::from(trials);
        let error = (rate * (1.0 - rate) / f64::from(trials)).sqrt();
        let (is_met, words) = match target {
            Target::AtMost(most) => (rate <= most, format!("≤ {:.0}%", 100.0 * most)),
            Target::AtLeast(least) => (rate >= least, format!("≥ {:.0}%", 100.0 * least)),
            Target::None => (true, String::new()),
        };
        let (rate, error, mark) =
            (100.0 * rate, 100.0 * error, if is_met { "" } else { " MISSED" });
        println!("| {group} | {case} | {trials} | {rate:.1}% ± {error:.1} | {words}{mark} |");
        if !is_met {
            self.misses.push(format!("{group}: {case} is {rate:.1}%, not {words}"));
        }
    }

    pub(super) fn finish(&self) -> Result {
        if self.misses.is_empty() { Ok(()) } else { Err(self.misses.join("\n").into()) }
    }
}
