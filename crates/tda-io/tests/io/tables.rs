//! Tables as people save them.

use proptest::prelude::*;
use proptest::sample::select;
use tda_io::{Data, Number, Prefer, ReadOptions, read, read_values, write_points};
use tda_mm::PointCloud;

use crate::{data, open, picking, points, preferring, refused};

const CLEAN: [f64; 6] = [1.5, 2.0, -0.25, 3.0, 4.0, 0.5];

#[test]
fn ordinary_forms_give_the_clean_result() {
    for text in [
        "1.5,2\n-0.25,3\n4,0.5",
        "  1.5   2\n\t-0.25 \t3\n4 .5  \n",
        "1.5\t2\r-0.25\t3\r4\t0.5\r",
        "\u{feff}x;y;\r\n1,5;2;\r\n;;\r\n-0,25;3;\r\n4;0,5;\r\n;;\r\n",
        "1,5 2\n-0,25 3\n4 0,5\n",
        "1.5 | 2\n-0.25 | 3\n4 | 0.5\n",
        "\"x\",\"y\"\n\"1,5\",\"2\"\n\"-0,25\",\"3\"\n\"4\",\"0,5\"\n",
        "x, y\n1.5, 2\n-0.25, 3\n4, 0.5\n",
        "1.5,\t2\n-0.25,\t3\n4,\t0.5\n",
        "sep=;\nx;y\n1.5;2\n-0.25;3\n4;0.5\n",
        "My points\n1.5,2\n-0.25,3\n4,0.5\n",
        "2024 survey, spring, final\n\nx,y\n1.5,2\n-0.25,3\n4,0.5\n",
        "\"Pond 3\" survey\nx y\n1.5 2\n-0.25 3\n4 0.5\n",
        "Rows,3\nExported,2024-01-02\n\nx,y\nmm,mm\n1.5,2\n-0.25,3\n4,0.5\n",
        "450 nm,95%\n1.5,2\n-0.25,3\n4,0.5\n",
        "x,y\n%,1/s\n1.5,2\n-0.25,3\n4,0.5\n",
        "x,y\nin a.u.,in a.u.\n1.5,2\n-0.25,3\n4,0.5\n",
        "# x y\n1.5 2 # first\n# gap\n\n-0.25 3\n   \n4 0.5\n# end",
        "1.5,2 # first, of three\n-0.25,3\n4,0.5\n",
        "15e-1,+2.\n\u{2212}0.25,3.0D+00\n4,5E-1\n",
        // pandas, with and without names, and read back once
        ",x,y\n0,1.5,2\n1,-0.25,3\n2,4,0.5\n",
        ",0,1\n7,1.5,2\n3,-0.25,3\n7,4,0.5\n",
        "0,1\n1.5,2.0\n-0.25,3.0\n4.0,0.5\n",
        ",Unnamed: 0,x,y\n0,0,1.5,2\n1,1,-0.25,3\n2,2,4,0.5\n",
        "\tx\ty\n0\t1.5\t2\n1\t-0.25\t3\n2\t4\t0.5\n",
        "     x    y\n0  1.5  2.0\n1 -0.25 3.0\n2  4.0  0.5\n",
        "     0    1\n0  1.5  2.0\n1 -0.25 3.0\n2  4.0  0.5\n",
        // R's write.csv, write.csv2 and write.table
        "\"\",\"V1\",\"V2\"\n\"1\",1.5,2\n\"2\",-0.25,3\n\"3\",4,0.5\n",
        "\"\";\"V1\";\"V2\"\n\"1\";1,5;2\n\"2\";-0,25;3\n\"3\";4;0,5\n",
        "\"V1\" \"V2\"\n\"4\" 1.5 2\n\"9\" -0.25 3\n\"5\" 4 0.5\n",
        "x\ty\n1\t1.5\t2\n2\t-0.25\t3\n3\t4\t0.5\n",
        // labels
        "id,x,y\n10,1.5,2\n20,-0.25,3\n30,4,0.5\n",
        "x,site,y\n1.5,\"North, \"\"old\"\"\",2\n-0.25,Plot 7,3\n4,NA,0.5\n",
        "x,y,notes\n1.5,2\n-0.25,3,odd\n4,0.5,\n",
        "when,x,y\n2024-01-02 10:30,1.5,2\n03.01.2024,-0.25,3\n1/4/2024,4,0.5\n",
        "Sample 1 1.5 2\nSample 2 -0.25 3\nSample 3 4 0.5\n",
        "name x y\nPlot 17 1.5 2\nPlot 4 -0.25 3\nPlot 9 4 0.5\n",
        "1.5 2 Run 0\n-0.25 3 Run 1\n4 0.5 Run 2\n",
        "Sample 1\t1.5\t2\nSample 2\t-0.25\t3\nSample 3\t4\t0.5\n",
        "site,x,y,day\nPlot a,1.5,2,10 Mar 2024\nPlot b,-0.25,3,11 Mar 2024\nPlot c,4,0.5,1 May 24\n",
        "x,y,note\n1.5,2,dry\n-0.25,3,2 cm of rain\n4,0.5,wet\n",
        "```csv\nNa,K\n-,mg\n1.5,2\n-0.25,3\n4,0.5\n```\n",
        "x,y,\n1.5,2,0\n-0.25,3,1\n4,0.5,2\n",
        "Sample #,x,y\n1,1.5,2\n2,-0.25,3\n3,4,0.5\n",
        "x,plant_id,y\n1.5,17,2\n-0.25,4,3\n4,9,0.5\n",
        "vertex,x,y\n0,1.5,2\n1,-0.25,3\n2,4,0.5\n",
        "1.5 2\n-0.25 3 #beaded\n4 0.5\n",
        "x y\n1.5 2\n-0.25 3 #20240115 remeasured\n4 0.5\n",
        "PatientID,x,y\n31,1.5,2\n7,-0.25,3\n12,4,0.5\n",
        "x,y,sampleId\n1.5,2,31\n-0.25,3,7\n4,0.5,12\n",
        ",,x,y\n0,0,1.5,2\n0,1,-0.25,3\n1,0,4,0.5\n",
        ",2019,2021\n0,1.5,2\n1,-0.25,3\n2,4,0.5\n",
        "x\ty\n31\t1.5\t2\n7\t-0.25\t3\n12\t4\t0.5\n",
        // labels with a #, and comments that resemble them
        "colour,x,y\n#ff0000,1.5,2\nblue,-0.25,3\n#000000,4,0.5\n",
        "colour,x,y\n#ff0000,1.5,2\n#00ff00,-0.25,3\n#000000,4,0.5\n",
        "#ff0000 1.5 2\n#00ff00 -0.25 3\n#000000 4 0.5\n",
        "x colour y\n1.5 #ff0000 2\n-0.25 #00ff00 3\n4 blue 0.5 #3 is odd\n",
        "well;x;y\n#1;1,5;2\n#2;-0,25;3\n#3;4;0,5\n",
        "#name,x,y\na,1.5,2\n# b,7,7\n#1 was lost\n#2,-0.25,3\nc,4,0.5\n",
        "C 1.5 2\n#frame no. 1\nH -0.25 3\nH 4 0.5\n",
        "x,y\n1.5,2\n#7,7\n#123456,7\n-0.25,3\n4,0.5\n",
        "id,x,y\n1,1.5,2\n#2,7,7\n3,-0.25,3\n4,4,0.5\n",
        "a 1.5 2\n#20240115 second batch\nb -0.25 3\n#2 of 3\n#100000 points\nc 4 0.5\n",
        "n,x,y\na,1.5,2\n#20240115 second batch\nb,-0.25,3\n#facade only\nc,4,0.5\n",
        "#1 2 3\na 1.5 2\nb -0.25 3\nc 4 0.5\n",
        "#OTU ID\t2019\t2020\na\t1.5\t2\nb\t-0.25\t3\nc\t4\t0.5\n",
        "#1 1.5 2\nb -0.25 3\nc 4 0.5\n",
        // R's index, read back once and twice
        "\"X\",\"x\",\"y\"\n1,1.5,2\n2,-0.25,3\n3,4,0.5\n",
        "\"\",\"X.1\",\"X\",\"x\",\"y\"\n\"1\",1,2,1.5,2\n\"2\",2,5,-0.25,3\n\"3\",3,6,4,0.5\n",
        "name,2019,2020\na,1.5,2.0\nb,-0.25,3.0\nc,4.0,0.5\n",
    ] {
        assert_eq!(data(text), points(2, &CLEAN), "{text:?}");
    }
}

