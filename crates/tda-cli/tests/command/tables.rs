//! Long tables, series, networks and other kinds of data, each from its file as it is.

use crate::folder::{Folder, RECTANGLE, assert_says, member, number};

/// Ten subjects in two groups. Each is a rectangle whose loop is longer in the group `wide`.
fn study() -> String {
    let subject = |id: u32| {
        let (stain, side) = if id < 5 { ("thin", 1.0) } else { ("wide", 3.0) };
        let side = side + f64::from(id) / 64.0;
        let corners = [(0.0, 0.0), (side, 0.0), (side, 4.0), (0.0, 4.0)];
        corners.map(|(x, y)| format!("{x},{y},{},{stain},{}\n", 1001 + id, id % 3)).concat()
    };
    "x,y,sheet,stain,frame\n".to_string() + &(0..10).map(subject).collect::<String>()
}

#[test]
fn a_long_table_is_a_whole_study() {
    let folder = Folder::new().with("cells.csv", &study());
    let json = folder.ok("test cells.csv --by sheet --group-by stain --json");
    assert!(number(&json, "p_value") < 0.02);
    assert_eq!(member(&json, "columns"), "x y");
    folder.fails(
        "barcode cells.csv",
        1,
        "leave them out with --columns x,y, or use them with --columns x,y,sheet,frame",
    );
    folder.fails("test cells.csv --by sheet", 2, "--group-by");
    let rows = folder.table("barcode cells.csv --where sheet=1001 --columns x,y");
    assert_eq!(rows[rows.len() - 1], format!("1,4,{}", 17f64.sqrt()));
}

#[test]
fn cells_are_rows_of_the_file_or_names_of_nodes() {
    let folder = (Folder::new().with("gap.csv", "x,y\nNA,1\n0,0\n3,0\n3,4\n0,4\n"))
        .with("net.csv", "source,target,weight\nann,bo,1\nbo,cy,2\ncy,di,4\ndi,ann,8\n");
    folder.fails("barcode gap.csv", 1, "--drop-missing");
    let sorted_cycle = |line: &str| {
        let row = folder.table(line).pop().unwrap();
        let mut cycle: Vec<_> = row.split(',').nth(5).unwrap().split(' ').collect();
        cycle.sort_unstable();
        cycle.join(" ")
    };
    assert_eq!(sorted_cycle("barcode gap.csv --drop-missing --cycles"), "1 2 3 4");
    assert_eq!(sorted_cycle("barcode net.csv --cycles"), "ann bo cy di");
    assert_eq!(folder.table("barcode net.csv --weights strengths").pop().unwrap(), "1,1,inf");
}

#[test]
fn many_data_sets_make_one_table() {
    let folder = Folder::new()
        .with("cells.csv", &study())
        .with_output("all.csv", "barcode cells.csv --by sheet");
    assert_eq!(
        folder.table("barcode cells.csv --by sheet --top 1")[..2],
        ["sheet,dim,birth,death", "1001,0,0,inf"]
    );
    // Features come alike from the data and from their barcodes, but for the name of the file.
    let features = |file: &str| {
        folder
            .table(&format!("vectorize {file} --by sheet --degree 0-1"))
            .join("\n")
            .replace(file, "")
    };
    assert_eq!(features("cells.csv"), features("all.csv"));
    assert!(features("cells.csv").starts_with("file,sample,sheet,h0_landscape_1_0,"));
    assert_eq!(features("cells.csv").lines().count(), 11);
    folder.fails("vectorize all.csv", 1, "a barcode for each `sheet`");

    let folder =
        folder.with("clouds/a.csv", RECTANGLE).with("clouds/b.csv", "0,0\n6,0\n6,8\n0,8\n");
    assert_eq!(folder.table("barcode clouds").pop().unwrap(), "clouds/b.csv,1,8,10");
}

#[test]
fn each_row_of_a_stack_is_an_image_or_a_cloud() {
    let folder = (Folder::new()
        .with("images.csv", "digit,a,b,c,d,e,f,g,h,i\n0,1,1,1,1,5,1,1,1,1\n8,2,2,2,2,7,2,2,2,2\n"))
    .with("clouds.csv", "0,0,3,0,3,4,0,4\n0,0,6,0,6,8,0,8\n");
    let rows = folder.table("barcode images.csv --shape 3,3 --complex cubical --group-by digit");
    assert_eq!(
        rows,
        ["digit,item,dim,birth,death", "0,0,0,1,inf", "0,0,1,1,5", "8,1,0,2,inf", "8,1,1,2,7"]
    );
    assert_eq!(folder.table("barcode clouds.csv --shape 4,2").pop().unwrap(), "1,1,8,10");
    folder.fails("barcode clouds.csv --shape 3,3", 1, "check --shape");
    folder.fails("barcode clouds.csv --shape 1,8", 1, "images or clouds");
}

