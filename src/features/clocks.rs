//! Time in a running game: flags, gifts of time, and what happens after an outage.

mod downtime;
mod flag;
mod moretime;

pub use downtime::after_outage;

use crate::game::Control;
use crate::games::progress;
use crate::games::store::DEADLINE_JOB;
use crate::protocol::Result;
use crate::runtime::{Call, Context, Feature, Section, Suggestion};

pub const FEATURE: Feature = Feature {
    section: Section::Time,
    commands: &[flag::CLAIM, moretime::MORETIME, downtime::RESUME],
    jobs: &[
        (DEADLINE_JOB, flag::check),
        (progress::RESET_JOB, progress::reset_timers_of),
        (downtime::PAUSE_JOB, downtime::pause),
        (downtime::NOTICE_JOB, downtime::after_short_outage),
    ],
    after_step_back: Some(downtime::after_step_back),
    suggesters: &[("time", suggest)],
    after_command: Some(downtime::news),
    export: &[(
        "outage_notices",
        "SELECT ended AS ended_at FROM outages_told WHERE player = ?1",
    )],
    erase: &["DELETE FROM outages_told WHERE player = ?1"],
    ..Feature::NONE
};

/// Suggests what the text would mean, or else the common controls.
fn suggest(_: &Context, _: &Call, typed: &str) -> Result<Vec<Suggestion>> {
    let typed = typed.trim();
    let own = [typed.to_owned(), format!("{typed}d"), format!("{typed}+0")];
    let common = ["3d", "1d", "7d", "10d+1d", "15+10", "10+5", "none"].map(String::from);
    let mut suggestions: Vec<Suggestion> = Vec::new();
    let common = common.into_iter().filter(|it| it.starts_with(typed));
    for value in own.into_iter().chain(common) {
        let Ok(control) = Control::parse(&value) else {
            continue;
        };
        let label = Control::in_words(control);
        if suggestions.iter().all(|known| known.label != label) {
            suggestions.push(Suggestion { label, value });
        }
    }
    Ok(suggestions)
}
