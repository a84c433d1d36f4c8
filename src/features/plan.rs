//! Thinking ahead in private: `plan` for conditional moves, which are played when the opponent's
//! move matches, and `explore` for a board on which to try them.

mod edit;
mod explore;
mod follow;
mod lines;
mod sequence;
mod store;
mod study;
mod written;

use self::store::Plan;
use crate::chess::Color;
use crate::club::preferences::Preferences;
use crate::games::options::{AT, MARKED_GAME};
use crate::games::pick::{self, Want};
use crate::games::{StoredGame, movetext};
use crate::protocol::views::{GameExtras, Viewer};
use crate::protocol::{
    Button, Code, GameId, Message, Opt, Outcome, Result, Text, keep_secret, text, words,
};
use crate::runtime::{Call, Command, Context, Feature, Section};

pub const FEATURE: Feature = Feature {
    section: Section::Thinking,
    commands: &[
        Command::new(
            "plan",
            "Have your replies played for you, if your opponent obliges",
            add,
        )
        .details(
            "`/plan e5 Nf3 Nc6 Bb5` answers e5 with Nf3, and then Nc6 with Bb5. Put `;` between \
             lines. Only you can see them. There are no plans in live games, or against the \
             computer.",
        )
        .on_web()
        .main(MOVES.spec)
        .options(&[MARKED_GAME.spec, REPLACE.spec, AT.spec])
        .subcommands(&[
            Command::new("plan list", "", list).aliases(&["", "show"]),
            Command::new("plan clear", "", clear).aliases(&[
                "clear all",
                "remove all",
                "delete all",
            ]),
            Command::new("plan remove", "", remove)
                .aliases(&["delete", "clear"])
                .main(words::REMARK.spec)
                .options(&[LINE.spec]),
        ]),
        explore::EXPLORE,
    ],
    after_command: Some(follow::news),
    after_move: Some(follow::after_move),
    after_end: Some(store::forget),
    game_view: Some(view),
    export: &[
        (
            "studies",
            "SELECT source, moves FROM studies JOIN accounts ON id = account WHERE player = ?1",
        ),
        (
            "explorations",
            "SELECT game, moves FROM seats JOIN explorations USING (game, color) WHERE player = ?1",
        ),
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
        "DELETE FROM studies WHERE account IN (SELECT id FROM accounts WHERE player = ?1)",
        "DELETE FROM explorations
         WHERE (game, color) IN (SELECT game, color FROM seats WHERE player = ?1)",
        "DELETE FROM plans
         WHERE (game, color) IN (SELECT game, color FROM seats WHERE player = ?1)",
        "DELETE FROM plan_news
         WHERE (game, color) IN (SELECT game, color FROM seats WHERE player = ?1)",
    ],
    ..Feature::NONE
};

const MOVES: Opt<String> = Opt::text(
    "moves",
    "Their move, your reply and so on; or remove 2, or clear; leave it out to list",
);

pub const REPLACE: Opt<bool> = Opt::yes_no(
    "replace",
    "Drop the planned lines that have another reply to the same move",
);

const LINE: Opt<i64> = Opt::number("line", "")
    .hidden()
    .found_by(words::item_number);

/// The command's words on one line, and its `replace` option as it is typed.
fn as_typed(call: &Call) -> (String, &'static str) {
    let typed = call.args.text(MOVES).unwrap_or_default();
    let replace = call.args.is_yes(REPLACE).then_some(" replace:yes");
    let line = typed.replace(['\r', '\n'], ";");
    (line, replace.unwrap_or_default())
}

/// Runs `action` on the caller's game if it may have a plan, and keeps the answer private.
fn act(
    cx: &Context,
    call: &Call,
    want: Want,
    action: impl FnOnce(&StoredGame, Color) -> Result<Outcome>,
) -> Result<Outcome> {
    let (typed, replace) = as_typed(call);
    let command = format!("plan {typed}{replace}");
    let checked = |stored, side| {
        ensure_allowed(&stored)?;
        action(&stored, side)
    };
    keep_secret(pick::act(cx, call, want, command.trim_end(), checked))
}

fn add(cx: &Context, call: &Call) -> Result<Outcome> {
    let (typed, replace) = as_typed(call);
    act(cx, call, Want::TheirTurn, |stored, side| {
        let again = |moves: &str| format!("plan game:{} {moves}", stored.id);
        let button = |label, moves: &str| {
            let command = format!("{}{replace}", again(moves));
            Button::shortcut(label, command).guard(AT, stored.game.revision)
        };
        let prefs = Preferences::load(cx, call.player.id)?;
        let lines = written::read(cx, &typed, stored, side, &prefs, &button)?;
        let replace_button = Button::new("Replace", format!("{} replace:yes", again(&typed)))
            .guard(AT, stored.game.revision);
        let added = edit::add(cx, call, stored, side, lines, replace_button)?;
        Ok(added.then(call.warn_if_public()))
    })
}

