//! `tda angle`, and the pictures that angles and columns colour.

use std::f64::consts::TAU;

use crate::folder::{Folder, RECTANGLE, assert_says, circle, member, picture, turn};

/// A ring that stands upright beside a wide column of noise, with its half and its true angle.
fn ring() -> Folder {
    let row = |at: u32| {
        let ((sin, cos), noise) = ((TAU * turn(at)).sin_cos(), 0.2 * (f64::from(at * at)).sin());
        format!("{noise},{cos},{sin},{},{}\n", if sin < 0.0 { "<late>" } else { "early" }, turn(at))
    };
    let rows: String = (0..200).map(row).collect();
    Folder::new().with("ring.csv", &format!("noise,<cos>,sin,half,truth\n{rows}"))
}

#[test]
fn every_row_gets_an_angle_round_the_loop_that_is_counted() {
    for flags in ["", "--bar 1", "--bar 1 --landmarks 50"] {
        let table = ring().table(&format!("angle ring.csv --columns 1-3 {flags}"));
        assert_eq!((table.len(), &table[0][..]), (201, "row,angle_1,spread_1,off_loop_1"));
        let rows: Vec<Vec<_>> = table[1..].iter().map(|row| row.split(',').collect()).collect();
        let fits = |sign: f64| {
            (0..).zip(&rows).all(|(at, row)| {
                let [angle, spread] = [1, 2].map(|cell| row[cell].parse::<f64>().unwrap());
                let is_near = (angle - sign * TAU * turn(at)).cos() > 0.98;
                is_near && spread < 0.1 && (row[0], row[3]) == (&at.to_string(), "FALSE")
            })
        };
        assert!(fits(1.0) || fits(-1.0), "{flags}");
    }
}

#[test]
fn noise_gets_an_angle_only_if_its_bar_is_named() {
    let folder = Folder::new().with_output("box.csv", "sample box --dim 2 --count 200");
    assert_eq!(folder.table("angle box.csv --report r.html")[..2], ["row", "0"]);
    assert!(folder.read("r.html").contains(">The data<"));
    assert!(String::from_utf8(folder.run("angle box.csv").stderr).unwrap().contains("--bar 1"));
    assert!(folder.table("angle box.csv --bar 2,1")[0].starts_with("row,angle_1,angle_2,spread_1"));
    folder.fails("angle box.csv --bar 999", 1, "no bar of that rank");
    folder.fails("angle box.csv --landmarks 50", 2, "--landmarks does not apply");
    folder.fails("plot box.csv --kind angle", 1, "no loop 1");
}

#[test]
fn the_report_names_the_columns_that_go_round() {
    let folder = ring();
    folder.ok("angle ring.csv --columns 1-3 --color-by half --report r.html");
    let page = folder.read("r.html");
    let place = |name: &str| page.find(&format!("<td>{name}</td>")).unwrap();
    assert!(place("&lt;cos&gt;").max(place("sin")) < place("noise"));
    assert!(page.contains("&lt;late&gt;") && !page.contains("<late>") && !page.contains("NaN"));
    assert_says(
        &page,
        &["so they have no p-value", "no start or direction", "leaves out the noise"],
    );
    assert!(!page.contains("row by row"));
    folder.fails("plot ring.csv --columns 1-3 --kind angle --band 1", 2, "--band does not apply");
}

#[test]
fn each_picture_of_a_page_can_be_saved_alone() {
    let folder = ring();
    folder.ok("angle ring.csv --columns 1-3 --report r.html");
    let page = folder.read("r.html");
    let figures: Vec<_> = page.split("<figure>\n").skip(1).collect();
    assert!(figures.len() >= 2);
    for figure in figures {
        let address = figure.split_once("charset=utf-8,").unwrap().1.split('"').next().unwrap();
        let mut parts = address.split('%');
        let mut bytes = Vec::from(parts.next().unwrap());
        for part in parts {
            bytes.push(u8::from_str_radix(&part[..2], 16).unwrap());
            bytes.extend(part[2..].bytes());
        }
        assert!(bytes.ends_with(b"</svg>\n") && figure.as_bytes().starts_with(&bytes));
    }
}

#[test]
fn a_plot_takes_its_colours_from_the_angle_or_a_column() {
    let folder = ring();
    let colors = |flags: &str| {
        let picture = folder.ok(&format!("plot ring.csv {flags}"));
        (picture.matches("stroke-linecap=\"round\"").count(), picture)
    };
    assert_eq!(colors("--columns 1-3").0, 1);
    for (flags, count, name) in [
        ("--columns 1-3 --kind angle", 24, ">angle round the loop<"),
        ("--color-by truth", 16, ">truth<"),
        ("--color-by truth --kind angle --bar 1", 16, ">truth<"),
        ("--columns noise,sin --color-by sin", 16, ">sin<"),
        // One class has discs, in the picture and in the legend.
        ("--columns 1-3 --color-by half", 2, ">early<"),
    ] {
        let (found, picture) = colors(flags);
        assert!(found == count && picture.contains(name), "{flags}: {found}");
    }
    folder.fails("plot ring.csv --color-by nothing", 1, "nothing");
}

