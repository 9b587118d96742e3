//! The paths against their definitions, and the path count against enumeration.

mod law;
mod paths;

#[track_caller]
fn assert_close(found: f64, expected: f64, relative: f64) {
    assert!((found - expected).abs() <= relative * expected, "{found:e} is not {expected:e}");
}
