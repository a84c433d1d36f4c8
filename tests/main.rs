//! Every integration test, in one binary so that it links once.

mod admin;
mod cases;
mod cli;
mod console;
mod convert;
#[cfg(feature = "discord")]
mod discord;
mod files;
mod layout;
#[cfg(feature = "matrix")]
mod matrix;
mod privacy;
mod ratings;
mod real_time;
mod reminders;
mod review;
mod rules;
#[cfg(target_os = "linux")]
mod scale;
mod simulation;
mod support;
mod thinking;
mod tournaments;
mod transcripts;
