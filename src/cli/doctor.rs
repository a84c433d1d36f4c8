//! `rookery doctor`: a line for each check, and status 1 if any found a fault.

use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;

use super::Files;
use crate::app::doctor::{Finding, examine};

pub fn run(files: Files) -> Result<ExitCode> {
    let (mut out, mut faults) = (std::io::stdout(), 0);
    examine(files.config.as_deref(), files.data, |subject, finding| {
        faults += usize::from(matches!(finding, Finding::Fault(_)));
        let (mark, words) = match finding {
            Finding::Fine(words) => ("ok", words),
            Finding::Note(words) => ("note", words),
            Finding::Fault(words) => ("FAULT", words),
        };
        // The status gives the verdict even where nobody is reading.
        let _ = writeln!(out, "{mark:<6}{subject:<10}{words}");
    })?;
    let _ = match faults {
        0 => writeln!(out, "Nothing needs mending."),
        1 => writeln!(out, "1 thing needs mending."),
        _ => writeln!(out, "{faults} things need mending."),
    };
    Ok(ExitCode::from(u8::from(faults > 0)))
}
