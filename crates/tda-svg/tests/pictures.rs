//! The pictures: where marks land, how large files grow, and what awkward data do.

use proptest::prelude::*;
use tda_barcode::Barcode;
use tda_mm::PointCloud;
use tda_svg::{self as svg, Coloring, Curve, IntervalRow, Outline, PlotOptions, Quantity, Series};

const BLUE: &str = "#0072b2";
/// The ends of the scale of colour for numbers.
const DARKEST: &str = "#38185f";
const LIGHTEST: &str = "#edd643";

/// Every picture of the same pairs of numbers, with `name` wherever text can go.
fn gallery(pairs: &[(f64, f64)], name: &str, size: (u32, u32)) -> Vec<String> {
    let options = &PlotOptions {
        title: name.into(),
        x_label: name.into(),
        y_label: name.into(),
        width: size.0,
        height: size.1,
    };
    let bars = pairs.iter().copied().filter(|(birth, death)| birth < death);
    let barcodes = &[Barcode::from_pairs(0, bars).unwrap(), Barcode::new(1, Vec::new())];
    let mut sorted = pairs.to_vec();
    sorted.sort_by(|a, b| a.0.total_cmp(&b.0));
    let curve = &[Curve { label: name.into(), points: sorted, band: pairs.to_vec(), steps: true }];
    let series =
        &[Series { label: name.into(), values: pairs.iter().map(|pair| pair.0).collect() }];
    let first = pairs.first().map(|pair| pair.1);
    let marks = &[(name, first.unwrap_or(0.0))];
    let row =
        |&(low, high): &(f64, f64)| IntervalRow { label: name.into(), estimate: low, low, high };
    let rows = pairs
        .iter()
        .filter(|(a, b)| a.abs() < 1e100 && b.abs() < 1e100)
        .map(|&(a, b)| [a, b, a + b]);
    let cloud = PointCloud::from_rows(rows).or_else(|_| PointCloud::new(3, Vec::new())).unwrap();
    let (values, axes) = (&series[0].values, [Quantity::Angle, Quantity::Number]);
    let classes =
        Coloring::Classes(vec![name.into(); 2], (0..pairs.len()).map(|i| i % 3).collect());
    let few = Series { label: name.into(), values: values.iter().copied().take(24).collect() };
    vec![
        svg::scatter(pairs, axes, &Coloring::Numbers(name.into(), values.clone()), options),
        svg::scatter(pairs, axes, &classes, options),
        svg::colored_cloud(&cloud, &Coloring::Angles(name.into(), values.clone()), &[], options),
        svg::dots(series, options),
        svg::sector_bands(&[few], options),
        svg::barcode(barcodes, options),
        svg::diagram(barcodes, first, options),
        svg::density(barcodes, options),
        svg::curves(curve, options),
        svg::lattice_paths(curve, options),
        svg::histogram(series, marks, options),
        svg::distribution_functions(series, marks, options),
        svg::intervals(&pairs.iter().take(9).map(row).collect::<Vec<_>>(), marks, options),
        svg::cloud(
            &cloud,
            &[Outline { label: name.into(), edges: vec![(0, 1), (1, 2), (2, 0)] }],
            options,
        ),
    ]
}

fn attribute<'a>(element: &'a str, name: &str) -> &'a str {
    element.split(&format!(" {name}=\"")).nth(1).unwrap().split('"').next().unwrap()
}

/// The numbers in the first path of this colour that lies below the legend.
fn path(picture: &str, color: &str) -> Vec<f64> {
    let element = picture
        .lines()
        .skip_while(|line| !line.contains("#e6e6e6"))
        .find(|line| line.contains(color));
    let numbers = attribute(element.unwrap(), "d").replace("h0", "");
    numbers.split(['M', ' ']).filter_map(|number| number.parse().ok()).collect()
}

