//! Logs, on standard error.

use std::io::IsTerminal;
use std::sync::OnceLock;

use tracing_subscriber::filter::{EnvFilter, filter_fn};
use tracing_subscriber::prelude::*;

use crate::config::LogFormat;

static FORMAT: OnceLock<LogFormat> = OnceLock::new();

/// Starts logging at the level in `RUST_LOG`, or else at `level`. Only our own lines are ever
/// written, since the spans and errors of HTTP libraries hold tokens.
pub fn start(level: &str, format: LogFormat) {
    let wanted = EnvFilter::try_from_default_env().unwrap_or_else(|_| EnvFilter::new(level));
    let ours = filter_fn(|line| line.target().starts_with(env!("CARGO_CRATE_NAME")));
    let lines = tracing_subscriber::fmt::layer().with_writer(std::io::stderr);
    let lines = match FORMAT.get_or_init(|| format) {
        LogFormat::Text => (lines.with_target(false))
            .with_ansi(std::io::stderr().is_terminal())
            .boxed(),
        LogFormat::Json => {
            std::panic::set_hook(Box::new(|panic| tracing::error!("{panic}")));
            lines.json().flatten_event(true).boxed()
        }
    };
    tracing_subscriber::registry()
        .with(ours)
        .with(wanted)
        .with(lines)
        .init();
}

/// Says why the process is ending, in a way that does not break a log of JSON.
pub fn report_fatal(error: &anyhow::Error) {
    if FORMAT.get() == Some(&LogFormat::Json) && tracing::enabled!(tracing::Level::ERROR) {
        tracing::error!(fatal = true, "{error:#}");
    } else {
        eprintln!("rookery: {error:#}");
    }
}