#[test]
fn one_column_is_a_series_with_or_without_its_time() {
    let value = |t: u32| (0.31 * f64::from(t)).sin() + 0.1 * f64::from(t * t).sin();
    let timed: String = (0..600).map(|t| format!("{t},{}\n", value(t))).collect();
    let bare: String = (0..600).map(|t| format!("{}\n", value(t))).collect();
    let folder =
        Folder::new().with("timed.csv", &format!("time,value\n{timed}")).with("bare.csv", &bare);
    for file in ["timed.csv", "bare.csv"] {
        let json = folder.ok(&format!("infer {file} --json --count 50"));
        assert_eq!((member(&json, "holes"), member(&json, "window")), ("1", "20"));
    }
    let folder = folder.with("short.csv", "0\n0\n3\n4\n0\n0\n");
    assert_eq!(
        folder.table("barcode short.csv --window 2 --lag 2 --dim 0")[2..],
        ["0,0,4.242640687119285", "0,0,1", "0,0,1"]
    );
    folder.fails("barcode short.csv --window 7", 1, "has only 6; lower --window");
}

#[test]
fn boxes_balls_places_and_facets_have_their_own_geometry() {
    let sides = "0 1 2\n0 2 3\n0 3 4\n0 4 5\n0 5 1\n1 2 4\n2 3 5\n3 4 1\n4 5 2\n5 1 3\n";
    let folder = (Folder::new().with("line.csv", "x\n0\n2.5\n5\n7.5\n").with("plane.txt", sides))
        .with("balls.csv", "x,y,r\n0,0,3\n8,0,3\n8,6,3\n0,6,3\n")
        .with("places.csv", "name,lat,height,lon\na,0,1.5,179.5\nb,0,2.5,-179.5\n")
        .with("net.csv", "from,to\na,b\nb,c\nc,d\nd,a\n");
    let last = |line: &str| folder.table(line).pop().unwrap();
    assert_eq!(last("barcode line.csv --box 10"), "1,2.5,5");
    folder.fails("barcode line.csv --box 10 --complex alpha", 1, "periodic box");
    assert_eq!(last("barcode balls.csv --point-radii r"), "1,7,16");
    // Overlapping balls have negative powers.
    let cut = folder.ok("barcode balls.csv --point-radii r --threshold -1");
    assert!(cut.contains("# scale: power\n") && cut.ends_with(&"0,-9,inf\n".repeat(4)), "{cut}");
    folder.fails("barcode balls.csv --point-radii r --complex rips", 2, "cannot honour");
    folder.fails("barcode balls.csv --point-radii r --box 20", 1, "both radii and a periodic box");
    assert!(last("barcode places.csv --point-metric haversine").starts_with("0,0,111.195"));
    assert_eq!(
        folder.table("barcode plane.txt --format facets")[1..],
        ["0,0,inf", "1,0,inf", "2,0,inf"]
    );
    assert_eq!(last("barcode plane.txt --format facets --modulus 3"), "0,0,inf");
    assert_eq!(
        [last("barcode net.csv"), last("barcode net.csv --network paths")],
        ["1,1,inf", "1,1,2"]
    );

    let atoms = "ATOM      1  N   GLY A   1       0.000   0.000   0.000  1.00  0.00           N\n\
                 ATOM      2  CA  GLY A   1       9.000   0.000   0.000\n";
    let folder = folder.with("gly.pdb", atoms);
    folder.fails(
        "barcode gly.pdb --van-der-waals --geodesic 1",
        2,
        "no place for the points' radii",
    );
    let rows = folder.table("barcode gly.pdb --van-der-waals");
    assert!(rows[1].starts_with("0,-2.88") && rows[2].starts_with("0,-2.40"), "{rows:?}");
}

#[test]
fn the_command_adds_its_flags_to_what_the_reader_says() {
    for (text, flags, words) in [
        ("x,y\n1.5,NA\n", "", "fill it in, leave out such rows with --drop-missing"),
        ("1,2\n3,NA\n", "--complex cubical", "fill it in, or pick other columns with --columns"),
        ("0 1 2\n1 0 3\n2 3 0\n", "--format lower-distance", "name its format with --format"),
        ("0 1 2 3\n1 0 4 5\n2 4 0 6\n3 5 9 0\n", "", "--format point-cloud if the rows are points"),
    ] {
        Folder::new().with("a.txt", text).fails(format!("barcode a.txt {flags}").trim(), 1, words);
    }
    let output = Folder::new().with("a.txt", "0 0 2\n0 0 1\n2 1 0\n").run("barcode a.txt");
    let notes = String::from_utf8_lossy(&output.stderr);
    assert!(
        notes.contains("an edge of length 0; if it is no edge, use --format adjacency"),
        "{notes}"
    );
}

