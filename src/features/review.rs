//! An engine's review of a finished game: accuracy, mistakes, a graph, boards and annotated PGN.
//!
//! `request` queues one, `work` has the engine evaluate each position, `judgement` applies the
//! `measures` to what it found, and `report` writes the posts.

mod annotate;
mod judgement;
mod measures;
mod report;
mod request;
mod store;
#[cfg(test)]
mod tests;
mod view;
mod work;

use crate::runtime::{Feature, Section};

pub const FEATURE: Feature = Feature {
    section: Section::Learning,
    commands: &[request::REVIEW],
    tasks: &[(work::TASK, work::prepare)],
    result_buttons: Some(request::buttons),
    game_view: Some(view::add),
    export: &[store::EXPORT],
    erase: &[store::ERASE],
    ..Feature::NONE
};