#[test]
fn first_rows_that_are_data_are_kept() {
    assert_eq!(data("0,1\n1,0\n0.5,0.5\n"), points(2, &[0.0, 1.0, 1.0, 0.0, 0.5, 0.5]));
    assert_eq!(data("0,1\n0.5,2.5\n"), points(2, &[0.0, 1.0, 0.5, 2.5]));
    assert_eq!(data("0 1\n0.5 0.5\n"), points(2, &[0.0, 1.0, 0.5, 0.5]));
    assert_eq!(data("0\n0.5\n"), points(1, &[0.0, 0.5]));
    assert_eq!(data("n,x,y\n#1,2,3\nb,5,7\n"), points(2, &[2.0, 3.0, 5.0, 7.0]));
    assert_eq!(data("#7 2 3\nb 5 7\nc 1 1\n"), points(2, &[2.0, 3.0, 5.0, 7.0, 1.0, 1.0]));
    assert_eq!(data("1,2"), points(2, &[1.0, 2.0]));
    assert_eq!(data("data,\n1,5\n2,7\n"), points(2, &[1.0, 5.0, 2.0, 7.0]));
    assert_eq!(data("1\n2\n4\n8\n"), points(1, &[1.0, 2.0, 4.0, 8.0]));
}

#[test]
fn what_is_missing_or_ambiguous_is_named() {
    for (text, cause) in [
        ("", "no rows of numbers"),
        ("x,y\n", "no rows of numbers"),
        ("1,2\n3,\n5,6\n", "line 2, column 2: the cell is empty"),
        (",2\n3,4\n5,6\n", "line 1, column 1: the cell is empty"),
        ("x,y,z\n1,2,\n3,4,\n", "line 2, column 3: the cell is empty"),
        ("1,2\r\n\r\nNaN,4\r\n5,6\r\n", "line 3, column 1: the value is missing (`NaN`)"),
        ("NA,NA\n1,2\n3,4\n", "line 1, column 1: the value is missing"),
        ("1,nan\n2,nan\n3,nan\n", "line 1, column 2: the value is missing"),
        ("x,y\n1,2\n#DIV/0!,4\n5,6\n", "line 3, column 1: the value is missing"),
        ("x,y\n# note\n1,2\n\n\n3,inf\n", "line 6, column 2: a coordinate is infinite"),
        ("1,2\n3,1e999\n", "line 2, column 2: `1e999` is not a number"),
        ("about 1,2\n3,4\n5,6\n", "line 1, column 1: `about 1` is not a number"),
        ("1,2\n3,4\nx,y\n5,6\n", "line 3, column 1: `x` is not a number"),
        ("x,y\n1,2.5 cm\n2,3.5 cm\n", "`2.5 cm` is not a number"),
        ("x,y,z\na,1,3 m 2\nb,2,4 m\nc,3,5 m\n", "`3 m 2` is not a number"),
        ("n,x,y\na,,\nb,1,2\nc,3,4\n", "line 2, column 2: the cell is empty"),
        (
            "day,v\n2024-01-01,about 0.5\n2024-01-02,1\n2024-01-03,2\n",
            "line 2, column 2: `about 0.5`",
        ),
        ("n,v\noak,lost\nash,1\noak,2\n", "line 2, column 2: `lost`"),
        ("x,y\nNA,\n1,2\n3,4\n", "line 2, column 1: the value is missing"),
        ("n,x,y,z\np,a,b,1\nq,1,2,3\nr,4,5,6\n", "line 2, column 2: `a` is not a number"),
        ("depth\n1,5\n2,25\n", "two columns or mark the decimals"),
        ("1,5\n2,05\n", "two columns or mark the decimals"),
        ("x;y\n1;12%\n2;15%\n", "`12%` is not a number"),
        ("x,y\n1,\"1,234.5\"\n2,\"2,000.5\"\n", "`1,234.5` is not a number"),
        ("x;y\n1;1.234.567\n2;2.345.678\n", "`1.234.567` is not a number"),
        ("x\ty\n1\t1,234\n2\t5,678\n", "decimals or thousands"),
        ("x;y\n1,5;1.234\n2,5;3\n", "line 2, column 2: cannot tell"),
        ("1,2,3\n4,5\n6,7,8\n", "line 2: ragged row: it has 2 cells where the table has 3"),
        ("1 2\n3 4\n5 6 7\n8 9\n", "line 3: ragged row"),
        ("3 2\n1 2 3\n4 5 6\n7 8 9\n", "line 1: ragged row"),
        ("a,1\nb,2,3\nc,4,5\n", "line 1: ragged row"),
        ("x,y\n1,2\n\"3,4\n", "line 3"),
        ("n,x\na,1\nb,2\nTotal,3\n\n", "line 4: the last row, `Total`"),
        ("n,x,y\na,1,2\n#b,3,4\nc,5,6\n", "line 3: `#b` may be the label of a row"),
        ("n,x,y\n#b,3,4\na,1,2\nc,5,6\n", "line 2: `#b` may be the label of a row"),
        ("n,x,y\na,1,2\n#ff0000,3,\nc,5,6\n", "line 3, column 3: the cell is empty"),
        ("v\n1\n\"\"\n3\n", "line 3, column 1: the cell is empty"),
        (
            ",A,B,C,D,E\nA,,1,2,3,4\nB,1,0,1,2,3\nC,2,1,0,1,2\nD,3,2,1,0,1\nE,4,3,2,1,0\n",
            "line 2, column 2",
        ),
        ("a,b\n,0\n7,5\n3,4\n", "line 2, column 1: the cell is empty"),
        ("x y\n1 .1 .2\n5 .3 .4\n9 .5 .6\n", "labels or coordinates"),
    ] {
        refused(text, &ReadOptions::default(), cause);
    }
    let counted: String = (0..9).map(|i| format!("{i},0.{i},1.{i}\n")).collect();
    refused(&counted, &ReadOptions::default(), "labels or coordinates");
    assert!(matches!(data(format!("x,y,z\n{counted}")), Data::Points(cloud) if cloud.dim() == 3));
    let late = "oak,1,2\n".repeat(300) + "#7,3,4\n";
    assert!(matches!(data(late), Data::Points(cloud) if cloud.coords().ends_with(&[3.0, 4.0])));
    assert!(
        matches!(open(&counted, &picking(&["2-"])).data, Data::Points(cloud) if cloud.dim() == 2)
    );
}