/// Where the tick with this label lies along the axis `x` or `y`.
fn tick(picture: &str, axis: &str, label: &str) -> f64 {
    let (anchor, baseline) = if axis == "x" { ("middle", 0.0) } else { ("end", 4.0) };
    let element =
        picture.lines().find(|line| line.ends_with(&format!("\"{anchor}\">{label}</text>")));
    attribute(element.unwrap(), axis).parse::<f64>().unwrap() - baseline
}

#[track_caller]
fn assert_near(found: &[f64], expected: &[f64]) {
    let near = found.len() == expected.len()
        && found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 0.2);
    assert!(near, "{found:?} is not {expected:?}");
}

#[test]
fn marks_lie_at_their_ticks() {
    let options = &PlotOptions::default();
    let barcodes = &[Barcode::from_pairs(0, [(2.0, 8.0)]).unwrap()];
    let picture = &svg::barcode(barcodes, options);
    let bar = path(picture, BLUE);
    assert_near(&[bar[0], bar[2]], &[tick(picture, "x", "2"), tick(picture, "x", "8")]);

    let picture = &svg::diagram(barcodes, None, options);
    assert_near(&path(picture, BLUE), &[tick(picture, "x", "2"), tick(picture, "y", "8")]);
    assert!(tick(picture, "y", "8") < tick(picture, "y", "2"));

    let series = &[Series { label: String::new(), values: vec![1.0, 1.0, 1.0, 1.0, 2.0] }];
    let picture = &svg::histogram(series, &[], options);
    let heights: Vec<f64> = path(picture, BLUE).into_iter().skip(1).step_by(2).collect();
    assert_near(&heights, &["0", "0.8", "0.8", "0.2", "0.2", "0"].map(|y| tick(picture, "y", y)));

    let picture = &svg::distribution_functions(series, &[], options);
    let [low, high] = ["1.0", "2.0"].map(|x| tick(picture, "x", x));
    let [none, most, all] = ["0", "0.8", "1.0"].map(|y| tick(picture, "y", y));
    assert_near(&path(picture, BLUE)[2..10], &[low, none, low, most, high, most, high, all]);
}

#[test]
fn infinite_bars_are_marked_and_counted() {
    let pairs = [(0.0, f64::INFINITY), (0.0, f64::INFINITY), (0.0, f64::INFINITY)];
    let barcodes = &[Barcode::from_pairs(0, pairs).unwrap().with_threshold(0.75)];
    let picture = &svg::diagram(barcodes, None, &PlotOptions::default());
    assert_near(&path(picture, BLUE), &[tick(picture, "x", "0"), tick(picture, "y", "∞")]);
    assert!(picture.contains("×3") && picture.contains("alive at the threshold 0.75"));
}

#[test]
fn a_tilted_circle_is_drawn_round() {
    let angles = (0..40).map(|step| f64::from(step) * std::f64::consts::TAU / 40.0);
    let cloud = PointCloud::from_rows(angles.map(|t| [7.0, 0.6 * t.cos(), t.sin(), 0.8 * t.cos()]))
        .unwrap();
    let dots = path(&svg::cloud(&cloud, &[], &PlotOptions::default()), "#888");
    let diameter =
        |i: usize| (dots[2 * i] - dots[2 * i + 40]).hypot(dots[2 * i + 1] - dots[2 * i + 41]);
    assert!(diameter(0) > 300.0);
    assert_near(&(0..20).map(diameter).collect::<Vec<_>>(), &[diameter(0); 20]);
}

#[test]
fn a_hundred_thousand_bars_stay_small() {
    let scattered = |i: u32, step: f64| (f64::from(i) * step).fract();
    let pairs: Vec<_> =
        (0..100_000).map(|i| (scattered(i, 0.754_877_666), scattered(i, 0.569_840_291))).collect();
    let ordered: Vec<_> = pairs.iter().map(|&(a, b)| (a.min(b), a.max(b))).collect();
    for picture in gallery(&ordered, "", (640, 420)) {
        assert!(picture.len() < 200_000, "{} bytes: {}", picture.len(), &picture[..200]);
    }
}

