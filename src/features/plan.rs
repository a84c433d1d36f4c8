//! `plan`: conditional moves, kept private and played at once when the opponent's move matches.

mod edit;
mod follow;
mod lines;
mod store;
mod written;

pub use edit::add;
use store::Plan;

use super::play::{self, AT, Table, Want};
use super::private::{self, GAME};
use super::settings::Preferences;
use super::words;
use crate::chess::Color;
use crate::protocol::{Button, Code, Kind, Opt, Outcome, Result, Spec, Text, text};
use crate::runtime::{Call, Command, Context, Feature};

pub const FEATURE: Feature = Feature {
    title: private::TITLE,
    commands: &[Command {
        spec: Spec::new(
            "plan",
            "Have your replies played for you, if your opponent obliges",
        )
        .details(
            "`/plan e5 Nf3 Nc6 Bb5` answers e5 with Nf3, and then Nc6 with Bb5. Put `;` between \
             lines. Only you can see them. There are no plans in live games, or against the \
             computer.",
        )
        .main(Opt::new(
            "moves",
            Kind::Text,
            "Their move, your reply and so on; or remove 2, or clear; leave it out to list",
        ))
        .options(&[GAME, REPLACE, AT]),
        run: |cx, call| private::keep(run(cx, call)),
    }],
    news: Some(follow::news),
    after_move: Some(follow::after_move),
    after_end: Some(store::forget),
    export: &[
        (
            "plans",
            "SELECT game, lines FROM seats JOIN plans USING (game, color) WHERE player = ?1",
        ),
        (
            "plan_news",
            "SELECT game, news FROM seats JOIN plan_news USING (game, color) WHERE player = ?1",
        ),
    ],
    erase: &[
        "DELETE FROM plans
         WHERE (game, color) IN (SELECT game, color FROM seats WHERE player = ?1)",
        "DELETE FROM plan_news
         WHERE (game, color) IN (SELECT game, color FROM seats WHERE player = ?1)",
    ],
    ..Feature::NONE
};

pub const REPLACE: Opt = Opt::new(
    "replace",
    Kind::YesNo,
    "Drop the planned lines that have another reply to the same move",
);

fn run(cx: &Context, call: &Call) -> Result<Outcome> {
    let typed = call.args.text("moves").unwrap_or_default();
    let typed = &typed.replace(['\r', '\n'], ";");
    let (verb, rest) = words::verb(typed);
    let replace = if call.args.is_yes(REPLACE.key) {
        " replace:yes"
    } else {
        ""
    };
    let command = format!("plan {typed}{replace}");
    let act = |want, deed: &dyn Fn(&Table, Color) -> Result<Outcome>| {
        play::act(cx, call, want, command.trim_end(), |table, side| {
            ensure_allowed(&table)?;
            deed(&table, side)
        })
    };
    match (verb.as_str(), rest.to_lowercase().as_str()) {
        ("" | "list" | "show", "") => act(Want::Any, &|table, side| list(cx, table, side)),
        ("clear" | "remove" | "delete", "all") | ("clear", "") => {
            act(Want::Any, &|table, side| edit::clear(cx, table, side))
        }
        ("clear" | "remove" | "delete", number) => act(Want::Any, &|table, side| {
            edit::remove(cx, table, side, number)
        }),
        _ => act(Want::TheirTurn, &|table, side| {
            let again = |moves: &str| format!("plan game:{} {moves}", table.id);
            let button = |label, moves: &str| {
                let command = format!("{}{replace}", again(moves));
                Button::shortcut(label, command).guard(AT.key, table.game.revision)
            };
            let taste = Preferences::load(cx, call.player.id)?;
            let lines = written::read(typed, table, side, &taste, &button)?;
            let overrule = Button::new("Replace", format!("{} replace:yes", again(typed)))
                .guard(AT.key, table.game.revision);
            let added = add(cx, call, table, side, lines, overrule)?;
            Ok(added.then(private::caution(call)))
        }),
    }
}

/// In a live game a plan would be a series of moves that cost no time. Against the computer it
/// would escape the fair-play check on moves that are typed.
pub fn ensure_allowed(table: &Table) -> Result<()> {
    if table.computer.is_some() {
        return Err(Code::NotAllowed.because(text!(
            "The computer replies at once, so game {} needs no plan. Just play your move.",
            table.id
        )));
    }
    if !table.game.is_live() {
        return Ok(());
    }
    Err(Code::NotAllowed.because(text!(
        "Game {} is live, so each move is made on the clock. Plans are for correspondence \
         games, such as `/challenge time:3d`.",
        table.id
    )))
}

fn list(cx: &Context, table: &Table, side: Color) -> Result<Outcome> {
    let plan = Plan::load(cx, table, side)?;
    let news = store::read_news(cx, table.id, side)?;
    if plan.lines.is_empty() {
        let none = text!(
            "You have no plan in game {}. To make one, give {}'s move and your reply: \
             `/plan if e5 then Nf3`",
            table.id,
            table.player(!side)
        );
        return Ok(Outcome::answer(Text::join([news.into(), none], "\n")));
    }
    show(cx, table, &plan, news.into())
}

/// `lead`, and then the lines of `plan`, of which there is at least one.
fn show(cx: &Context, table: &Table, plan: &Plan, lead: Text) -> Result<Outcome> {
    let taste = Preferences::load(cx, table.player(plan.side).id)?;
    let (mut items, mut rows) = (Vec::new(), Vec::new());
    for (number, moves) in (1..).zip(plan.lines.iter()) {
        let line = lines::after(&table.game.line, moves);
        items.push(taste.moves(&line, plan.plies));
        let uci = play::write_moves(&line, plan.plies);
        let uci: Vec<_> = uci.split(' ').collect();
        rows.push(serde_json::json!({ "line": number, "moves": uci }));
    }
    let heading = text!(
        "Your plan in game {} against {}, which only you can see:",
        table.id,
        table.player(!plan.side)
    );
    let first = (table.game.turn() == plan.side).then(|| {
        text!(
            "It is your move, which I never make for you: a line follows on if you \
             play its first move."
        )
    });
    let advice = text!("`/plan remove 1` drops a line, and `/plan clear` all of them.");
    let message = private::listing(
        Text::join([lead, heading], "\n"),
        &items,
        Text::join([first.into(), advice], " "),
        format!("plan-{}.txt", table.id),
    );
    Ok(Outcome {
        rows,
        ..Outcome::answer(message)
    })
}