#[test]
fn a_count_is_a_coordinate_of_a_design_or_under_the_name_of_an_axis() {
    let rows: String = (1..10).map(|i| format!("{i},0.5,0.25\n")).collect();
    let kept = points(3, &(1..10).flat_map(|i| [f64::from(i), 0.5, 0.25]).collect::<Vec<_>>());
    let design = preferring(Prefer::Observations);
    for name in ["t", "Time (s)", "dose"] {
        assert_eq!(open(format!("{name},a,b\n{rows}"), &design).data, kept);
        assert_eq!(open(format!("{name},a,b\n{rows}"), &Default::default()).columns, ["a", "b"]);
    }
    assert_eq!(data(format!("X,Y,Z\n{rows}")), kept);
    assert_eq!(open(format!("id,a,b\n{rows}"), &design).columns, ["a", "b"]);
    assert_eq!(open("run #,v\n1,0.5\n2,7\n", &design).data, points(2, &[1.0, 0.5, 2.0, 7.0]));
    refused(&rows, &design, "labels or coordinates");
}

#[test]
fn doubtful_readings_are_noted() {
    let frames: String = (0..9).map(|i| format!("0.5,0.{i},{i}\n")).collect();
    for (text, prefer, note) in [
        (format!("x,y,frame\n{frames}"), Prefer::Space, "left out `frame`"),
        ("time,value\n0,1.5\n1,5.5\n".into(), Prefer::Grid, "read as one image"),
        ("birth,death,level\n0,3,0\n1,2,1\n".into(), Prefer::Barcodes, "taken for one degree"),
    ] {
        assert!(open(&text, &preferring(prefer)).notes.concat().contains(note), "{text:?}");
    }
    let series = open("1\n4\n2\n5\n0\n3\n", &preferring(Prefer::Grid));
    assert!(matches!(series.data, Data::Grid(grid) if grid.shape == [6]));
}