fn awkward() -> impl Strategy<Value = f64> {
    let special = [
        0.0,
        1.0,
        1.0 + 1e-15,
        1.0 + 1e-11,
        1e17,
        5e-324,
        1e-280,
        f64::MAX,
        f64::MIN,
        f64::INFINITY,
        f64::NEG_INFINITY,
        f64::NAN,
    ];
    prop_oneof![prop::sample::select(special.to_vec()), -2.0..2.0]
}

proptest! {
    #[test]
    fn any_data_and_any_text_give_a_sound_picture(
        pairs in prop::collection::vec((awkward(), awkward()), 0..5),
        size in (0..900_u32, 0..600_u32),
    ) {
        for picture in gallery(&pairs, "=\"><b>&'\0", size) {
            let extent = ["width", "height"].map(|side| attribute(&picture, side).parse::<f64>().unwrap());
            for element in picture.lines() {
                let tags = if element.starts_with("<text ") { 2 } else { 1 };
                prop_assert!(element.matches('<').count() == tags && !element.contains("&'") && !element.contains('\0'));
                prop_assert!(!element.contains("NaN") && !element.contains("inf"), "{}", element);
                if tags == 2 {
                    let at = ["x", "y"].map(|axis| attribute(element, axis).parse::<f64>().unwrap());
                    prop_assert!((0..2).all(|axis| (0.0..=extent[axis]).contains(&at[axis])), "{}", element);
                }
            }
        }
    }
}

#[test]
fn a_long_name_leaves_room_for_its_row() {
    let series = &[Series { label: "W".repeat(200), values: vec![0.0, 1.0] }];
    let picture = &svg::dots(series, &PlotOptions { width: 240, ..Default::default() });
    assert!(tick(picture, "x", "1") - tick(picture, "x", "0") > 80.0);
}

#[test]
fn a_later_class_does_not_bury_an_earlier_one_on_the_same_spots() {
    let points = Vec::from_iter((0..40).map(|at| (f64::from(at % 20), 0.0)));
    let classes = Coloring::Classes(vec!["a".into(), "b".into()], [[0; 20], [1; 20]].concat());
    let picture = &svg::scatter(&points, [Quantity::Number; 2], &classes, &PlotOptions::default());
    assert!((5..=15).contains(&(path(picture, BLUE).len() / 2)));
}

#[test]
fn the_fullest_cell_of_a_density_has_the_darkest_shade() {
    let barcodes = vec![Barcode::from_pairs(1, [(2.0, 8.0)]).unwrap(); 3];
    let picture = &svg::density(&barcodes, &PlotOptions::default());
    // One path is the cell, and the other is the top of the scale beside it.
    let count = |shade| picture.matches(shade).count();
    assert_eq!(["#0f5087", "#06305c"].map(count), [1, 2]);
}

#[test]
fn the_darkest_shade_is_labelled_with_the_fullest_cell() {
    let pile = Barcode::from_pairs(1, [(0.1, 0.2); 37]).unwrap();
    assert!(svg::density(&[pile.clone(), pile], &PlotOptions::default()).contains(">37<"));
}

fn series(label: &str, values: &[f64]) -> Series {
    Series { label: label.into(), values: values.into() }
}

/// The left, top, right and bottom of each rectangle that is filled with this colour.
fn rectangles(picture: &str, color: &str) -> Vec<[f64; 4]> {
    let paths = picture.lines().filter(|line| line.starts_with(&format!("<path fill=\"{color}")));
    let sides = |outline: &str| {
        let mut numbers = outline.split([' ', 'H', 'V']).map(|number| number.parse().unwrap());
        [(); 4].map(|()| numbers.next().unwrap())
    };
    paths.flat_map(|path| attribute(path, "d").split('M').skip(1)).map(sides).collect()
}