fn remove(cx: &Context, call: &Call) -> Result<Outcome> {
    let line = call.args.number(LINE).and_then(|line| line.try_into().ok());
    act(cx, call, Want::Any, |stored, side| {
        edit::remove(cx, call, stored, side, line)
    })
}

fn clear(cx: &Context, call: &Call) -> Result<Outcome> {
    act(cx, call, Want::Any, |stored, side| {
        let done = match Plan::load(cx, stored, side)?.lines.is_empty() {
            true => text!("You have no plan in game {}.", stored.id),
            false => text!("Your plan in game {} is cleared.", stored.id),
        };
        Plan::empty(stored, side).save(cx, stored)?;
        let news = store::read_news(cx, stored.id, side)?;
        Ok(Outcome::answer(Text::join([news.into(), done], "\n")))
    })
}

/// In a live game a plan would be a series of moves that cost no time. Against the computer it
/// would escape the fair-play check on moves that are typed.
pub fn ensure_allowed(stored: &StoredGame) -> Result<()> {
    if stored.computer.is_some() {
        return Err(Code::NotAllowed.because(text!(
            "The computer replies at once, so game {} needs no plan. Just play your move.",
            stored.id
        )));
    }
    if !stored.game.is_live() {
        return Ok(());
    }
    Err(Code::NotAllowed.because(text!(
        "Game {} is live, so each move is made on the clock. Plans are for correspondence \
         games, such as `/challenge time:3d`.",
        stored.id
    )))
}

fn list(cx: &Context, call: &Call) -> Result<Outcome> {
    act(cx, call, Want::Any, |stored, side| {
        let plan = Plan::load(cx, stored, side)?;
        let news = store::read_news(cx, stored.id, side)?;
        if plan.lines.is_empty() {
            let none = text!(
                "You have no plan in game {}. To make one, give {}'s move and your reply: \
                 `/plan if e5 then Nf3 game:{}`",
                stored.id,
                stored.player(!side),
                stored.id
            );
            return Ok(Outcome::answer(Text::join([news.into(), none], "\n")));
        }
        show(cx, call, stored, &plan, news.into())
    })
}

/// `lead`, and then the lines of `plan`, of which there is at least one.
fn show(
    cx: &Context,
    call: &Call,
    stored: &StoredGame,
    plan: &Plan,
    lead: Text,
) -> Result<Outcome> {
    // A page lists them by itself.
    if call.from_web && !lead.is_empty() {
        return Ok(Outcome::answer(lead));
    }
    let prefs = Preferences::load(cx, stored.player(plan.side).id)?;
    let (mut items, mut rows) = (Vec::new(), Vec::new());
    for (number, moves) in (1..).zip(plan.lines.iter()) {
        let line = lines::after(&stored.game.line, moves);
        items.push(prefs.moves(&line, plan.plies));
        let uci = movetext::write_moves(&line, plan.plies);
        let uci: Vec<_> = uci.split(' ').collect();
        rows.push(serde_json::json!({ "line": number, "moves": uci }));
    }
    let heading = text!(
        "Your plan in game {} against {}, which only you can see:",
        stored.id,
        stored.player(!plan.side)
    );
    let first = (stored.game.turn() == plan.side).then(|| {
        text!(
            "It is your move, which I never make for you: a line follows on if you \
             play its first move."
        )
    });
    let advice = text!(
        "`/plan remove 1 game:{}` drops a line, and `/plan clear game:{}` all of them.",
        stored.id,
        stored.id
    );
    let message = Message::numbered_list(
        Text::join([lead, heading], "\n"),
        &items,
        Text::join([first.into(), advice], " "),
        format!("plan-{}.txt", stored.id),
    );
    Ok(Outcome::answer(message).rows(rows))
}

/// Gives a player's web page their private board and their plan.
fn view(cx: &Context, id: GameId, viewer: Viewer, extras: &mut GameExtras) -> Result<()> {
    let Some(account) = viewer.account else {
        return Ok(());
    };
    let stored = StoredGame::load(cx, id)?;
    if stored.game.ending.is_some() {
        extras.analysis = Some(study::analysis(cx, account, &stored)?);
    } else if let Some(side) = viewer.seat {
        let prefs = Preferences::load(cx, stored.player(side).id)?;
        let plan = Plan::load(cx, &stored, side)?;
        let write = |moves| prefs.moves(&lines::after(&stored.game.line, moves), plan.plies);
        extras.plan = plan.lines.iter().map(write).collect();
        extras.analysis = explore::analysis(cx, &stored, side)?;
    }
    Ok(())
}
