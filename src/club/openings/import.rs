//! Loading tables of openings from an operator's files.

use std::collections::BTreeMap;
use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use rusqlite::Connection;

use super::{Opening, file};
use crate::db::{Sql, atomically, value};
use crate::protocol::counted;

/// Forty times the whole of Lichess's table.
const LARGEST_MIB: u64 = 16;

/// How many positions an import named, and how many all imports so far have.
pub struct Loaded {
    pub named: usize,
    total: usize,
}

impl fmt::Display for Loaded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { named, total } = *self;
        write!(f, "Named {}.", counted(named, "position"))?;
        if total > named {
            write!(f, " With earlier imports, there are {total}.")?;
        }
        Ok(())
    }
}

/// Loads these files, and the `.tsv` files of these folders, or nothing if any has a fault. Of two
/// names for one position the later is kept. With `replace`, earlier imports are forgotten.
pub fn import(db: &Connection, paths: &[PathBuf], replace: bool) -> Result<Loaded> {
    let mut openings = BTreeMap::new();
    for path in paths {
        for file in files_at(path)? {
            openings.extend(read(&file)?);
        }
    }
    atomically(db, || {
        if replace {
            db.run("DELETE FROM openings", [])?;
        }
        for (position, Opening { eco, name }) in &openings {
            let sql = "REPLACE INTO openings VALUES (?, ?, ?)";
            db.run(sql, (position, eco, name))?;
        }
        Ok(Loaded {
            named: openings.len(),
            total: db.one("SELECT count(*) FROM openings", [], value)?,
        })
    })
}

fn files_at(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut files: Vec<PathBuf> = (path.read_dir())
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect())
        .with_context(|| format!("cannot read {}", path.display()))?;
    files.retain(|file| {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        // macOS leaves a hidden `._a.tsv` beside each file that it copies.
        name.to_lowercase().ends_with(".tsv") && !name.starts_with('.')
    });
    ensure!(
        !files.is_empty(),
        "{} has no .tsv file. Name the files, or the folder that holds them",
        path.display()
    );
    files.sort();
    Ok(files)
}

fn read(path: &Path) -> Result<Vec<(String, Opening)>> {
    let (name, largest, mut bytes) = (path.display(), LARGEST_MIB << 20, Vec::new());
    File::open(path)
        .and_then(|file| file.take(largest + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {name}"))?;
    ensure!(
        bytes.len() as u64 <= largest,
        "{name} is larger than the limit of {LARGEST_MIB} MiB. Split it into several files"
    );
    file::read(&bytes).map_err(|fault| anyhow!("{name}, {fault}"))
}