#[test]
fn dots_lie_apart_in_their_row_with_a_line_at_their_mean() {
    let rows = [series("a", &[2.0, 2.0, 2.0, 2.0, 2.0, 8.0]), series("b", &[5.0])];
    let picture = &svg::dots(&rows, &PlotOptions::default());
    let (middle, height) =
        (tick(picture, "y", "a"), tick(picture, "y", "b") - tick(picture, "y", "a"));
    let dots = path(picture, BLUE);
    let across = Vec::from_iter(dots.iter().copied().step_by(2));
    assert_near(&across, &["2", "2", "2", "2", "2", "8"].map(|x| tick(picture, "x", x)));
    assert!(dots.chunks(2).all(|dot| (dot[1] - middle).abs() < 0.4 * height), "{dots:?}");
    let line = path(picture, "stroke-width=\"1.8\"");
    assert_near(&[line[0], line[1].midpoint(line[3])], &[tick(picture, "x", "3"), middle]);
    assert!(line[1] - line[3] > height / 2.0);
}

#[test]
fn a_band_has_a_cell_for_each_sector_with_a_value() {
    let rows = [series("a", &[1.0, f64::NAN, 5.0, 3.0]), series("b", &[])];
    let picture = &svg::sector_bands(&rows, &PlotOptions::default());
    let (middle, height) =
        (tick(picture, "y", "a"), tick(picture, "y", "b") - tick(picture, "y", "a"));
    for (color, ends) in [(DARKEST, ["0", "π/2"]), (LIGHTEST, ["π", "3π/2"])] {
        let [left, right] = ends.map(|end| tick(picture, "x", end));
        let [cell, _key] = rectangles(picture, color)[..] else { panic!("{picture}") };
        let expected = [left, middle - height / 2.0, right, middle + height / 2.0];
        assert!(cell.iter().zip(expected).all(|(a, b)| (a - b).abs() < 0.7), "{cell:?}");
    }
}

#[test]
fn the_rows_of_a_picture_are_neither_crowded_nor_stretched() {
    for count in [2, 60] {
        let rows = Vec::from_iter((0..count).map(|row| series(&format!("r{row}"), &[1.0])));
        let picture = &svg::sector_bands(&rows, &PlotOptions::default());
        let height = tick(picture, "y", "r1") - tick(picture, "y", "r0");
        assert!((13.0..60.0).contains(&height), "{count}: {height}");
    }
}

#[test]
fn the_key_of_a_scale_has_each_colour_beside_its_values() {
    let draw = |name: &str| {
        let coloring = Coloring::Numbers(name.into(), vec![100.0, 180.0]);
        svg::scatter(
            &[(0.0, 0.0), (1.0, 1.0)],
            [Quantity::Number; 2],
            &coloring,
            &PlotOptions::default(),
        )
    };
    let picture = &draw("depth");
    let label = |text: &str| {
        let element = picture.lines().find(|line| line.ends_with(&format!(">{text}</text>")));
        ["x", "y"].map(|axis| attribute(element.unwrap(), axis).parse::<f64>().unwrap())
    };
    let [left, top, right, bottom] = rectangles(picture, DARKEST)[0];
    let heights = ["100", "140", "180"].map(|text| label(text)[1] - 4.0);
    assert_near(&heights, &[bottom, top.midpoint(bottom), top]);
    assert_near(&[rectangles(picture, LIGHTEST)[0][3]], &[top + (bottom - top) / 16.0]);
    assert!(left < right && right < label("140")[0] && label("140")[0] < label("depth")[0]);
    assert!(rectangles(&draw(""), DARKEST).is_empty());
}

#[test]
fn a_point_of_no_named_class_is_pale() {
    let classes = Coloring::Classes(vec!["a".into()], vec![1]);
    let picture = svg::scatter(&[(0.0, 0.0)], [Quantity::Number; 2], &classes, &Default::default());
    assert!(picture.contains("#c8c8c8"));
}
