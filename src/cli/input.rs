//! A file that is named on the command line, where `-` is standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// The input, and its size, which is 0 if it is not known.
pub fn open(path: &Path) -> Result<(Box<dyn Read>, u64)> {
    if path.as_os_str() == "-" {
        return Ok((Box::new(io::stdin().lock()), 0));
    }
    let file = File::open(path).with_context(|| format!("cannot open {}", path.display()))?;
    let size = file.metadata()?.len();
    Ok((Box::new(file), size))
}

/// A bar for reading so many bytes. It is drawn only on a terminal.
pub fn progress_bar(size: u64) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template(match size {
        0 => "{spinner} {bytes} in {elapsed}",
        _ => "{wide_bar} {bytes}/{total_bytes}, {eta} left",
    })?;
    let bar = ProgressBar::new(size).with_style(style);
    Ok(bar.with_finish(ProgressFinish::AndClear))
}