#[test]
fn a_dye_of_many_classes_gets_bands_and_each_plane_once() {
    // Two rings, side by side or at right angles.
    let row = |at: u32| {
        let ((sin, cos), ring) = ((TAU * turn(at)).sin_cos(), f64::from(at % 2));
        format!("{},{sin},{},{},k{}\n", cos + 4.0 * ring, sin * ring, sin * (1.0 - ring), at % 5)
    };
    let rows: String = (0..40).map(row).collect();
    let folder = Folder::new().with("rings.csv", &format!("x,flat,y,z,kind\n{rows}"));
    for (columns, planes) in [("x,flat", 1), ("x,y,z", 2)] {
        let flags = "--bar 1,2 --color-by kind --report r.html";
        folder.ok(&format!("angle rings.csv --columns {columns} {flags}"));
        let page = folder.read("r.html");
        assert_eq!(page.matches("The same plane, coloured by kind").count(), planes, "{columns}");
        assert_eq!(page.matches("text-anchor=\"end\">k4<").count(), 2, "{columns}");
        assert_eq!(page.contains("The columns round"), planes == 2, "{columns}");
        // The lightest colour is in the key, and at the fullest sectors.
        assert_eq!(picture(&page, "kind round loop 1").matches("#edd643").count(), 2);
    }
}

#[test]
fn rows_off_a_loop_are_in_neither_its_histogram_nor_a_picture_of_both_angles() {
    let large = circle(60, |at, x, y| format!("{x},{y},k{}", at % 2));
    let small = circle(5, |_, x, y| format!("{},{},k0", 4.0 + x / 2.0, y / 2.0));
    let folder = Folder::new().with("two.csv", &format!("x,y,kind\n{large}{small}"));
    folder.ok("angle two.csv --bar 1,2 --color-by kind --report r.html");
    let page = folder.read("r.html");
    assert!(page.contains(">share of its rows<") && !page.contains("not finite)<"));
    assert!(!page.contains("Both angles"));
    // The loops have 60 and 5 of the 65 rows.
    let cells = |row: &str| {
        Vec::from_iter(
            row.split("<td>").skip(1).map(|cell| cell.split('<').next().unwrap().to_string()),
        )
    };
    let table = page.split_once("The loops that have an angle").unwrap().1;
    let rows = Vec::from_iter(table.split("<tr>").skip(2).take(2).map(cells));
    assert_eq!([&rows[0][0], &rows[0][3], &rows[1][0], &rows[1][3]], ["1", "92.3%", "2", "7.7%"]);
    let rows = folder.table("angle two.csv --bar 1,2 --columns x,y");
    let spread = |row: &String| row.split(',').nth(3).unwrap().parse::<f64>().unwrap().to_degrees();
    let mut spreads = Vec::from_iter(rows[1..=60].iter().map(spread));
    spreads.sort_by(f64::total_cmp);
    let shown: f64 = cells(table)[4].strip_suffix('°').unwrap().parse().unwrap();
    assert!((0.99 * spreads[29]..1.01 * spreads[30]).contains(&shown), "{shown}");
}

#[test]
fn a_loop_is_drawn_on_the_columns_only_if_they_are_as_given() {
    let is_on_columns = |width: f64| {
        let folder =
            Folder::new().with("a.csv", &circle(40, |_, x, y| format!("{},{y}", width * x)));
        !folder.ok("plot a.csv --kind angle").contains("plane, axis 1")
    };
    assert_eq!([1.0, 100.0].map(is_on_columns), [true, false]);
}

#[test]
fn a_report_of_the_count_has_the_planes_of_loops_only_for_rips() {
    let rows = circle(40, |at, x, y| format!("{},{x},{y}", 0.2 * f64::from(at * at).sin()));
    let folder = Folder::new().with("a.csv", &rows);
    assert!(!folder.page("infer a.csv --count 10 --densest 0.9").contains("Where each row is"));
    let has_plane = |complex: &str| {
        folder.ok(&format!("infer a.csv --count 10 --complex {complex} --report r.html"));
        let page = folder.read("r.html");
        assert!(page.contains("have 1 hole") && page.contains(">The data<"), "{complex}");
        page.contains("Where each row is on the loop")
    };
    assert_eq!(["rips", "cech"].map(has_plane), [true, false]);
}

