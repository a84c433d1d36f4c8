//! The rules on which module may know of which.

use std::path::{Path, PathBuf};

/// Each top-level module with the others that it may name.
const LAYERS: &[(&str, &[&str])] = &[
    ("time", &[]),
    ("chess", &[]),
    ("game", &["chess", "time"]),
    ("rating", &[]),
    ("pairing", &["chess"]),
    ("render", &["chess"]),
    ("engine", &["chess"]),
    ("protocol", &["chess", "render", "time"]),
    ("config", &["engine", "protocol", "time"]),
    ("db", &["chess", "game", "protocol", "time"]),
    ("identity", &["db", "protocol", "time"]),
    (
        "table",
        &["chess", "engine", "game", "identity", "protocol", "time"],
    ),
    (
        "runtime",
        &[
            "config", "db", "engine", "identity", "protocol", "render", "table", "time",
        ],
    ),
    (
        "features",
        &[
            "chess", "db", "engine", "game", "identity", "pairing", "protocol", "rating", "render",
            "runtime", "table", "time",
        ],
    ),
    (
        "chat",
        &["chess", "config", "protocol", "render", "runtime", "time"],
    ),
];

/// The modules that wire the rest together.
const TOP: &[&str] = &["app", "cli", "lib", "main"];

/// Each crate with the only paths that may name it.
const CONFINED: &[(&str, &[&str])] = &[
    ("serenity::", &["chat/discord"]),
    ("matrix_sdk::", &["chat/matrix"]),
    ("tokio::", &["app", "chat", "runtime"]),
    ("rusqlite::", &["db", "features", "identity", "runtime"]),
    ("shakmaty::", &[]),
    ("Timestamp::now", &["runtime/clock"]),
    ("SystemTime::now", &[]),
];

fn files(folder: &Path) -> Vec<PathBuf> {
    let entries = folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path());
    entries
        .flat_map(|path| {
            if path.is_dir() {
                files(&path)
            } else {
                vec![path]
            }
        })
        .collect()
}

/// Each source file's path under `src`, and its text up to its unit tests.
fn sources() -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let source = |path: PathBuf| {
        let name = path
            .strip_prefix(&root)
            .unwrap()
            .to_str()
            .unwrap()
            .replace('\\', "/");
        let text = std::fs::read_to_string(&path).unwrap();
        (
            name,
            text.split("#[cfg(test)]\nmod tests {")
                .next()
                .unwrap()
                .to_owned(),
        )
    };
    files(&root)
        .into_iter()
        .map(source)
        .filter(|(name, _)| !name.contains("/test"))
        .collect()
}

fn first_word(path: &str) -> &str {
    path.split(|c: char| !c.is_alphanumeric()).next().unwrap()
}

#[test]
fn imports_point_one_way() {
    for (name, text) in sources()
        .iter()
        .filter(|(name, _)| !TOP.contains(&first_word(name)))
    {
        let own = first_word(name);
        let (_, allowed) = LAYERS
            .iter()
            .find(|(layer, _)| *layer == own)
            .unwrap_or_else(|| panic!("{name} is in no layer"));
        for used in text.split("crate::").skip(1).map(first_word) {
            assert!(
                used == own || allowed.contains(&used),
                "{name} may not use crate::{used}"
            );
        }
    }
}

#[test]
fn each_library_stays_in_its_place() {
    for (name, text) in sources() {
        for (word, homes) in CONFINED.iter().filter(|(word, _)| text.contains(word)) {
            assert!(
                homes.iter().any(|home| name.starts_with(home)),
                "{name} may not name {word}"
            );
        }
    }
}

#[test]
fn each_module_opens_by_stating_its_job() {
    for (name, text) in sources() {
        assert!(text.starts_with("//! "), "{name}");
    }
}
