//! `rookery import openings`.

use std::fs;

use crate::support::console::{Console, rookery, text_of};

const HEADINGS: &str = "eco\tname\tpgn\n";

/// A console that has stopped, having imported 1. Nh3, 1. e4 c5 and 1. e4 e6, and a folder of
/// tables that name the first two.
fn club() -> Console {
    let mut console = Console::new();
    for moves in ["1. Nh3", "1. e4 c5", "1. e4 e6"] {
        console.ok(&format!("alice: import {moves}"));
    }
    console.finish();
    fs::create_dir(console.folder.path().join("tables")).unwrap();
    for (name, rows) in [
        ("tables/a.tsv", "A00\tRim *Knight*\t1. Nh3\n"),
        ("tables/B.TSV", "B20\tSizilianisch\t1. e4 c5\n"),
        ("tables/README.md", "Not a table."),
        ("bad.tsv", "C00\tFranzösisch\t1. e4 e6\nC00\tOops\t1. e5\n"),
    ] {
        let path = console.folder.path().join(name);
        fs::write(path, format!("{HEADINGS}{rows}")).unwrap();
    }
    console
}

/// What it printed: to standard output if it succeeded, and to standard error if not.
fn import(console: &Console, args: &[&str]) -> Result<String, String> {
    let mut command = rookery(console.folder.path());
    let output = command.args(["import", "openings"]).args(args).output();
    let (output, text) = (output.unwrap(), |bytes| String::from_utf8(bytes).unwrap());
    match output.status.success() {
        true => Ok(text(output.stdout)),
        false => Err(text(output.stderr)),
    }
}

fn names(console: &mut Console) -> [String; 3] {
    console.restart("0s");
    let names = [1, 2, 3].map(|game| {
        let pgn = text_of(&console.ok(&format!("alice: pgn game:{game}")));
        let tag = pgn.lines().find(|line| line.starts_with("[Opening "));
        tag.map_or("", |tag| tag.split('"').nth(1).unwrap()).into()
    });
    console.finish();
    names
}

#[test]
fn imported_names_outrank_the_built_in_ones_and_add_up_until_replaced() {
    let mut console = club();
    assert_eq!(
        names(&mut console),
        ["", "Sicilian Defense", "French Defense"]
    );
    for paths in [&["tables"][..], &["tables/a.tsv", "tables/B.TSV"]] {
        assert_eq!(import(&console, paths).unwrap(), "Named 2 positions.\n");
    }
    let said = import(&console, &["tables/a.tsv"]).unwrap();
    assert_eq!(
        said,
        "Named 1 position. With earlier imports, there are 2.\n"
    );
    assert_eq!(
        names(&mut console),
        ["Rim *Knight*", "Sizilianisch", "French Defense"]
    );

    import(&console, &["--replace", "tables/a.tsv"]).unwrap();
    assert_eq!(
        names(&mut console),
        ["Rim *Knight*", "Sicilian Defense", "French Defense"]
    );
}

#[test]
fn one_fault_keeps_everything_out() {
    let mut console = club();
    for (path, cause) in [
        ("bad.tsv", "bad.tsv, line 3: `e5` is illegal at move 1"),
        ("missing.tsv", "cannot read missing.tsv"),
        ("data", "data has no .tsv file"),
        ("data/rookery.db", "rookery.db, line 1: the headings"),
    ] {
        let said = import(&console, &["tables", path]).unwrap_err();
        assert!(
            said.contains("nothing was imported") && said.contains(cause),
            "{said}"
        );
    }
    assert_eq!(
        names(&mut console),
        ["", "Sicilian Defense", "French Defense"]
    );
}

#[test]
fn a_running_bot_keeps_the_import_out_of_its_own_folder_only() {
    let mut console = club();
    console.restart("0s");
    console.ok("alice: help");
    let said = import(&console, &["tables"]).unwrap_err();
    assert!(said.contains("another Rookery is using"), "{said}");
    import(&console, &["tables", "--data", "other"]).unwrap();
}
