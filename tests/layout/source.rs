//! The source files without their tests and comments, and the modules that each names.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// A module's or an item's path from the crate's root.
pub type ModulePath = Vec<String>;

pub struct Source {
    /// Its path under `src`.
    pub name: String,
    pub module: ModulePath,
    pub has_doc: bool,
    pub code: String,
}

pub fn sources() -> Vec<Source> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let read = |path: PathBuf| {
        let name = path.strip_prefix(&root).unwrap().to_str().unwrap();
        Source::new(name, &std::fs::read_to_string(&path).unwrap())
    };
    let all = files(&root).into_iter().map(read);
    all.filter(|source| !source.module.iter().any(|it| it.starts_with("test")))
        .collect()
}

fn files(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|it| files(&it.unwrap().path())).collect(),
        Err(_) => vec![path.to_owned()],
    }
}

impl Source {
    pub fn new(name: &str, text: &str) -> Self {
        let name = name.replace('\\', "/");
        let module = name.trim_end_matches(".rs").split('/').map(String::from);
        let before_tests = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let lines = before_tests.lines().map(str::trim);
        Self {
            module: module.collect(),
            has_doc: text.starts_with("//! "),
            code: Vec::from_iter(lines.filter(|line| !line.starts_with("//"))).join("\n"),
            name,
        }
    }

    /// Every path in it that begins with `crate::` or `super::`, made absolute.
    pub fn paths(&self) -> Vec<ModulePath> {
        let starts = ["crate::", "super::"].map(|start| self.code.match_indices(start));
        (starts.into_iter().flatten())
            .filter(|&(at, _)| !self.code[..at].ends_with("::"))
            .flat_map(|(at, _)| expand(&mut &self.code[at..], self.module.clone()))
            .collect()
    }
}

/// Reads one path from `rest`, with any `{…}` in it, relative to `path`.
fn expand(rest: &mut &str, mut path: ModulePath) -> Vec<ModulePath> {
    loop {
        if let Some(inside) = rest.strip_prefix('{') {
            *rest = inside.trim_start();
            let mut all = Vec::new();
            while !rest.starts_with('}') {
                all.extend(expand(rest, path.clone()));
                let end = rest.find([',', '}']).unwrap();
                *rest = rest[end..].trim_start_matches([',', ' ', '\n']);
            }
            *rest = &rest[1..];
            return all;
        }
        let end = rest.find(|c: char| !c.is_alphanumeric() && c != '_');
        let (word, tail) = rest.split_at(end.unwrap_or(rest.len()));
        match word {
            "crate" => path.clear(),
            "super" => drop(path.pop()),
            "self" => {}
            _ => path.push(word.to_owned()),
        }
        *rest = tail.strip_prefix("::").unwrap_or(tail);
        if !tail.starts_with("::") {
            return vec![path];
        }
    }
}

/// For each item that a module imports or re-exports from its own folder, where it is defined.
pub fn origins(sources: &[Source]) -> BTreeMap<ModulePath, ModulePath> {
    let mut origins = BTreeMap::new();
    for source in sources {
        for (at, keyword) in source.code.match_indices("use ") {
            let mut rest = &source.code[at + keyword.len()..];
            for path in expand(&mut rest, source.module.clone()) {
                let child = path.get(..=source.module.len());
                if path.starts_with(&source.module)
                    && sources.iter().any(|it| Some(&it.module[..]) == child)
                {
                    let alias = [&source.module[..], &path[path.len() - 1..]].concat();
                    origins.insert(alias, path);
                }
            }
        }
    }
    origins
}

#[test]
fn paths_are_found_in_groups_and_in_expressions() {
    let text =
        "use super::{a, b::{self, C}};\n// crate::no\nfn f() { crate::x::y(super::super::z) }";
    let paths = Source::new("top/mid/file.rs", text).paths();
    let paths = Vec::from_iter(paths.iter().map(|path| path.join("/")));
    let expected = ["x/y", "top/mid/a", "top/mid/b", "top/mid/b/C", "top/z"];
    assert_eq!(paths, expected);
}
