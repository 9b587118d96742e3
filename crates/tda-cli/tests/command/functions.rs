//! Images, meshes, regression, densities and studies.

use crate::folder::{Folder, OCTAHEDRON, member, number, subjects, waves};

#[test]
fn an_image() {
    let folder = Folder::new()
        .with("i.csv", "1,1,1,8,2\n1,6,1,8,2\n1,1,1,8,2\n")
        .with("mask.csv", "1,1,1,1,0\n1,0,1,1,0\n1,1,1,1,0\n");
    let bars = |flags: &str| {
        folder.table(&format!("barcode i.csv --complex cubical {flags}"))[1..].join(" ")
    };
    assert_eq!(bars(""), "0,1,inf 0,2,8 1,1,6");
    assert_eq!(bars("--threshold 6"), "0,1,inf 0,2,inf 1,1,6");
    assert_eq!(bars("--superlevel"), "0,8,-inf 0,6,1");
    assert_eq!(bars("--superlevel --threshold 6"), "0,8,-inf 0,6,-inf");
    assert_eq!(bars("--mask mask.csv"), "0,1,inf 1,1,inf");
    assert_eq!(bars("--periodic 1 --dim 0"), "0,1,inf");
    assert!(bars("--cells").ends_with(",1 1"));
    assert_eq!(
        member(&folder.ok("barcode i.csv --complex cubical --superlevel --json"), "birth"),
        "8.0"
    );
    assert_eq!(bars("--superlevel --threshold 6 --top 1"), "0,8,-inf");
    folder.ok("barcode i.csv --complex cubical --output up");
    folder.ok("barcode i.csv --complex cubical --superlevel --output down");
    folder.fails("distance up down", 1, "superlevel");
}

#[test]
fn a_function_on_a_mesh() {
    let folder = Folder::new().with("m.off", OCTAHEDRON).with("v.txt", "2\n3\n4\n5\n0\n1\n");
    let is_diagram =
        |flags: &str| folder.ok(&format!("plot m.off {flags}")).contains("persistence diagram");
    assert_eq!(["--values v.txt", ""].map(is_diagram), [true, false]);
    let table = folder.table("barcode m.off --values v.txt --dim 2 --cells");
    assert_eq!(table[1..], ["0,0,inf,4,", "0,1,2,5,0", "2,5,inf,3,"]);
    assert_eq!(
        folder.table("barcode m.off --values v.txt --critical"),
        ["index,value,cell", "0,0,4", "0,1,5", "1,2,0", "2,5,3"]
    );
}

#[test]
fn regression_finds_both_valleys_however_the_circle_is_written() {
    let folder = (Folder::new()
        .with("angles.csv", &waves(|angle, value| format!("{angle},{value}"))))
    .with("degrees.csv", &waves(|angle, value| format!("{},{value}", angle.to_degrees())))
    .with("vectors.csv", &waves(|angle, value| format!("{},{},{value}", angle.cos(), angle.sin())))
    .with(
        "wide.csv",
        &waves(|angle, value| format!("{},{},{value}", 4.0 * angle.cos(), 4.0 * angle.sin())),
    );
    let mut bands = Vec::new();
    for input in [
        "angles.csv --lipschitz 2",
        "degrees.csv --period 360 --lipschitz 0.0349",
        "vectors.csv --lipschitz 2",
        "wide.csv --radius 4 --lipschitz 0.5",
    ] {
        let json = folder.ok(&format!("regress {input} --domain circle --dim 0 --json"));
        assert_eq!(json.matches("\"significant\": true").count(), 2, "{input}");
        assert!(
            (number(&json, "sigma") - 0.07).abs() < 0.01
                && (number(&json, "bars.birth") + 1.0).abs() < 0.1
        );
        assert_eq!((member(&json, "bars.dim"), member(&json, "bars.death")), ("0", "inf"));
        bands.push(number(&json, "band"));
    }
    assert!(bands.iter().all(|band| (band / bands[0] - 1.0).abs() < 0.05), "{bands:?}");
    let table = folder.table("regress angles.csv --domain circle --lipschitz 2");
    assert_eq!(table[0], "dim,birth,death,significant,birth_point,death_point");
    let table = folder.table("regress vectors.csv --domain circle --lipschitz 2");
    let points: Vec<_> = table[1..].iter().flat_map(|row| row.split(',').skip(4)).collect();
    assert!(points.iter().any(|point| point.starts_with('-')), "{points:?}");
    assert!(points.iter().flat_map(|p| p.split_whitespace()).all(|x| x.parse::<f64>().is_ok()));
    assert_eq!(
        folder.table("regress angles.csv --domain interval --lipschitz 2 --fitted")[0],
        "x1,value"
    );
    folder.fails("regress vectors.csv --domain interval --lipschitz 2", 1, "one coordinate");
}