#[test]
fn values_of_vertices_must_not_be_numbered_out_of_order() {
    let options = preferring(Prefer::Values);
    let values = |text: &str| read_values(text.as_bytes(), "", &options).unwrap();
    for text in ["id,v\n0,5\n1,7\n", "v,id\n5,90\n7,30\n", ",id,v\n1,0,5\n0,1,7\n"] {
        assert_eq!(values(text), [5.0, 7.0], "{text:?}");
    }
    // A column that counts the rows vouches for their order, even if it is read.
    assert_eq!(open(",a,v\n1,0,5\n0,1,7\n", &options).columns, ["a", "v"]);
    for text in ["id,v\n1,5\n0,7\n", ",v\n1,5\n0,7\n", ",v,node_id\n0,5,2\n1,7,1\n"] {
        refused(text, &options, "not in order");
    }
    let late: String = (0..300).chain([301, 300]).map(|i| format!("{i},0.5\n")).collect();
    refused(format!("id,v\n{late}"), &options, "line 303, column 1");
}

#[test]
fn other_encodings_and_archives_are_refused() {
    let options = ReadOptions::default();
    refused(b"x,y\n1,2\ncaf\xe9,3\n", &options, "line 3: this is not UTF-8");
    refused(b"\xff\xfe1\0,\x002\0\n\0", &options, "not UTF-8");
    refused(b"PK\x03\x04sheet", &options, "workbook");
}

