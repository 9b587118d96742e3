//! Command lines and inputs that are refused, and with which exit code.

use crate::folder::{Folder, RECTANGLE};

#[test]
fn bad_usage_exits_with_2_and_says_what_to_do() {
    let folder =
        Folder::new().with("r.csv", RECTANGLE).with("balls.csv", "x,y,r\n0,0,1\n3,0,0.5\n");
    for (line, words) in [
        ("inferr r.csv", "did you mean tda infer?"),
        ("infer", "too few operands"),
        ("infer r.csv r.csv", "too many operands"),
        ("barcode r.csv --treshold 1", "did you mean --threshold?"),
        ("barcode r.csv --degree 1", "did you mean --dim?"),
        ("infer r.csv --dim 1", "did you mean --degree?"),
        ("barcode r.csv --complex check", "did you mean cech?"),
        ("sample anulus", "did you mean annulus?"),
        ("barcode r.csv --dim", "needs a value"),
        ("barcode r.csv --json=yes", "takes no value"),
        ("barcode r.csv --dim 1 --dim=2", "two values"),
        ("barcode r.csv --dim -1", "whole number"),
        ("barcode r.csv --modulus 6", "prime"),
        ("barcode r.csv --threshold nan", "a number"),
        ("barcode r.csv --threshold -1", "below 0"),
        ("barcode r.csv --threads 0", "whole number"),
        ("subsample r.csv --shard 2/2", "I from 0"),
        ("distance - -", "only once"),
        ("infer - --reference -", "only once"),
        ("subsample r.csv --complex witness --size 3 --landmarks 2", "one number"),
        ("barcode r.csv --box 9 --point-metric manhattan", "--box has Euclidean distances"),
        ("infer r.csv --degree 0-1 --versus r.csv", "give --degree one number"),
        ("subsample balls.csv --point-radii r", "a subsample of balls"),
        ("barcode balls.csv --point-radii r --geodesic 1", "no place for the points' radii"),
        ("barcode balls.csv --point-radii r --scale radius", "have no --scale"),
        ("barcode r.csv r.csv --report r.html", "--report is about one barcode"),
        ("barcode r.csv --versus r.csv", "(it is for infer)"),
        ("infer r.csv --degree 0-1 --null r.csv", "give --degree one number"),
        ("infer r.csv --degree 1-0", "a range like 0-2"),
        ("infer r.csv --as-given --standardize", "keep one"),
        ("test --group r.csv r.csv", "only one group"),
        ("regress r.csv --domain interval", "--lipschitz L is needed"),
    ] {
        folder.fails(line, 2, words);
    }
    assert_eq!(folder.run("").status.code(), Some(2));
}

#[test]
fn a_flag_that_does_not_apply_is_refused() {
    let folder = Folder::new()
        .with("r.csv", RECTANGLE)
        .with("a.txt", "0 1\n")
        .with("m.csv", "0,1,1\n1,0,1\n1,1,0\n");
    for (line, flag) in [
        ("barcode r.csv", "--nu 2"),
        ("barcode r.csv", "--superlevel"),
        ("barcode r.csv", "--chain A"),
        ("barcode r.csv", "--values a.txt"),
        ("barcode r.csv", "--landmark-rule farthest"),
        ("barcode r.csv --complex cubical --superlevel", "--ratio 2"),
        ("distance a.txt a.txt", "--ground 2"),
        ("barcode r.csv --complex cubical", "--scale radius"),
        ("barcode m.csv", "--point-metric manhattan"),
        ("distance a.txt a.txt", "--order 2"),
        ("distance a.txt a.txt", "--between energy"),
        ("sample torus", "--linkage 0.1"),
        ("infer r.csv", "--interval bootstrap"),
        ("infer r.csv", "--landmarks 3"),
        ("test r.csv r.csv", "--paired"),
        ("test r.csv r.csv", "--metric wasserstein"),
        ("lattice a.txt a.txt", "--draws 9"),
        ("vectorize a.txt --summary betti", "--levels 2"),
        ("plot a.txt --kind barcode", "--band 1"),
        ("angle r.csv --bar 1", "--color-by 1"),
        ("barcode r.csv r.csv", "--nu 2"),
        ("barcode r.csv r.csv --complex cubical --superlevel", "--ratio 2"),
        ("barcode r.csv --complex cech", "--approximate 0.5"),
        ("barcode r.csv --landmarks 3", "--approximate 0.5"),
        ("regress r.csv --domain image --lipschitz 1", "--bounds 0,1"),
        ("test r.csv r.csv --method pooled", "--paired"),
        ("test r.csv r.csv --method long-bars --long-bar 1", "--metric wasserstein"),
    ] {
        let name = flag.split(' ').next().unwrap();
        folder.fails(&format!("{line} {flag}"), 2, &format!("{name} does not apply"));
    }
}

