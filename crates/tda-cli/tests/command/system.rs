//! Output files, pipes and memory.

use std::process::Stdio;

use crate::folder::{Folder, RECTANGLE};

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let folder = Folder::new();
    let mut child = folder
        .command("sample circle --count 50000")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn an_old_file_is_replaced_only_by_a_whole_result() {
    let folder = Folder::new().with("r.csv", RECTANGLE).with("out", "old");
    folder.fails("infer r.csv --output out", 1, "too few");
    assert_eq!(folder.read("out"), "old");
    assert_eq!(folder.ok("barcode r.csv --output out"), "");
    assert_eq!(folder.read("out"), folder.ok("barcode r.csv"));
    assert_eq!(folder.names("."), ["out", "r.csv"]);
}

#[test]
fn a_destination_is_checked_before_the_work() {
    let folder = Folder::new().with("r.csv", RECTANGLE);
    folder.fails("infer none.csv --output no/such/out", 1, "cannot write no/such/out");
    folder.fails("infer none.csv --report .", 1, "cannot write .");
    folder.fails("barcode r.csv --output ./r.csv", 2, "would overwrite");
    folder.fails("barcode r.csv --output same --report same", 2, "would overwrite");
    assert_eq!(folder.read("r.csv"), RECTANGLE);
}

