//! `tournament`: round robins, Swiss events and knockouts, from the first entry to the last table.

mod action;
mod cards;
mod director;
mod end_date;
mod entry;
mod event;
mod export;
mod format;
mod notices;
mod order;
mod organise;
mod pairings;
mod personal;
mod pick;
mod report;
mod rules;
mod rulings;
mod store;
#[cfg(test)]
mod tests;

use self::action::Action;
use self::order::Order;
use crate::protocol::{Kind, Opt, Outcome, Result, Spec};
use crate::runtime::{Call, Command, Context, Feature, Section};

pub const FEATURE: Feature = Feature {
    section: Section::Club,
    commands: &[Command { spec: SPEC, run }],
    jobs: &[
        (director::JOB, director::resume),
        (end_date::WARNING_JOB, end_date::warn),
        (end_date::JOB, end_date::enforce),
    ],
    suggesters: &[("action", action::suggest), ("format", format::suggest)],
    after_move: Some(store::note_first_move),
    after_end: Some(rulings::after_end),
    transfer: Some(personal::transfer),
    export: personal::EXPORT,
    before_erase: Some(personal::leave_all),
    erase: personal::ERASE,
    ..Feature::NONE
};

const SPEC: Spec = Spec::new(
    "tournament",
    "Run, join or follow a round robin, Swiss or knockout",
)
.details(
    "Anyone can `/tournament create swiss`. Players `/tournament join`, and its creator or \
     an admin says `/tournament start`. From then on I pair each round and open its games.",
)
.main(
    Opt::new(
        "action",
        Kind::Text,
        "create, join, start, withdraw, show, pairings, list, extend, cancel or export",
    )
    .suggested(),
)
.options(&[
    Opt::new(
        "format",
        Kind::Text,
        "swiss, round robin, double round robin or knockout; for export, pgn or csv",
    )
    .suggested(),
    Opt::new("name", Kind::Text, "What it is called"),
    Opt::new("time", Kind::Text, "The time control, such as 3d or 10+5").suggested(),
    Opt::new("rounds", Kind::Number, "How many rounds a Swiss has"),
    Opt::new(
        "group",
        Kind::Number,
        "The most players in one group of a round robin",
    ),
    Opt::new(
        "ends",
        Kind::Text,
        "How long a round may last, such as 14d, or a date",
    ),
    Opt::new("rated", Kind::YesNo, "Whether its games are rated"),
    Opt::new(
        "number",
        Kind::Number,
        "Which tournament, if there could be any doubt",
    ),
    Opt::new(
        "player",
        Kind::Person,
        "For its organiser: whom to withdraw",
    ),
    Opt::new("round", Kind::Number, "Which round's pairings"),
    Opt::new(
        "page",
        Kind::Number,
        "Which page of the standings or pairings",
    ),
    Opt::new(
        "confirm",
        Kind::YesNo,
        "Withdraw or cancel without being asked again",
    ),
]);

fn run(cx: &Context, call: &Call) -> Result<Outcome> {
    let mut order = Order::read(call)?;
    pick::leaver(cx, call, &mut order)?;
    let event = || pick::event(cx, call, &order);
    let outcome = match order.action {
        Action::Create => organise::create(cx, call, &order),
        Action::Join => entry::join(cx, call, event()?),
        Action::Start => organise::start(cx, call, &order, event()?),
        Action::Withdraw => entry::withdraw(cx, call, &order, event()?),
        Action::Show => report::show(cx, call, &event()?),
        Action::Pairings => pairings::show(call, &event()?, order.round),
        Action::Help => Ok(Outcome::answer(SPEC.explain())),
        Action::List => pick::list(cx, call),
        Action::Extend => organise::extend(cx, call, event()?),
        Action::Cancel => organise::cancel(cx, call, event()?),
        Action::Export => export::run(cx, &event()?, order.file),
    };
    outcome.map(about_no_game)
}

/// What opens or ends a whole round of games is not about the first of them.
fn about_no_game(outcome: Outcome) -> Outcome {
    Outcome {
        game: None,
        ..outcome
    }
}