#[test]
fn facets_enter_at_their_values_and_give_the_degrees_that_they_have() {
    let folder = Folder::new().with("sides.txt", "0 1 0.5\n1 2 0.5\n0 2 2.5\n");
    let line = "barcode sides.txt --format facets";
    assert_says(&folder.ok(line), &["# degrees: 0 1\n", "\n1,2.5,inf\n"]);
    assert_eq!(folder.table(&format!("{line} --threshold 1"))[1..], ["0,0.5,inf"]);
    assert_says(&folder.page(line), &["1 bar in degree 1"]);
}

#[test]
fn rows_are_chosen_by_any_of_several_labels_which_may_hold_commas() {
    let folder = Folder::new().with("a.csv", "x,town\n0.5,a\n1.5,b\n4.5,\"c, d\"\n9.5,c\n");
    for (labels, bar) in [("a,b", "0,0,1"), ("a,c, d", "0,0,4")] {
        let mut command = folder.command("barcode a.csv --dim 0 --where");
        let output = command.arg(format!("town={labels}")).output().unwrap();
        assert!(output.stdout.ends_with(format!("0,0,inf\n{bar}\n").as_bytes()), "{output:?}");
    }
}

#[test]
fn windows_stop_at_a_gap_in_time_unless_it_is_ignored() {
    let row = |at: u32| format!("{},{}\n", at + 100 * (at / 4), at * at % 7);
    let folder =
        Folder::new().with("a.csv", &format!("t,v\n{}", String::from_iter((0..12).map(row))));
    let line = "barcode a.csv --time t --window 2";
    assert_says(&folder.ok(line), &["# points: 9\n"]);
    assert_says(&folder.notes(line), &["the 2 gaps"]);
    assert_says(&folder.ok(&format!("{line} --ignore-gaps")), &["# points: 11\n"]);
}

#[test]
fn a_window_belongs_to_the_unit_of_its_rows() {
    let row = |at: u32| format!("{},u{}\n", f64::from(at * at).sin(), at / 5);
    let folder =
        Folder::new().with("a.csv", &format!("v,trial\n{}", String::from_iter((0..60).map(row))));
    let stored = folder.ok("subsample a.csv --unit trial --window 2 --size 3 --count 2");
    assert_says(&stored, &["# points: 48\n", "# units: 12\n"]);
}

#[test]
fn one_column_is_a_line_for_clusters_and_several_are_a_series_only_if_asked() {
    let rows =
        |row: fn(f64) -> String| String::from_iter((0..40).map(|at| row(f64::from(at * at).sin())));
    let folder = (Folder::new().with("one.csv", &rows(|x| format!("{x}\n"))))
        .with("two.csv", &rows(|x| format!("{x},{}\n", x * x)));
    assert!(!folder.ok("subsample one.csv --degree 0 --count 2").contains("# window"));
    assert_says(&folder.ok("barcode two.csv --window 3 --dim 0"), &["# points: 38\n"]);
    assert_eq!(
        member(
            &folder.ok("test one.csv one.csv --window 3 --independent --count 10 --json"),
            "window"
        ),
        "3"
    );
}

#[test]
fn the_settings_name_the_columns_unless_they_are_placeholders() {
    let recorded = |names: Vec<String>, flags: &str| {
        let folder = Folder::new().with(
            "a.csv",
            &format!("{}\n{}\n", names.join(","), vec!["0.5"; names.len()].join(",")),
        );
        folder
            .ok(&format!("barcode a.csv {flags}"))
            .lines()
            .find_map(|line| line.strip_prefix("# columns: ").map(String::from))
    };
    let names = |stem: &str, count| Vec::from_iter((1..=count).map(|at| format!("{stem}{at}")));
    assert_eq!(recorded(names("x", 2), ""), None);
    assert_eq!(recorded(names("g", 25), "").unwrap(), "g1 to g25 (25 columns)");
}

#[test]
fn a_node_keeps_the_leading_zeros_of_its_name() {
    let folder = Folder::new().with("net.csv", "from,to\n007,7\n7,a\n");
    assert_says(&folder.ok("barcode net.csv --cells"), &["007"]);
}
