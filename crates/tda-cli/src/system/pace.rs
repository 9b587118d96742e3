//! The progress line of one piece of work. It gives the time left only once that can be trusted.

use std::time::{Duration, Instant};

use tda_kit::base::Report;

/// The least share of the steps, and the least number of them, from which a pace is taken.
const LEAST_SHARE: f64 = 0.02;
const LEAST_STEPS: u64 = 8;
/// The pace is steady if that of the first half of the time is within this factor of the whole's.
const STEADY: f64 = 1.25;

pub(super) struct Stage {
    pub(super) report: Report,
    /// The steps done at the first report, and at each look since.
    history: Vec<(Instant, u64)>,
}

impl Stage {
    /// Takes in a report, of this stage or of a new one. Threads report a little out of order.
    pub(super) fn update(stage: &mut Option<Self>, report: Report, now: impl FnOnce() -> Instant) {
        let continues = |stage: &&mut Self| {
            let old = stage.report;
            (old.name, old.total) == (report.name, report.total) && old.done / 2 <= report.done
        };
        match stage.as_mut().filter(continues) {
            Some(stage) => stage.report.done = stage.report.done.max(report.done),
            None => *stage = Some(Self { report, history: vec![(now(), report.done)] }),
        }
    }

    /// The line to show, unless the work is done.
    pub(super) fn describe(&mut self, now: Instant) -> Option<String> {
        let Report { name, done, total, is_even, .. } = self.report;
        if done >= total {
            return None;
        }
        self.history.push((now, done));
        let line = match total {
            1 => name.into(),
            _ => format!("{name}: {done} of {}{total}", if is_even { "" } else { "at most " }),
        };
        Some(match self.time_left().filter(|_| is_even) {
            Some(left) => format!("{line}, about {} left in this step", duration(left)),
            None => format!("{line}, {} so far in this step", duration(now - self.history[0].0)),
        })
    }

    fn time_left(&self) -> Option<Duration> {
        let (&(start, first), &(now, done)) = self.history.first().zip(self.history.last())?;
        let halfway = self.history.iter().rfind(|&&(at, _)| 2 * (at - start) <= now - start)?;
        let pace =
            |&(at, steps): &(Instant, u64)| (steps - first) as f64 / (at - start).as_secs_f64();
        let (early, overall, total) = (pace(halfway), pace(&(now, done)), self.report.total);
        let is_enough = done - first >= LEAST_STEPS.max((LEAST_SHARE * total as f64) as u64);
        let is_steady = (1.0 / STEADY..=STEADY).contains(&(early / overall));
        Duration::try_from_secs_f64((total - done) as f64 / overall)
            .ok()
            .filter(|_| is_enough && is_steady)
    }
}

pub(super) fn duration(time: Duration) -> String {
    match time.as_secs_f64().ceil() as u64 {
        s @ ..120 => format!("{s} s"),
        s @ ..7200 => format!("{} min", s / 60),
        s => format!("{} h {} min", s / 3600, s / 60 % 60),
    }
}

#[cfg(test)]
mod tests {
    use std::sync::{Arc, Mutex};

    use tda_kit::base::Progress;

    use super::*;

    /// The line after a second for each number of `steps`, out of 1200.
    fn line(steps: &[usize], is_even: bool) -> String {
        let (stage, start) = (Arc::new(Mutex::new(None)), Instant::now());
        let heard = stage.clone();
        let progress = Progress::of_reports(move |report| {
            Stage::update(&mut heard.lock().unwrap(), report, || start);
            Ok(())
        });
        let task = progress.task("draws", 1200);
        let task = if is_even { task } else { task.uneven() };
        task.advance(0).unwrap();
        let look = |(&steps, second)| {
            task.advance(steps).unwrap();
            stage.lock().unwrap().as_mut()?.describe(start + Duration::from_secs(second))
        };
        steps.iter().zip(1..).filter_map(look).fold(String::new(), |_, line| line)
    }

    #[test]
    fn the_time_left_needs_even_steps_at_a_steady_pace() {
        assert_eq!(line(&[50; 4], true), "draws: 200 of 1200, about 20 s left in this step");
        assert_eq!(line(&[50; 4], false), "draws: 200 of at most 1200, 4 s so far in this step");
        assert_eq!(line(&[1200], true), "");
        for steps in [[90, 70, 30, 10], [10, 30, 70, 90], [1; 4], [0; 4]] {
            assert!(line(&steps, true).ends_with("4 s so far in this step"), "{steps:?}");
        }
    }
}