#[test]
fn regression_on_an_image_finds_its_peak() {
    let value = |x: i32, y: i32| {
        (10.0 - f64::from(x - 15).hypot(f64::from(y - 15))).max(0.0)
            + 0.1 * f64::from(x * x * 31 + y * y * y).sin()
    };
    let image: String = (0..31)
        .map(|x| (0..31).map(|y| format!("{} ", value(x, y))).collect::<String>() + "\n")
        .collect();
    let table =
        Folder::new().with("i.txt", &image).table("regress i.txt --domain image --lipschitz 1");
    assert_eq!(table.iter().filter(|row| row.starts_with("1,") && row.contains("TRUE")).count(), 1);
}

#[test]
fn the_density_of_a_circle_has_one_loop() {
    let folder = Folder::new().with_output("c.csv", "sample circle --count 600 --outliers 0.05");
    for function in ["--bandwidth 0.3", "--mass 0.1"] {
        let table = folder.table(&format!("density c.csv {function} --resolution 24 --draws 39"));
        assert_eq!(
            table.iter().filter(|row| row.starts_with("1,") && row.contains("TRUE")).count(),
            1,
            "{function}"
        );
    }
}

#[test]
fn a_study_tells_deep_valleys_from_shallow() {
    let folder = Folder::new()
        .with("m.off", OCTAHEDRON)
        .with("a.txt", &subjects(1.0))
        .with("b.txt", &subjects(2.0));
    let p_value = |other: &str| {
        number(
            &folder.ok(&format!("study a.txt {other} --mesh m.off --degree 0 --draws 199 --json")),
            "p_value",
        )
    };
    assert!(
        folder.ok("study a.txt b.txt --mesh m.off --degree 0 --draws 19").contains("The groups:")
    );
    assert!(p_value("b.txt") < 0.05 && p_value("a.txt") > 0.5);
}

#[test]
fn the_ratio_hides_the_short_bars_of_an_image() {
    let folder = Folder::new().with("row.csv", "1,9,2,6,3\n");
    let shown = folder.table("barcode row.csv --complex cubical --ratio 2");
    assert_eq!(shown, ["dim,birth,death", "0,1,inf", "0,2,9"]);
}

#[test]
fn regression_on_a_sphere_takes_points_at_any_radius() {
    let rows = Folder::new().table("sample sphere --dim 2 --count 200");
    let fitted = |radius: f64| {
        let row = |row: &String| {
            let point = Vec::from_iter(row.split(',').map(|x| x.parse::<f64>().unwrap()));
            String::from_iter(point.iter().map(|x| format!("{},", radius * x)))
                + &format!("{}\n", point[2])
        };
        let folder = Folder::new().with("a.csv", &String::from_iter(rows[1..].iter().map(row)));
        let flags = format!("--radius {radius} --lipschitz {}", 1.0 / radius);
        number(&folder.ok(&format!("regress a.csv --domain sphere {flags} --json")), "bars.birth")
    };
    // The height is lowest, at -1, at the south pole.
    assert!(fitted(1.0) == fitted(4.0) && (fitted(4.0) + 1.0).abs() < 0.2);
}

#[test]
fn degrees_are_not_taken_for_radians() {
    let rows = waves(|angle, value| format!("{},{value}", angle.to_degrees()));
    let folder = Folder::new().with("degrees.csv", &rows);
    folder.fails("regress degrees.csv --domain circle --lipschitz 0.04", 1, "--period 360");
    folder.ok("regress degrees.csv --domain circle --lipschitz 0.04 --period 360");
    let line = "regress degrees.csv --domain circle --lipschitz 0.04 --period 360 --radius 2";
    folder.fails(line, 2, "--radius does not apply");
}
