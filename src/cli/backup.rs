//! `rookery backup` and `rookery restore`.

use std::io::Write;
use std::path::{Path, PathBuf, is_separator};

use anyhow::Result;

use super::Files;
use crate::config::Config;
use crate::db::backup::{self, BackupFolder, Restored, Verified};
use crate::runtime::{Clock, sessions};

#[derive(clap::Args)]
pub struct BackupArgs {
    /// A file, or a folder to put one in [default: backups, in the data folder]
    dest: Option<PathBuf>,
    #[command(flatten)]
    files: Files,
}

#[derive(clap::Args)]
pub struct RestoreArgs {
    /// A file from `rookery backup` or from the schedule
    file: PathBuf,
    /// Only check that it could be restored
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    files: Files,
}

/// Standard output gets the path alone, for a script to read.
pub fn backup(BackupArgs { dest, files }: BackupArgs) -> Result<()> {
    let config = Config::load(files.config.as_deref())?;
    let (data, now) = (config.data_folder(files.data), Clock::Real.now());
    let is_folder = |path: &Path| path.is_dir() || path.to_string_lossy().ends_with(is_separator);
    let file = match dest {
        Some(file) if !is_folder(&file) => file,
        folder => BackupFolder(folder.unwrap_or_else(|| config.backup.folder(&data))).new_name(now),
    };
    let to = file.clone();
    let Some(made) = crate::app::unless_interrupted(move || backup::make(&data, &to, now))? else {
        backup::scratch::remove_own(crate::db::folder::parent(&file));
        anyhow::bail!("interrupted, so no backup was made");
    };
    let made = made?;
    eprintln!("Made and verified {}.", describe(&made));
    Ok(writeln!(std::io::stdout(), "{}", file.display())?)
}

pub fn restore(RestoreArgs { file, check, files }: RestoreArgs) -> Result<()> {
    let mut out = std::io::stdout();
    if check {
        let backup = describe(&backup::verify(&file)?);
        return Ok(writeln!(out, "{} is sound: {backup}.", file.display())?);
    }
    let data = Config::load(files.config.as_deref())?.data_folder(files.data);
    let (data, is_new) = (std::path::absolute(&data)?, !data.exists());
    let Restored { backup, aside } =
        backup::restore(&file, &data, Clock::Real.now(), sessions::end_everyones)?;
    writeln!(out, "Restored {} to {}.", describe(&backup), data.display())?;
    if is_new {
        writeln!(
            out,
            "That folder is new. If the bot keeps its data elsewhere, name that with --data."
        )?;
    }
    if let Some(aside) = aside {
        writeln!(out, "What was there is now in {}.", aside.display())?;
    }
    writeln!(out, "Clocks will get back the time since the backup.")?;
    if backup.manifest.has_matrix() {
        writeln!(
            out,
            "With a Matrix password the bot will sign in as a new device. If it has a Matrix \
             token, give it one from a fresh login before you start it."
        )?;
    }
    Ok(())
}

fn describe(Verified { manifest, contents }: &Verified) -> String {
    let made = manifest.made.strftime("%Y-%m-%d %H:%M UTC");
    let keys = match manifest.has_matrix() {
        true => ", with the Matrix keys",
        false => "",
    };
    format!("the backup of {made} ({contents}{keys})")
}
