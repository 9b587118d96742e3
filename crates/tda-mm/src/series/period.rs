//! The window that suits a series, from its autocorrelation.

use super::{Series, Window};

/// The most rows in a chosen window. More would average out more noise, but cost more.
const MOST_ROWS: usize = 24;
/// The fewest, which leave room for a loop and some noise.
const FEWEST_ROWS: usize = 4;
/// The most pairs of rows that estimate one correlation.
const MOST_PAIRS: usize = 1 << 15;
/// A cycle must fit in the longest run this often.
const CYCLES: usize = 4;
/// The standard errors by which a peak of the autocorrelation must stand above zero.
const ERRORS: f64 = 4.0;

impl Window {
    /// A window that spans one [period](Series::period), in which a cycle is roundest. With no
    /// period, it is as short as a window can usefully be.
    ///
    /// It holds at most 24 rows, unless `lag` is given.
    ///
    /// ```
    /// use tda_mm::{PointCloud, Series, Window};
    ///
    /// let wave = (0..500).map(|t| (f64::from(t) * std::f64::consts::TAU / 40.0).sin());
    /// let values = PointCloud::new(1, wave.collect())?;
    /// let series = Series::new(&values, None, None)?;
    /// assert_eq!(series.period(), Some(40));
    /// assert_eq!(Window::spanning(series.period(), None), Window { width: 20, lag: 2 });
    /// # Ok::<(), tda_mm::Error>(())
    /// ```
    pub fn spanning(period: Option<usize>, lag: Option<usize>) -> Self {
        let period = period.unwrap_or(0);
        let lag = lag.unwrap_or(period.div_ceil(MOST_ROWS)).max(1);
        Self { width: ((period + lag / 2) / lag).max(FEWEST_ROWS), lag }
    }

    /// The period for series that are compared, and so need one window: the upper median of those
    /// that they have. It does not depend on their order, so a permutation test stays exact.
    ///
    /// ```
    /// assert_eq!(tda_mm::Window::usual_period([Some(12), None, Some(10)]), Some(12));
    /// ```
    pub fn usual_period(periods: impl IntoIterator<Item = Option<usize>>) -> Option<usize> {
        let mut periods: Vec<usize> = periods.into_iter().flatten().collect();
        periods.sort_unstable();
        periods.get(periods.len() / 2).copied()
    }
}

impl Series<'_> {
    /// The steps after which the series repeats, if it clearly does so four times or more.
    ///
    /// That is the first peak of the autocorrelation, after it has turned negative, that is at least
    /// 0.6 as high as any later one and four standard errors above zero, refined by the peaks at its next
    /// multiples. Lags grow by 1% at a time, so the cost is at most some tens of millions of differences. See [`Window::spanning`].
    pub fn period(&self) -> Option<usize> {
        let (len, variance) = (self.values.points().len() as f64, self.variance());
        let lags = std::iter::successors(Some(1), |lag| Some(lag + 1 + lag / 100));
        let lags = lags.take_while(|lag| lag * CYCLES <= self.longest_run() + CYCLES);
        let curve: Vec<(usize, f64)> =
            lags.map(|lag| (lag, 1.0 - self.change(lag) / (2.0 * variance))).collect();
        let lobes = curve.chunk_by(|a, b| (a.1 > 0.0) == (b.1 > 0.0));
        let lobes = lobes.filter(|lobe| lobe[0].0 > 1 && lobe[0].1 > 0.0);
        let peaks: Vec<_> =
            lobes.filter_map(|lobe| lobe.iter().max_by(|a, b| a.1.total_cmp(&b.1))).collect();
        let highest = peaks.iter().fold(0.0, |highest, peak| peak.1.max(highest));
        let &&(period, height) = peaks.iter().find(|peak| peak.1 >= 0.6 * highest)?;
        // Bartlett's variance, were the series to forget its past by half of that lag.
        let early = curve.windows(2).take_while(|pair| 2 * pair[0].0 <= period);
        let memory: f64 =
            early.map(|pair| (pair[1].0 - pair[0].0) as f64 * pair[0].1.powi(2)).sum();
        let error = ((1.0 + 2.0 * memory) / len).sqrt().max((MOST_PAIRS as f64).sqrt().recip());
        // Fading pulls each peak early by the same amount, so a later one tells the period better.
        let mut exact = period as f64;
        for cycles in (2..=CYCLES).map(|cycles| cycles as f64) {
            let is_due = |peak: &&&(usize, f64)| (peak.0 as f64 / exact - cycles).abs() < 0.25;
            let inner = &peaks[..peaks.len() - 1];
            let Some(peak) = inner.iter().find(is_due) else { break };
            exact = peak.0 as f64 / cycles;
        }
        (height.atanh() > ERRORS * error).then_some(exact.round() as usize)
    }

    /// The sum of the channels' variances about the mean of each run.
    fn variance(&self) -> f64 {
        let squares = |(run, channel): (&std::ops::Range<usize>, usize)| {
            let values = run.clone().map(|place| self.reading(place)[channel]);
            let mean = values.clone().sum::<f64>() / run.len() as f64;
            values.map(|value| (value - mean).powi(2)).sum::<f64>()
        };
        let parts = self
            .runs
            .iter()
            .flat_map(|run| (0..self.values.dim()).map(move |channel| (run, channel)));
        parts.map(squares).sum::<f64>() / (self.values.points().len() - self.gaps()) as f64
    }

    /// The mean squared change over `lag` steps within a run.
    fn change(&self, lag: usize) -> f64 {
        // Whole stretches are sampled, since single rows at even steps could keep pace with a cycle.
        const STRETCH: usize = 257;
        let every = self.values.points().len().div_ceil(MOST_PAIRS);
        let (mut sum, mut count) = (0.0, 0.0);
        let stretches = self.runs.iter().flat_map(|run| {
            let end = run.end.saturating_sub(lag);
            (run.start..end).step_by(STRETCH).map(move |start| start..end.min(start + STRETCH))
        });
        for place in stretches.step_by(every).flatten() {
            let pairs = self.reading(place).iter().zip(self.reading(place + lag));
            (sum, count) = (sum + pairs.map(|(a, b)| (a - b) * (a - b)).sum::<f64>(), count + 1.0);
        }
        sum / count
    }
}
