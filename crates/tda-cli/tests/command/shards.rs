//! `tda subsample`, its shards and `tda merge`.

use crate::folder::{Folder, RECTANGLE};

const DRAW: &str = "--size 30 --count 100 --seed 5 --scale radius --threshold 0.7";

fn sharded() -> Folder {
    let mut folder = Folder::new()
        .with_output("a.csv", "sample annulus --count 200")
        .with_output("b.csv", "sample annulus --count 150 --seed 1");
    for shard in 0..3 {
        folder = folder
            .with_output(&shard.to_string(), &format!("subsample a.csv {DRAW} --shard {shard}/3"));
    }
    folder
}

#[test]
fn deaths_are_cut_and_degree_0_is_reduced() {
    let folder = Folder::new().with("r.csv", RECTANGLE);
    let table = |flags: &str| folder.table(&format!("subsample r.csv --size 4 {flags}"));
    assert_eq!(
        table("--count 2 --threshold 4.5"),
        ["sample,dim,birth,death", "0,1,4,4.5", "1,1,4,4.5"]
    );
    assert_eq!(table("--count 1 --degree 0")[1..], ["0,0,0,4", "0,0,0,3", "0,0,0,3"]);
}

#[test]
fn the_indices_redraw_a_sample() {
    let folder = sharded();
    let (points, indices) = (
        folder.table("sample annulus --count 200"),
        folder.table("subsample a.csv --size 30 --count 2 --indices"),
    );
    let rows = indices.iter().filter_map(|row| row.strip_prefix("1,"));
    let folder = folder.with(
        "again.csv",
        &rows
            .map(|row| points[row.parse::<usize>().unwrap() + 1].clone() + "\n")
            .collect::<String>(),
    );
    let loops = |line: &str, prefix: &str| -> Vec<String> {
        folder
            .table(line)
            .iter()
            .filter_map(|row| row.strip_prefix(prefix).map(Into::into))
            .collect()
    };
    assert!(!loops("barcode again.csv", "1,").is_empty());
    assert_eq!(
        loops("barcode again.csv", "1,"),
        loops("subsample a.csv --size 30 --count 2", "1,1,")
    );
}

#[test]
fn merged_shards_are_the_one_run_at_any_number_of_threads() {
    let folder = sharded();
    for threads in [1, 3] {
        assert_eq!(
            folder.ok("merge 2 0 1"),
            folder.ok(&format!("subsample a.csv {DRAW} --threads {threads}"))
        );
    }
}

#[test]
fn inference_from_merged_shards_is_the_direct_run() {
    let folder = sharded()
        .with_output("a.sub", "merge 0 1 2")
        .with_output("b.sub", &format!("subsample b.csv {DRAW}"))
        .with("h", "0.3 0.7\n");
    for flags in ["", "--json --reference h --interval bootstrap --draws 99"] {
        let direct = folder.ok(&format!("infer a.csv {DRAW} {flags}"));
        assert_eq!(folder.ok(&format!("infer a.sub {flags}")), direct);
        assert_eq!(folder.ok(&format!("infer a.sub {DRAW} {flags}")), direct);
    }
    let direct = folder.ok(&format!("test a.csv b.csv {DRAW} --json"));
    for sides in ["a.sub b.sub", "a.sub b.csv", "a.csv b.sub"] {
        assert_eq!(folder.ok(&format!("test {sides} --json")), direct, "{sides}");
    }
    folder.fails("infer a.sub --size 31", 1, "size 30");
    folder.ok(&format!("subsample b.csv {DRAW} --complex cech --output cech.sub"));
    folder.fails("test a.sub cech.sub", 1, "complex is rips in one and cech");
}

#[test]
fn shards_that_do_not_make_a_run_are_refused() {
    let folder = sharded().with_output("c.csv", "sample annulus --count 200 --seed 2");
    let cut = folder.read("2").trim_end().rsplit_once('\n').unwrap().0.to_string() + "\n";
    let folder = (folder
        .with("cut", &cut)
        .with_output("foreign", &format!("subsample c.csv {DRAW} --shard 2/3")))
    .with_output("odd", &format!("subsample a.csv {DRAW} --shard 2/3 --modulus 3"));
    folder.fails("merge 0 2", 1, "1/3 is missing");
    folder.fails("merge 0 1 1 2", 1, "repeated");
    folder.fails("merge 0 1 foreign", 1, "mismatched");
    folder.fails("merge 0 1 odd", 1, "modulus");
    folder.fails("merge 0 1 cut", 1, "cut off");
    folder.fails("infer 0", 1, "missing");
    folder.fails("distance 0", 1, "missing");
}
