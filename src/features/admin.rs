//! `admin`: a community's defaults, channels, results and bars. Each act is announced and recorded.

mod bars;
mod channels;
mod defaults;
mod log;
mod order;
mod over_the_board;
mod results;

use self::order::{Order, Task};
use crate::club::channels::Rule;
use crate::protocol::{Access, Kind, Opt, Outcome, Result, Spec};
use crate::runtime::{Call, Command, Context, Feature, Section};

pub const FEATURE: Feature = Feature {
    section: Section::Club,
    commands: &[Command { spec: SPEC, run }],
    suggesters: &[(TASK.key, order::suggest)],
    export: &[log::EXPORT],
    erase: &[log::ERASE],
    ..Feature::NONE
};

const TASK: Opt = Opt::new(
    "task",
    Kind::Text,
    "adjudicate, void, record, bar, unbar, open, close, only, everywhere or log",
)
.suggested();

const SPEC: Spec = Spec::new(
    "admin",
    "Set the defaults and channels here, correct a result, or bar someone",
)
.details(
    "Alone, it shows how things stand. `/admin time:5d` sets a default. \
     `/admin adjudicate 3 1-0` and `/admin void 3` decide or cancel game 3, and \
     `/admin record ann vs bob draw` enters a game played over the board. \
     `/admin bar bob` and `/admin unbar bob` say who may start games; `/admin close`, `open`, \
     `only` and `everywhere` say where. Each act is announced, and `/admin log` lists them.",
)
.access(Access::Admin)
.main(TASK)
.options(&[
    Opt::new("game", Kind::Number, "The game to adjudicate or void"),
    Opt::new("result", Kind::Text, "1-0, 0-1, draw, or the winner"),
    Opt::new("player", Kind::Person, "Whom to bar or unbar"),
    Opt::new("white", Kind::Person, "Who had White over the board"),
    Opt::new("black", Kind::Person, "Who had Black over the board"),
    Opt::new(
        "date",
        Kind::Text,
        "When a game over the board was played, if not today",
    ),
    Opt::new("reason", Kind::Text, "Why; it is announced and recorded"),
    Opt::new(
        "time",
        Kind::Text,
        "The default time control, or that of a game over the board",
    )
    .suggested(),
    Opt::new(
        "rated",
        Kind::YesNo,
        "Whether games are rated by default, or a game over the board is",
    ),
    Opt::new(
        "timeout",
        Kind::Choice(&["auto", "claim"]),
        "Whether, by default, running out of time loses at once or only when claimed",
    ),
    Opt::new("page", Kind::Number, "Which page of the log"),
]);

fn run(cx: &Context, call: &Call) -> Result<Outcome> {
    let order = &Order::read(call)?;
    match order.task {
        Task::Defaults => defaults::show_or_set(cx, order),
        Task::Adjudicate => results::adjudicate(cx, order),
        Task::Void => results::void(cx, order),
        Task::Record => over_the_board::record(cx, order),
        Task::Bar => bars::bar(cx, order),
        Task::Unbar => bars::unbar(cx, order),
        Task::Open => channels::set(cx, order, Rule::Open),
        Task::Close => channels::set(cx, order, Rule::Closed),
        Task::Only => channels::set(cx, order, Rule::Only),
        Task::Everywhere => channels::set(cx, order, Rule::Everywhere),
        Task::Log => log::list(cx, order),
        Task::Help => Ok(Outcome::answer(SPEC.explain())),
    }
}
