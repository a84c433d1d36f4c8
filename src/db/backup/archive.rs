//! A backup's format: a tar file under zstd with a checksum, whose first entry lists the rest.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use tar::{Archive, Builder, Entries, Header};

use crate::db::folder::{self, DATABASE, MATRIX};
use crate::time::Moment;

const MANIFEST: &str = "rookery-backup.json";
const LARGEST_MANIFEST: u64 = 1 << 20;
/// A tar file may be padded with zeros after its end.
const MOST_PADDING: u64 = 1 << 20;
const FORMAT: u32 = 1;
const NOT_A_BACKUP: &str = "it is not a Rookery backup, or not the whole of one";
const DAMAGED: &str = "it is cut short or damaged; try an earlier backup";

#[derive(Serialize, Deserialize)]
pub struct Manifest {
    format: u32,
    /// The version that made it.
    rookery: String,
    pub made: Timestamp,
    /// Each file's path from the data folder, and its size.
    pub(super) files: BTreeMap<String, u64>,
}

impl Manifest {
    pub fn has_matrix(&self) -> bool {
        self.files.keys().any(|name| name.starts_with(MATRIX))
    }
}

/// Packs the files `names` of the folder `from` into a new file, and syncs it.
pub fn pack(from: &Path, names: &[String], to: &Path, now: Moment) -> io::Result<()> {
    let sized = |name: &String| Ok((name.clone(), from.join(name).metadata()?.len()));
    let manifest = Manifest {
        format: FORMAT,
        rookery: env!("CARGO_PKG_VERSION").into(),
        made: now.timestamp(),
        files: names.iter().map(sized).collect::<io::Result<_>>()?,
    };
    let mut packed = zstd::Encoder::new(folder::create_file(to)?, 0)?;
    packed.include_checksum(true)?;
    let mut tar = Builder::new(packed);
    let mut append = |name: &str, size, bytes: &mut dyn Read| {
        let mut header = Header::new_ustar();
        header.set_size(size);
        header.set_mode(0o600);
        header.set_uid(0);
        header.set_gid(0);
        header.set_mtime(manifest.made.as_second().unsigned_abs());
        tar.append_data(&mut header, name, bytes)
    };
    let json = serde_json::to_vec_pretty(&manifest)?;
    append(MANIFEST, json.len() as u64, &mut &json[..])?;
    for (name, &size) in &manifest.files {
        append(name, size, &mut File::open(from.join(name))?)?;
    }
    tar.into_inner()?.finish()?.sync_all()
}

/// Whether a file begins as a backup does.
pub fn is_backup(file: &Path) -> bool {
    let read = || read_manifest(&mut open(file)?.entries()?.raw(true));
    file.is_file() && read().is_ok()
}

/// Writes out the files that the manifest lists, and refuses a backup with more or fewer.
pub fn unpack(file: &Path, into: &Path) -> Result<Manifest> {
    let mut tar = open(file)?;
    // Raw mode does not parse long-name entries: we write none, and one of any size would be read
    // into memory.
    let mut entries = tar.entries()?.raw(true);
    let manifest = read_manifest(&mut entries)?;
    let mut expected = manifest.files.clone();
    for entry in entries {
        let mut entry = entry.map_err(|_| anyhow!(DAMAGED))?;
        let name = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
        ensure!(
            folder::is_backed_up(&name) && entry.header().entry_type().is_file(),
            "it holds {name:?}, which has no place in a Rookery backup"
        );
        let size = entry.size();
        ensure!(expected.remove(&name) == Some(size), DAMAGED);
        let path = into.join(&name);
        folder::create(folder::parent(&path))?;
        let written = extract(&mut entry, folder::create_file(&path)?)?;
        ensure!(written == size, DAMAGED);
    }
    // The checksum comes last, and is compared only once it has been read.
    let rest = io::copy(&mut tar.into_inner().take(MOST_PADDING), &mut io::sink());
    let is_complete = rest.is_ok_and(|rest| rest < MOST_PADDING) && expected.is_empty();
    ensure!(is_complete, DAMAGED);
    Ok(manifest)
}

/// Unlike `io::copy`, it tells a damaged backup from a full disk.
fn extract(entry: &mut impl Read, mut file: File) -> Result<u64> {
    const CANNOT_WRITE: &str = "it cannot be unpacked; is the disk full?";
    let (mut buffer, mut written) = (vec![0; 1 << 16], 0);
    loop {
        let length = entry.read(&mut buffer).map_err(|_| anyhow!(DAMAGED))?;
        if length == 0 {
            file.sync_all().context(CANNOT_WRITE)?;
            return Ok(written);
        }
        file.write_all(&buffer[..length]).context(CANNOT_WRITE)?;
        written += length as u64;
    }
}

fn open(file: &Path) -> Result<Archive<impl Read + use<>>> {
    Ok(Archive::new(zstd::Decoder::new(File::open(file)?)?))
}

fn read_manifest(entries: &mut Entries<impl Read>) -> Result<Manifest> {
    let first = entries.next().and_then(Result::ok);
    let first = first.filter(|entry| *entry.path_bytes() == *MANIFEST.as_bytes());
    let json = first.context(NOT_A_BACKUP)?.take(LARGEST_MANIFEST);
    let json: serde_json::Value = serde_json::from_reader(json).map_err(|_| anyhow!(DAMAGED))?;
    ensure!(
        json["format"].as_u64() <= Some(FORMAT.into()),
        "it was made by a newer Rookery than this one ({}), so upgrade it",
        env!("CARGO_PKG_VERSION")
    );
    let manifest: Manifest = serde_json::from_value(json).map_err(|_| anyhow!(NOT_A_BACKUP))?;
    ensure!(manifest.files.contains_key(DATABASE), NOT_A_BACKUP);
    Ok(manifest)
}
