//! Numbers that read back exactly, and text that stays text in CSV, JSON, HTML and SVG.

mod csv;
mod json;

use std::fmt;

pub use csv::{Csv, write_points};
pub use json::Json;

/// Prints the shortest decimal that reads back as the same `f64`, with an exponent only for very
/// small and very large values. Infinity is `inf`.
///
/// ```
/// use tda_io::Number;
/// let shown = [2.0, 0.1, 1e-300, f64::INFINITY].map(|x| Number(x).to_string());
/// assert_eq!(shown, ["2", "0.1", "1e-300", "inf"]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Number(pub f64);

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0 == 0.0 || (1e-5..1e16).contains(&self.0.abs()) {
            fmt::Display::fmt(&self.0, f)
        } else {
            fmt::LowerExp::fmt(&self.0, f)
        }
    }
}

/// Makes `text` safe in the content and the quoted attributes of HTML and SVG. Characters that
/// XML forbids become U+FFFD.
///
/// ```
/// assert_eq!(tda_io::escape_markup("a<b & \"c\""), "a&lt;b &amp; &quot;c&quot;");
/// ```
pub fn escape_markup(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            '\'' => escaped.push_str("&#39;"),
            '\t' | '\n' | '\r' => escaped.push(c),
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => escaped.push(char::REPLACEMENT_CHARACTER),
            _ => escaped.push(c),
        }
    }
    escaped
}
