//! The rules on which module may know of which, and which may write a table.

pub mod source;

use std::collections::{BTreeMap, BTreeSet};

use source::{origins, sources};

/// Each top-level module with the others that it may name.
const LAYERS: &[(&str, &str)] = &[
    ("time", ""),
    ("decode", ""),
    ("chess", "decode"),
    ("game", "chess time"),
    ("rating", ""),
    ("pairing", "chess"),
    ("render", "chess"),
    ("engine", "chess"),
    ("protocol", "chess render time"),
    ("config", "decode engine protocol time"),
    ("db", "chess game protocol time"),
    ("identity", "db protocol time"),
    (
        "runtime",
        "chess config db engine game identity protocol render time",
    ),
    (
        "club",
        "chess db decode game identity protocol rating render runtime time",
    ),
    (
        "games",
        "chess club db decode engine game identity pairing protocol render runtime time",
    ),
    (
        "features",
        "chess club db decode engine game games identity pairing protocol rating render runtime time",
    ),
    (
        "chat",
        "chess config decode games protocol render runtime time",
    ),
    (
        "web",
        "chess club config game games identity protocol render runtime time",
    ),
];

/// The modules that wire the rest together.
const TOP: &[&str] = &["app", "cli", "lib", "main"];

/// Each crate with the only paths that may name it.
const CONFINED: &[(&str, &str)] = &[
    ("tokio_tungstenite::", "chat/discord"),
    ("matrix_sdk::", "chat/matrix"),
    ("tokio::", "app chat runtime web"),
    ("askama::", "web"),
    ("rusqlite::", "club db features games identity runtime"),
    ("encoding_rs", "decode"),
    ("shakmaty::", ""),
    ("Timestamp::now", "runtime/clock"),
    ("SystemTime::now", ""),
];

/// Within these, no files may import each other in a circle.
const WITHOUT_CYCLES: &[&str] = &["chat", "club", "features", "games"];

#[test]
fn imports_point_one_way() {
    for source in sources().iter().filter(|it| !TOP.contains(&&*it.module[0])) {
        let (name, own) = (&source.name, &source.module[0]);
        let layer = LAYERS.iter().find(|(layer, _)| layer == own);
        let (_, allowed) = layer.unwrap_or_else(|| panic!("{name} is in no layer"));
        for path in source.paths() {
            let used = &path[0];
            assert!(
                used == own || allowed.split(' ').any(|it| it == used),
                "{name} may not use crate::{used}"
            );
        }
    }
}

#[test]
fn no_feature_imports_another() {
    for source in sources()
        .iter()
        .filter(|it| it.name.starts_with("features/"))
    {
        for path in source.paths().iter().filter(|path| path[0] == "features") {
            let (name, used) = (&source.name, path.join("::"));
            assert_eq!(path.get(1), source.module.get(1), "{name} uses {used}");
        }
    }
}

/// A file and its folder count as one module.
#[test]
fn siblings_do_not_import_each_other_in_a_circle() {
    let sources = sources();
    let origins = origins(&sources);
    let mut imports = BTreeSet::new();
    for source in (sources.iter()).filter(|it| WITHOUT_CYCLES.contains(&&*it.module[0])) {
        for path in source.paths() {
            let path = origins.get(&path).unwrap_or(&path);
            if let Some(at) = source.module.iter().zip(path).position(|(a, b)| a != b) {
                imports.insert((source.module[..=at].join("/"), path[..=at].join("/")));
            }
        }
    }
    // An import is in no circle if nothing leads into it, or nothing leads on from it.
    loop {
        let before = imports.clone();
        imports.retain(|(from, to)| {
            before.iter().any(|it| it.1 == *from) && before.iter().any(|it| it.0 == *to)
        });
        if imports == before {
            break;
        }
    }
    assert!(imports.is_empty(), "{imports:?}");
}

/// A writer is one feature, one part of `club`, or any other top-level module.
#[test]
fn each_table_has_one_writer() {
    let mut writers = BTreeMap::<String, BTreeSet<String>>::new();
    for source in sources() {
        let depth = 1 + usize::from(["club", "features"].contains(&&*source.module[0]));
        let writer = source.module[..depth.min(source.module.len())].join("/");
        for table in written_tables(&source.code) {
            writers.entry(table).or_default().insert(writer.clone());
        }
    }
    for table in ["games", "seats"] {
        assert_eq!(Vec::from_iter(&writers[table]), ["games"]);
    }
    writers.retain(|_, writers| writers.len() > 1);
    assert!(writers.is_empty(), "{writers:#?}");
}

fn written_tables(code: &str) -> Vec<String> {
    let words = code.split(|c: char| !c.is_alphanumeric() && c != '_');
    let skipped = ["", "OR", "IGNORE", "REPLACE"];
    let words = Vec::from_iter(words.filter(|word| !skipped.contains(word)));
    let table = |three: &[&str]| match three {
        [_, "INTO" | "UPDATE", table] | ["DELETE", "FROM", table] if *table != "SET" => {
            Some(table.to_string())
        }
        _ => None,
    };
    words.windows(3).filter_map(table).collect()
}

#[test]
fn a_result_is_written_by_one_function() {
    for source in sources() {
        let is_home = ["games/ending.rs", "games/store.rs"].contains(&&*source.name);
        for word in ["save_ending(", "feature.after_end", "ratings::record("] {
            assert!(is_home || !source.code.contains(word), "{}", source.name);
        }
    }
}

#[test]
fn each_library_stays_in_its_place() {
    for source in sources() {
        for (word, homes) in CONFINED.iter().filter(|it| source.code.contains(it.0)) {
            let name = &source.name;
            assert!(
                homes.split_whitespace().any(|home| name.starts_with(home)),
                "{name} may not name {word}"
            );
        }
    }
}

#[test]
fn each_module_opens_by_stating_its_job() {
    for source in sources() {
        assert!(source.has_doc, "{}", source.name);
    }
}