#[test]
fn the_loop_of_a_projective_plane_is_said_to_have_no_angle() {
    // The faces of its six-vertex triangulation, as sets of bits, are near if one holds the other.
    let triangles = [7_u8, 13, 25, 49, 35, 22, 44, 26, 52, 42];
    let faces = Vec::from_iter((1..64).filter(|face| triangles.iter().any(|t| t & face == *face)));
    let distance = |a: u8, b: u8| match a & b {
        _ if a == b => "0 ",
        common if common == a || common == b => "1 ",
        _ => "9 ",
    };
    let row = |&a: &u8| String::from_iter(faces.iter().map(|&b| distance(a, b))) + "\n";
    let folder = Folder::new().with("plane.txt", &String::from_iter(faces.iter().map(row)));
    let notes = String::from_utf8(folder.run("angle plane.txt --bar 1").stderr).unwrap();
    assert!(notes.contains("no angle goes round 1 of them"), "{notes}");
}

#[test]
fn a_loop_too_small_to_subsample_has_a_bar_in_the_chosen_scale_and_no_spread() {
    let folder = Folder::new().with("r.csv", RECTANGLE);
    let line = "angle r.csv --bar 1 --scale radius";
    assert_says(&folder.ok(line), &["# birth_1: 2\n# death_1: 2.5\n", "\n0,0,,FALSE\n"]);
    assert_eq!(member(&folder.ok(&format!("{line} --json")), "rows.spread_1"), "null");
    assert_says(
        &folder.page(line).replace('\n', ""),
        &["<td>2.00</td><td>2.50</td><td>100%</td><td></td>"],
    );
}

#[test]
fn a_recording_shows_its_angle_row_by_row_and_a_torus_both_of_its_angles() {
    let place = |step: u32, steps: u32| {
        let (sin, cos) = (TAU * f64::from(step) / f64::from(steps)).sin_cos();
        format!("{cos},{sin}")
    };
    let folder = Folder::new()
        .with("walk.csv", &String::from_iter((0..20).map(|at| place(at, 20) + "\n")))
        .with(
            "torus.csv",
            &String::from_iter(
                (0..36).map(|at| format!("{},{}\n", place(at, 6), place(at / 6, 6))),
            ),
        );
    assert_says(&folder.page("angle walk.csv --bar 1"), &["The angle of the first 20 rows"]);
    assert_says(&folder.page("angle torus.csv --bar 1,2"), &[">Both angles<"]);
}

#[test]
fn many_columns_are_drawn_in_the_order_of_their_peaks() {
    // Column k peaks k thirds of a turn round the loop.
    let phase = |k: u32| (TAU * f64::from(k % 3) / 3.0).sin_cos();
    let row = |_, x: f64, y: f64| {
        let cells = (1..=30).map(phase).map(|(sin, cos)| (x * cos + y * sin).to_string());
        Vec::from_iter(cells).join(",")
    };
    let page = Folder::new().with("a.csv", &circle(48, row)).page("angle a.csv --bar 1");
    let labels = picture(&page, "The columns round the loop").split(">column ").skip(1);
    let third = |label: &str| label.split('<').next().unwrap().parse::<u32>().unwrap() % 3;
    let thirds = Vec::from_iter(labels.map(third));
    assert_eq!((thirds.len(), thirds.chunk_by(u32::eq).count()), (24, 3), "{thirds:?}");
}

#[test]
fn a_few_whole_numbers_are_classes_and_other_numbers_a_scale() {
    let rows = circle(8, |at, x, y| format!("{x},{y},{},{},{}.5", at % 7, at * 3 % 8, at % 2));
    let folder = Folder::new().with("a.csv", &format!("x,y,seven,eight,half\n{rows}"));
    for (column, is_scale) in [("seven", false), ("eight", true), ("half", true)] {
        let line = format!("plot a.csv --columns x,y --color-by {column}");
        assert_eq!(folder.ok(&line).contains(&format!(">{column}<")), is_scale, "{column}");
        assert_eq!(folder.notes(&line).contains("is no coordinate"), is_scale, "{column}");
    }
    // A coordinate is a measurement whatever its values, and stays a coordinate.
    let line = "plot a.csv --columns x,seven --color-by seven";
    assert_eq!(folder.ok(line).matches(">seven<").count(), 2);
}

#[test]
fn labels_follow_the_rows_that_a_filter_keeps() {
    let rows = circle(40, |at, x, y| format!("{x},{y},k{}", at / 3));
    let folder = (Folder::new().with("a.csv", &format!("x,y,kind\n{rows}")))
        .with("far.csv", &format!("x,y,kind\n90,90,k0\n{rows}"));
    let filtered = "far.csv --densest 0.975 --density-neighbor 1";
    for job in [
        "plot FILE --color-by kind",
        "barcode FILE --unit kind --significance bootstrap --draws 20",
    ] {
        assert_eq!(
            folder.table(&job.replace("FILE", filtered)),
            folder.table(&job.replace("FILE", "a.csv")),
            "{job}"
        );
    }
}
