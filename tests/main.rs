//! Every integration test, in one binary so that it links once.

mod admin;
mod backup;
mod cases;
mod cli;
mod console;
mod convert;
#[cfg(feature = "discord")]
mod discord;
mod doctor;
mod faults;
mod files;
mod layout;
mod licences;
#[cfg(feature = "matrix")]
mod matrix;
mod monitor;
mod openings;
mod privacy;
mod puzzles;
mod ratings;
mod real_time;
mod reminders;
mod replay;
mod review;
mod rules;
#[cfg(target_os = "linux")]
mod scale;
mod simulation;
mod support;
mod thinking;
mod tournaments;
mod transcripts;
mod web;