#[test]
fn columns_are_picked_by_name_or_number_in_order() {
    let text = ",Kind,X,y,z\n0,a,1,2,\n1,b,3,4,NA\n";
    for asked in [&["y", "x"][..], &["4", "3"], &["y", "3"]] {
        let input = open(text, &picking(asked));
        assert_eq!(input.data, points(2, &[2.0, 1.0, 4.0, 3.0]));
        assert_eq!(input.columns, ["y", "X"]);
    }
    assert_eq!(open(text, &picking(&["3-4"])).data, points(2, &[1.0, 2.0, 3.0, 4.0]));
    assert_eq!(open("# a b\n1 2\n", &picking(&["b"])).data, points(1, &[2.0]));
    assert_eq!(open(",0,1\n0,.5,.25\n", &picking(&["1"])).data, points(1, &[0.25]));
    refused(text, &picking(&["w"]), "among `Kind`, `X`, `y`, `z`");
    refused(text, &picking(&["6"]), "not in the table");
    refused(text, &picking(&["1", "3"]), "row index");
    refused(text, &picking(&["y", "4"]), "twice");
    refused(text, &picking(&["kind"]), "line 2, column 2: `a` is not a number");
    refused("x,x\n1,2\n", &picking(&["x"]), "several");
}

#[test]
fn values_are_one_column_or_one_row() {
    let values = |text: &str| read_values(text.as_bytes(), "", &Default::default());
    assert_eq!(values("1\n2\n4\ninf\n").unwrap(), [1.0, 2.0, 4.0, f64::INFINITY]);
    assert_eq!(values(",0\n0,1.5\n1,2.5\n").unwrap(), [1.5, 2.5]);
    assert_eq!(values("1 2 3").unwrap(), [1.0, 2.0, 3.0]);
    assert!(values("1 2\n3 4\n").is_err());
}

#[test]
fn a_table_of_many_blocks_keeps_its_rows_and_its_line_numbers() {
    let rows = 150_000;
    let coords: Vec<f64> = (0..2 * rows).map(|i| f64::from(i) / 8.0).collect();
    // Each shift moves the end of the first block by a byte, so one falls inside a CRLF.
    for shift in 0..18 {
        let row = |pair: &[f64]| format!("{:07.1},{:08.3}\r\n", pair[0].floor(), pair[1] % 1000.0);
        let mut text = format!("#{}\n", " ".repeat(shift));
        text.extend(coords.chunks(2).take(60_000).map(row));
        refused(text + "1,oops\r\n", &ReadOptions::default(), "line 60002, column 2");
    }
    let mut file = Vec::new();
    write_points(&mut file, &PointCloud::new(2, coords.clone()).unwrap()).unwrap();
    assert!(data(&file) == points(2, &coords));
    file.extend(b"\n\n1,inf\n");
    let error = read(&file[..], "", &Default::default()).unwrap_err();
    assert!(error.to_string().starts_with("line 150004, column 2"), "{error}");
}

fn coordinate() -> impl Strategy<Value = f64> {
    prop_oneof![(-3..4).prop_map(f64::from), -1e3..1e3, (-1.0..1.0).prop_map(|x: f64| x * 1e-9)]
}

