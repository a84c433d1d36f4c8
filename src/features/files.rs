//! Games as files: `pgn` gives them out, and `import` takes them in.

mod allowance;
mod export;
mod import;
mod listing;

mod upload;

use crate::runtime::{Feature, Section};

pub const FEATURE: Feature = Feature {
    section: Section::Files,
    commands: &[export::PGN, import::IMPORT],
    export: allowance::EXPORT,

    erase: allowance::ERASE,
    ..Feature::NONE
};
