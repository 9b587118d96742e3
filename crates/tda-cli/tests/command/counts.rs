//! How `tda infer` words and draws its count, in one degree and in several.

use std::f64::consts::TAU;

use crate::folder::{Folder, assert_says, circle, picture, turn};

fn ring() -> Folder {
    Folder::new().with("ring", &circle(40, |_, x, y| format!("{x},{y}")))
}

#[test]
fn several_degrees_keep_all_that_each_one_says() {
    let folder = ring();
    let line = "infer ring --count 10 --degree 0-1";
    let phrases = [
        "The Betti numbers of the data in degrees 0, 1 are 1, 1.",
        "The data have 1 cluster",
        "The data have 1 hole (a loop, degree 1).",
        "The longest bars of a typical subsample of 20 points<",
        "The units are independent draws",
        "<figcaption>Degree 0. ",
        "<figcaption>Degree 1. ",
    ];
    assert_says(&folder.page(line), &phrases);
    let json = folder.ok(&format!("{line} --json"));
    assert_says(&json, &["\"betti\": [1, 1]", "\"holes\": 0", "\"holes\": 1"]);
    assert_says(&folder.ok("infer ring --count 10 --json"), &["\"betti\": [1]"]);
    assert_says(&folder.ok(&format!("{line} --size 5")), &["are at least 1, at least 1."]);
}

#[test]
fn clusters_are_parted_by_gaps_and_have_no_cycles() {
    let rows = circle(40, |at, x, y| format!("{},{y}", x + f64::from(at % 2 * 20)));
    let page = Folder::new().with("a", &rows).page("infer a --count 10 --degree 0");
    assert_says(&page, &["have 2 clusters", "<th>gap</th>", "<figcaption>The points. "]);
}

#[test]
fn a_clear_count_of_none_differs_from_a_doubt_whose_way_out_is_open() {
    let folder = (Folder::new().with_output("many", "sample box --dim 2 --count 200"))
        .with_output("few", "sample box --dim 2 --count 60");
    for (data, words) in [
        ("many", "The data show no holes"),
        ("few", "more of them may settle it"),
        ("few --size 6", "A larger --size"),
    ] {
        assert_says(&folder.prose(&format!("infer {data} --count 10")), &[words]);
    }
}

#[test]
fn a_cycle_across_a_thin_stretch_is_undecided_and_not_also_dismissed() {
    let row = |at| {
        let (sin, cos) = (0.85 * TAU * turn(at)).sin_cos();
        format!("{cos},{sin}\n")
    };
    let text = Folder::new()
        .with("arc", &String::from_iter((0..80).map(row)))
        .prose("infer arc --count 10");
    assert!(text.contains("Undecided: 1 cycle") && !text.contains("Not counted"), "{text}");
}

#[test]
fn a_few_swings_are_not_told_from_noise() {
    // A damped oscillator that noise keeps in motion.
    let (mut last, mut now) = (0.0, 0.0);
    let step = |at: i32| {
        (last, now) = (now, 1.8 * now - 0.94 * last + f64::from(at * at * at).sin());
        format!("{now}\n")
    };
    let text =
        Folder::new().with("a", &String::from_iter((0..100).map(step))).prose("infer a --count 10");
    assert_says(&text, &["noise with the spectrum of this series"]);
}

#[test]
fn each_hole_gets_a_cycle_of_its_own_in_the_chosen_scale() {
    // A circle's loop dies at a radius of √3/2 times its own.
    let deaths = |stretch: f64| {
        let rings = circle(50, |_, x, y| format!("{x},{y}\n{},{}", 9.0 + stretch * x, stretch * y));
        let page =
            Folder::new().with("a", &rings).page("infer a --count 10 --scale radius --threshold 2");
        assert!(page.contains(">level 3<") && !page.contains(">level 4<"));
        let death = |label: &str| label.split(['<', ' ']).nth(2).unwrap().parse::<f64>().unwrap();
        Vec::from_iter(
            picture(&page, "The data")
                .split(">from ")
                .skip(1)
                .map(|label| (death(label) / 0.866).round()),
        )
    };
    assert_eq!([1.0, 2.0].map(deaths), [[1.0, 1.0], [2.0, 1.0]]);
}

#[test]
fn the_pictures_show_subsamples_large_enough_for_the_count() {
    let folder = ring();
    let page = folder.page("infer ring --count 10");
    assert!(page.contains("mean of 10 barcodes") && !page.contains("Where each row is"));
    assert_says(&folder.page("infer ring --count 10 --size 5"), &["mean of 48 barcodes"]);
}

#[test]
fn no_picture_puts_cycles_or_colours_on_the_wrong_rows() {
    let rows = circle(40, |at, x, y| format!("{x},{y},k{}", at % 2));
    let folder = Folder::new().with("a", &format!("x,y,kind\n{rows}"));
    let page = |flags: &str| folder.page(&format!("infer a --count 10 --color-by kind {flags}"));
    assert_says(picture(&page("--geodesic 6"), "The data"), &[">k1<"]);
    assert!(!picture(&page("--densest 0.8"), "The data").contains(">k1<"));
    assert!(!page("--densest 0.8 --geodesic 6").contains(">The data<"));
}

#[test]
fn a_projection_in_a_later_degree_is_owned_up_to() {
    // A loop that shows only in the first components of 30 noisy columns.
    let row = |at: u32| {
        let noise = |column: u32| 1.6 * f64::from((31 * at + column).pow(2)).sin();
        let cell = |column| (TAU * turn(at) + f64::from(column)).cos() + noise(column);
        Vec::from_iter((0..30).map(|column| cell(column).to_string())).join(",") + "\n"
    };
    let folder = Folder::new().with("a", &String::from_iter((0..60).map(row)));
    let page = folder.page("infer a --count 10 --degree 0-1");
    assert_says(&page, &["<li>Degree 1. The directions that were left out", "<li>The units are"]);
}