proptest! {
    #[test]
    fn any_mix_of_habits_reads_as_the_numbers(
        rows in prop::collection::vec([coordinate(), coordinate()], 1..12),
        separator in select(&[",", ";", "\t", " ", ", ", "  "][..]),
        ending in select(&["\n", "\r\n", "\r", "\n\n", "\n# note\n"][..]),
        [title, index, label, quoted, trailing, commas, mark] in any::<[bool; 7]>(),
    ) {
        let index = index && !separator.starts_with(' ');
        let line = |first: String, last: &str, cells: [String; 2]| {
            let cells = index.then_some(first).into_iter().chain(cells).chain(label.then(|| last.into()));
            let cells: Vec<String> = cells.map(|c| if quoted { format!("\"{c}\"") } else { c }).collect();
            cells.join(separator) + if trailing { separator } else { "" } + ending
        };
        let spell = |x| Number(x).to_string().replace('.', if commas && separator == ";" { "," } else { "." });
        let mut text = String::from(if mark { "\u{feff}" } else { "" });
        text += if title { "Results\n" } else { "" };
        text += &line(String::new(), "kind", ["x".into(), "y".into()]);
        text.extend(rows.iter().enumerate().map(|(i, row)| line(i.to_string(), "oak", row.map(spell))));
        prop_assert_eq!(data(&text), points(2, rows.as_flattened()));
    }
}

#[test]
fn under_named_columns_a_first_row_that_counts_is_data() {
    let expected = points(2, &[0.0, 1.0, 0.0627905, 0.9980267, 0.1253332, 0.9921147]);
    for text in [
        "x,y\n0,1\n0.0627905,0.9980267\n0.1253332,0.9921147\n",
        "Results\nx\ty\n0\t1\n0.0627905\t0.9980267\n0.1253332\t0.9921147\n",
        "kind,x,y\noak,0,1\nash,0.0627905,0.9980267\nelm,0.1253332,0.9921147\n",
        "\"\",\"x\",\"y\"\n\"1\",0,1\n\"2\",0.0627905,0.9980267\n\"3\",0.1253332,0.9921147\n",
        ",x,y\n0,0,1\n1,0.0627905,0.9980267\n2,0.1253332,0.9921147\n",
        ",x,y\noak,0,1\nash,0.0627905,0.9980267\nelm,0.1253332,0.9921147\n",
        "x,y\noak,0,1\nash,0.0627905,0.9980267\nelm,0.1253332,0.9921147\n",
        "x,y\nmm,mm\n0,1\n0.0627905,0.9980267\n0.1253332,0.9921147\n",
    ] {
        assert_eq!(data(text), expected, "{text}");
    }
    for header in ["Results\n0,1\n", "Results, run A, May\n0,1\n"] {
        assert_eq!(data(format!("{header}0.25,0.9980267\n")), points(2, &[0.25, 0.9980267]));
    }
    assert_eq!(data(",a,b\n,0,1\n0,0.5,1.5\n1,2.5,3.5\n"), points(2, &[0.5, 1.5, 2.5, 3.5]));
}

#[test]
fn a_coordinate_after_a_repeated_word_is_kept() {
    assert_eq!(data("C 0 5\nC 1 7\nC 2 6\n"), points(2, &[0.0, 5.0, 1.0, 7.0, 2.0, 6.0]));
    assert_eq!(data("x y\nC 7 0.5\nC 7 7\nC 4 6\n"), points(2, &[7.0, 0.5, 7.0, 7.0, 4.0, 6.0]));
    let named = "atom x y\nC 0 0.5\nC 1 7\nC 2 6\n";
    assert_eq!(data(named), points(2, &[0.0, 0.5, 1.0, 7.0, 2.0, 6.0]));
}

#[test]
fn thousands_before_a_decimal_comma_do_not_make_the_comma_a_separator() {
    for (separator, mark) in [(";", "."), (";", " "), ("\t", "\u{a0}"), (";", "'")] {
        for other in ["926,48", "2_926,48"] {
            let table = format!("day;flow\nmon;1_660,79\ntue;{other}\nwed;1_050,25\n");
            let table = table.replace(';', separator).replace('_', mark);
            let cause = format!("line 2, column 2: `1{mark}660,79` is not a number");
            refused(table, &ReadOptions::default(), &cause);
        }
    }
    assert_eq!(data("tags,x\na;1,79\nb;c,48\nd;2,25\n"), points(1, &[79.0, 48.0, 25.0]));
    assert_eq!(data("a;1 oak,79\nb;2 ash,48\n"), points(1, &[79.0, 48.0]));
}