#[test]
fn bad_input_exits_with_1_and_names_the_place() {
    let folder = (Folder::new().with("r.csv", RECTANGLE).with("nan.csv", "1,2\n3,nan\n"))
        .with("ragged.csv", "1,2\n3,4\n5\n6,7\n")
        .with("empty.csv", "")
        .with("four.csv", "1,0,0,5\n0,1,0,6\n")
        .with("backward.txt", "0 1\n3 2\n")
        .with("hidden/.a.txt", "0 1\n")
        .with("a.txt", "0 1\n");
    for (line, words) in [
        ("regress r.csv --domain image --format point-cloud --lipschitz 1", "regression needs"),
        (
            "regress r.csv --domain image --format point-cloud --values a.txt --lipschitz 1",
            "regression needs",
        ),
        ("regress r.csv --columns 1 --domain interval --lipschitz 1", "regression needs"),
        ("regress r.csv --domain disk --lipschitz 1", "is two coordinates"),
        ("regress r.csv --domain sphere --lipschitz 1", "is a unit vector"),
        ("regress four.csv --domain circle --lipschitz 1", "is an angle, or"),
        ("vectorize a.txt --summary euler", "with their degrees"),
        ("vectorize hidden", "the folder has no files"),
        ("vectorize a.txt --degree 0-1", "with their degrees"),
        ("infer none.csv", "cannot open none.csv"),
        ("infer nan.csv", "nan.csv: line 2, column 2"),
        ("infer ragged.csv", "ragged.csv: line 3"),
        ("infer empty.csv", "empty.csv"),
        ("infer r.csv", "too few"),
        ("subsample r.csv --size 5", "larger than the data"),
        ("subsample r.csv --size 3 --complex cubical", "needs points or distances"),
        ("distance backward.txt a.txt", "backward.txt"),
        ("distance a.txt", "second barcode"),
        ("merge r.csv", "only the shards"),
    ] {
        folder.fails(line, 1, words);
    }
}

#[test]
fn the_common_flags_are_taken_by_every_job() {
    let folder = Folder::new().with("-r.csv", RECTANGLE).with("a.txt", "0 1\n");
    let common = "--seed 7 --threads 1 --quiet --max-memory 1G --json";
    for line in [
        "sample circle --count 3",
        "distance a.txt a.txt",
        "lattice a.txt a.txt",
        "vectorize a.txt",
    ] {
        assert!(folder.ok(&format!("{line} {common}")).starts_with('{'), "{line}");
    }
    assert!(folder.ok(&format!("{common} barcode -- -r.csv")).contains("\"death\": \"inf\""));
}

#[test]
fn a_default_may_be_spelled_out() {
    let folder = Folder::new()
        .with("r.csv", RECTANGLE)
        .with("a.txt", "0 1\n")
        .with("balls.csv", "x,y,r\n0,0,1\n3,0,0.5\n");
    for (line, flag) in [
        ("barcode r.csv --complex cubical", "--scale diameter"),
        ("distance a.txt a.txt", "--ground inf"),
        ("barcode a.txt --format facets", "--scale diameter"),
        ("barcode balls.csv --point-radii r", "--complex alpha"),
        ("subsample r.csv --complex witness --size 3 --count 2", "--landmarks 3"),
    ] {
        assert_eq!(folder.ok(&format!("{line} {flag}")), folder.ok(line));
    }
}
