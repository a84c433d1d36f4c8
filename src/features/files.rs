//! Games as files: `pgn` gives them out, and `import` takes them in.

mod allowance;
mod export;
mod import;
mod listing;
mod share;
mod upload;

use crate::runtime::{Feature, Section};

pub const FEATURE: Feature = Feature {
    section: Section::Files,
    commands: &[export::PGN, import::IMPORT, share::SHARE],
    export: &[(
        "import_allowance",
        "SELECT at AS used_at, cost FROM imports JOIN accounts ON id = account WHERE player = ?1",
    )],
    erase: &["DELETE FROM imports WHERE account IN (SELECT id FROM accounts WHERE player = ?1)"],
    ..Feature::NONE
};