#[test]
fn a_column_of_births_alone_is_no_barcode() {
    let input = open("dim,birth,weight\n0.5,1.5,2.5\n1.5,0.5,3.5\n", &preferring(Prefer::Either));
    assert_eq!(input.data, points(3, &[0.5, 1.5, 2.5, 1.5, 0.5, 3.5]));
}

#[test]
fn a_column_without_a_name_is_left_out_only_as_an_index_and_then_in_silence() {
    assert_eq!(data("x,,y\n1.5,7,2\n4,3,0.5\n"), points(3, &[1.5, 7.0, 2.0, 4.0, 3.0, 0.5]));
    // One word over two columns is a title.
    assert_eq!(data("data,\n5.5,0\n7.5,1\n"), points(2, &[5.5, 0.0, 7.5, 1.0]));
    let titled = "pond,May,\n1.5,2,7.5\n4,0.5,3.5\n";
    assert_eq!(data(titled), points(3, &[1.5, 2.0, 7.5, 4.0, 0.5, 3.5]));
    refused(titled, &picking(&["pond"]), "not in the table");
    assert_eq!(open(",x,y\n0,1.5,2\n1,4,0.5\n", &Default::default()).notes, [""; 0]);
}

/// Ten rows, which are enough to judge a column by, as text and as points.
fn ten_rows(row: impl Fn(f64) -> [f64; 2]) -> (String, Data) {
    let rows = Vec::from_iter((0..10).map(|at| row(f64::from(at))));
    (rows.iter().map(|[a, b]| format!("{a} {b}\n")).collect(), points(2, rows.as_flattened()))
}

#[test]
fn two_bare_columns_are_points_unless_both_can_be_nodes() {
    for row in [|at| [at * at % 7.0, at + 0.5], |at| [at + 0.5, at + 1.25]] {
        let (text, cloud) = ten_rows(row);
        assert_eq!(data(text), cloud);
    }
    // Separate edges use as many nodes as ten rows can.
    let (text, cloud) = ten_rows(|at| [2.0 * at + 1.0, 2.0 * at + 2.0]);
    refused(&text, &ReadOptions::default(), "edges or facets");
    assert_eq!(open(&text, &preferring(Prefer::Observations)).data, cloud);
}

#[test]
fn a_counter_is_kept_if_it_is_picked_or_among_the_values_of_vertices() {
    let (rows, cloud) = ten_rows(|at| [at, at * at / 8.0]);
    assert_eq!(open(format!("frame v\n{rows}"), &picking(&["frame", "v"])).data, cloud);
    let (rows, _) = ten_rows(|at| [10.0 + 2.0 * at, at * at / 8.0]);
    let values = open(format!("a b\n{rows}"), &preferring(Prefer::Values)).data;
    assert!(matches!(values, Data::Grid(grid) if grid.shape == [10, 2]));
}

#[test]
fn a_named_column_is_no_perseus_file() {
    let values = [1.0, 8.0, 3.0, 1.0, 4.0, 1.0, 5.0, 9.0, 2.0, 6.0];
    let rows = values.map(|x| format!("{x}\n")).concat();
    assert!(matches!(data(&rows), Data::Grid(_)));
    assert_eq!(data(format!("count\n{rows}")), points(1, &values));
}

#[test]
fn where_bars_are_expected_reversed_ones_are_refused_and_axes_are_points() {
    let named = open("subject,x,y\na,0.5,1.5\nb,2.5,3.5\n", &preferring(Prefer::Barcodes));
    assert_eq!(named.data, points(2, &[0.5, 1.5, 2.5, 3.5]));
    refused("5 1\n6 2\n7 3\n8 0.5\n", &preferring(Prefer::Barcodes), "line 1");
}

#[test]
fn a_late_remark_beside_bars_is_left_out() {
    let text = format!("birth,,death\n{}0,odd,2\n", "0,,1\n".repeat(300));
    let bare = format!("birth,death\n{}0,2\n", "0,1\n".repeat(300));
    let options = preferring(Prefer::Barcodes);
    assert_eq!(open(text, &options).data, open(bare, &options).data);
}
