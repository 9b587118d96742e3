//! The times of the rows of a series.

use crate::Labels;

/// Whether the rows of a table are a series, and so where their [times](crate::Input::times) are.
///
/// Unless a column is named, it is the first that counts the rows, or holds dates or times of day.
/// Without one, the rows are counted before any is dropped.
///
/// ```
/// use tda_io::{ReadOptions, Time, read};
///
/// let options = ReadOptions { time: Time::Any, ..ReadOptions::default() };
/// let table = "day,flow\n2024-02-28,1.5\n2024-02-29,2.5\n2024-03-02,0.5\n";
/// let times = read(table.as_bytes(), "", &options)?.times.expect("it is a series");
/// assert_eq!([times[1] - times[0], times[2] - times[1]], [86400.0, 172800.0]);
/// # Ok::<(), tda_io::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Time {
    /// They are no series.
    #[default]
    Ignored,
    /// They are a series if they hold one number each beside their time.
    OfOneChannel,
    /// They are a series.
    Any,
    /// They are a series, with its times in the column of this name or number.
    Column(String),
}

/// Each value's change since the last of its set, where neither is NaN. No `sets` means just one.
pub(crate) fn steps(
    values: impl Iterator<Item = f64> + Clone,
    sets: &[u32],
    count: usize,
) -> impl Iterator<Item = f64> + Clone {
    let step = move |last: &mut Vec<f64>, (row, value)| {
        let set = sets.get(row).map_or(0, |&set: &u32| set as usize);
        Some(value - std::mem::replace(&mut last[set], value))
    };
    values.enumerate().scan(vec![f64::NAN; count], step).filter(|step| !step.is_nan())
}

/// Whether all steps go one way, and most are about the same.
pub(crate) fn is_steady(mut steps: impl Iterator<Item = f64>) -> bool {
    let mut first: Vec<f64> = steps.by_ref().take(1000).collect();
    first.sort_by(f64::total_cmp);
    let Some(&usual) = first.get(first.len() / 2) else { return false };
    2 * first.iter().filter(|&step| (step / usual - 1.0).abs() < 0.1).count() > first.len()
        && first.into_iter().chain(steps).all(|step| step * usual > 0.0)
}

/// Numbers as they are, and dates in seconds. A missing time is NaN.
pub(crate) fn times(labels: &Labels) -> Option<Vec<f64>> {
    let read = |meaning: &dyn Fn(&str) -> Option<f64>| {
        labels.map(|text| if text.is_empty() { Some(f64::NAN) } else { meaning(text) })
    };
    // Of the two readings of 01/02/2024, the wrong one makes the dates jump.
    let travel = |times: &Vec<f64>| steps(times.iter().copied(), &[], 1).map(f64::abs).sum::<f64>();
    read(&|text| crate::cell::Cell { text, quoted: false }.number()).or_else(|| {
        let readings = [true, false].map(|day_first| read(&|text| seconds(text, day_first)));
        readings.into_iter().flatten().min_by(|a, b| travel(a).total_cmp(&travel(b)))
    })
}

pub(crate) fn is_date(text: &str) -> bool {
    seconds(text, true).or_else(|| seconds(text, false)).is_some()
}

/// A date, a time of day, or the one and then the other. A time zone is passed over.
fn seconds(text: &str, day_first: bool) -> Option<f64> {
    let (date, clock) = match text.find(':') {
        Some(colon) => {
            text.split_at(text[..colon].trim_end_matches(|c: char| c.is_ascii_digit()).len())
        }
        None => (text, "0"),
    };
    let end = clock.find(|c: char| !c.is_ascii_digit() && !":.".contains(c)).unwrap_or(clock.len());
    let parts = clock[..end].split(':').map(|part| part.parse::<f64>().ok());
    let mut parts: Vec<f64> = parts.collect::<Option<_>>()?;
    match clock[end..].trim().to_ascii_lowercase().as_str() {
        "am" => parts[0] %= 12.0,
        "pm" => parts[0] = parts[0] % 12.0 + 12.0,
        _ => {}
    }
    let of_day: f64 = parts.iter().zip([3600.0, 60.0, 1.0]).map(|(part, unit)| part * unit).sum();
    let date = date.trim_end_matches(['T', ' ']);
    if date.is_empty() {
        return text.contains(':').then_some(of_day);
    }
    Some(86400.0 * days(date, day_first)? as f64 + of_day)
}

/// Days in the Gregorian calendar since some fixed one.
fn days(date: &str, day_first: bool) -> Option<i64> {
    const MONTHS: &str = "jan feb mar apr may jun jul aug sep oct nov dec";
    let month_named = |word: &str| {
        let is_meant =
            |month: &str| word.get(..3).is_some_and(|start| month.eq_ignore_ascii_case(start));
        MONTHS.split(' ').position(is_meant).map(|at| at as u16 + 1)
    };
    let words: Vec<&str> =
        date.split(['-', '/', '.', ' ', ',']).filter(|word| !word.is_empty()).collect();
    let (year, month, day) = match words[..] {
        [month, year] if month_named(month).is_some() => (year, month, "1"),
        [year, month] if year.len() == 4 && !date.contains(['.', ',']) => (year, month, "1"),
        [year, month, day] if year.len() == 4 && month_named(year).is_none() => (year, month, day),
        [day, month, year] if month_named(month).is_some() => (year, month, day),
        [day, month, year] if day_first && month_named(day).is_none() => (year, month, day),
        [month, day, year] => (year, month, day),
        _ => return None,
    };
    let month =
        month.parse().ok().or_else(|| month_named(month)).filter(|m| (1..=12).contains(m))?;
    let day = day.parse::<u16>().ok().filter(|day| (1..=31).contains(day))?;
    // Years start in March, so that a leap day is their last.
    let year = i64::from(year.parse::<u16>().ok()?) + 400 - i64::from(month < 3);
    let before = (153 * ((i64::from(month) + 9) % 12) + 2) / 5;
    Some(365 * year + year / 4 - year / 100 + year / 400 + before + i64::from(day))
}