/// A limit on the size of files stands in for a full disk, or kills the writer if its signal is left on.
#[cfg(unix)]
#[test]
fn a_write_that_fails_or_is_killed_leaves_the_old_file() {
    let folder = Folder::new().with("out", "old");
    for (trap, code) in [("trap '' XFSZ;", Some(1)), ("", None)] {
        let script =
            format!("{trap} ulimit -c 0; ulimit -f 8; exec \"$0\" sample circle --output out");
        let mut shell = std::process::Command::new("sh");
        let output = shell
            .current_dir(&folder.0)
            .args(["-c", &script, env!("CARGO_BIN_EXE_tda")])
            .output()
            .unwrap();
        assert_eq!((output.status.code(), folder.read("out")), (code, "old".into()));
        assert!(code.is_none() || folder.names(".") == ["out"]);
    }
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_links_and_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::new().with("private", "old");
    std::fs::set_permissions(folder.0.join("private"), PermissionsExt::from_mode(0o600)).unwrap();
    symlink("private", folder.0.join("link")).unwrap();
    folder.ok("sample circle --count 1 --output link");
    assert!(folder.0.join("link").is_symlink() && folder.read("private").starts_with("x1,x2"));
    assert_eq!(folder.0.join("private").metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_job_that_cannot_fit_is_refused_with_a_way_out() {
    let folder = Folder::new()
        .with_output("box.csv", "sample box --count 8000")
        .with_output("box.sub", "subsample box.csv --size 5 --count 3000");
    folder.fails("barcode box.csv --max-memory 8M", 1, "threshold");
    folder.ok("barcode box.csv --max-memory 8M --threshold 0.1");
    folder.fails("infer box.csv --geodesic 9 --size 50 --max-memory 8M", 1, "--densest 0.0905");
    folder.ok("barcode box.csv --geodesic 9 --densest 0.0905 --max-memory 8M");
    folder.fails("distance box.sub --max-memory 8M", 1, "needs 68.7 MiB");
    folder.fails("barcode box.csv --geodesic 9 --max-memory 8M", 1, "--densest 0.0905");
    folder.fails("distance box.sub box.sub --max-memory 8M", 1, "needs 68.7 MiB");
    folder.fails("vectorize box.sub --max-memory 8M", 1, "lower --resolution");
    folder.fails("test box.csv box.csv --count 90000000 --max-memory 1G", 1, "lower --count");
    folder.fails("subsample box.csv --count 90000000 --max-memory 1G", 1, "--shard");
    folder.fails(
        "sample box --count 5000000 --max-memory 8M --output out",
        1,
        "the limit is 8.0 MiB",
    );
    assert_eq!(folder.names("."), ["box.csv", "box.sub"]);
}

#[test]
fn windows_and_paths_that_cannot_fit_are_refused_before_they_are_made() {
    let rows = |row: fn(u32) -> String| String::from_iter((0..2047).map(row));
    let folder = (Folder::new().with("wave.csv", &rows(|at| format!("{}\n", at * at % 101))))
        .with("path.csv", &format!("from,to\n{}", rows(|at| format!("{at},{}\n", at + 1))));
    // 1024 windows of 1024 numbers, and half of the distances between 2048 nodes.
    folder.fails("barcode wave.csv --window 1024 --max-memory 6M", 1, "windows needs 8.0 MiB");
    folder.fails("barcode path.csv --network paths --max-memory 6M", 1, "nodes needs 16.0 MiB");
}

#[test]
fn an_input_is_not_overwritten_however_it_is_reached() {
    let folder = Folder::new().with("a/0", RECTANGLE).with("b/0", RECTANGLE).with("r", RECTANGLE);
    for line in [
        "test a b --output a/0",
        "lattice b a --report ./a/0",
        "study a b --mesh r --output b/../a/0",
        "average a --output a/0",
        "infer r --null a --output a/0",
        "test r r --method nearest --reference r --alternative b/0,a/0 --output a/0",
    ] {
        folder.fails(line, 2, "would overwrite");
    }
    if cfg!(target_os = "linux") {
        let input = std::fs::File::open(folder.0.join("a/0")).unwrap();
        let output = folder.command("barcode - --output a/0").stdin(input).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
    }
    assert_eq!(folder.read("a/0"), RECTANGLE);
    folder.ok("lattice a b --output a/new");
}

#[cfg(unix)]
#[test]
fn the_report_and_the_result_never_share_a_place() {
    let folder = Folder::new().with("sub/r.csv", RECTANGLE);
    std::os::unix::fs::symlink(".", folder.0.join("here")).unwrap();
    std::os::unix::fs::symlink("out", folder.0.join("link")).unwrap();
    for flags in [
        "--output out --report sub/../out",
        "--output out --report here/out",
        "--output link --report out",
        "--json --report -",
        "--output - --report /dev/stdout",
    ] {
        folder.fails(&format!("barcode sub/r.csv {flags}"), 2, "same place");
    }
    if cfg!(target_os = "linux") {
        let file = std::fs::File::create(folder.0.join("page")).unwrap();
        let output = folder.command("barcode sub/r.csv --report page").stdout(file).output();
        assert_eq!(output.unwrap().status.code(), Some(2));
    }
    assert!(folder.ok("barcode sub/r.csv --report - --output out").ends_with("</html>\n"));
    folder.ok("barcode sub/r.csv --report /dev/null --output /dev/null");
}

#[cfg(unix)]
#[test]
fn a_dangling_link_is_followed_and_a_read_only_file_is_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::new().with("sub/kept", "old");
    symlink("new", folder.0.join("sub/link")).unwrap();
    symlink("loop", folder.0.join("loop")).unwrap();
    std::fs::set_permissions(folder.0.join("sub/kept"), PermissionsExt::from_mode(0o444)).unwrap();
    folder.ok("sample circle --output sub/link");
    assert!(folder.0.join("sub/link").is_symlink() && folder.read("sub/new").starts_with("x1,x2"));
    folder.fails("sample circle --output loop", 1, "circle");
    folder.fails("sample circle --output sub/kept", 1, "cannot write sub/kept");
    assert_eq!(folder.read("sub/kept"), "old");
}

#[test]
fn a_name_that_promises_another_format_is_refused() {
    let folder = Folder::new().with("r.csv", RECTANGLE);
    folder.fails("plot r.csv --kind cloud --output x.PNG", 2, "no png files");
    folder.fails("barcode r.csv --report x.pdf", 2, "no pdf files");
    folder.fails("sample circle --output x.npy", 2, "no npy files");
    assert_eq!(folder.names("."), ["r.csv"]);
}

#[cfg(unix)]
#[test]
fn text_from_files_and_their_names_stays_text() {
    let folder = Folder::new().with("r.csv", RECTANGLE);
    let bars = folder.ok("barcode r.csv").replace("# modulus: 2\n", &"# modulus: 2\n".repeat(2));
    let folder = folder.with("a\x1b\u{9b}.csv", &bars);
    assert_eq!(folder.ok("barcode a\x1b\u{9b}.csv --json").matches("\"modulus\"").count(), 1);
    for line in ["vectorize", "vectorize --json", "plot"] {
        let output = folder.ok(&format!("{line} a\x1b\u{9b}.csv"));
        assert!(!output.contains(['\x1b', '\u{9b}']), "{output}");
    }
}
