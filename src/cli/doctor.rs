//! `rookery doctor`: a line for each check, and status 1 if any found a fault.

use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;

use super::Files;
use crate::app::doctor::{CheckResult, run_checks};

pub fn run(files: Files) -> Result<ExitCode> {
    let (mut out, mut faults) = (std::io::stdout(), 0);
    run_checks(files.config.as_deref(), files.data, |subject, result| {
        faults += usize::from(matches!(result, CheckResult::Fault(_)));
        let (mark, words) = match result {
            CheckResult::Passed(words) => ("ok", words),
            CheckResult::Note(words) => ("note", words),
            CheckResult::Fault(words) => ("FAULT", words),
        };
        // If standard output is closed, the exit status still gives the result.
        let _ = writeln!(out, "{mark:<6}{subject:<10}{words}");
    })?;
    let _ = match faults {
        0 => writeln!(out, "Nothing needs fixing."),
        1 => writeln!(out, "1 thing needs fixing."),
        _ => writeln!(out, "{faults} things need fixing."),
    };
    Ok(ExitCode::from(u8::from(faults > 0)))
}
