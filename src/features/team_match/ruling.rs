//! `match rule`: a result that the admins of both teams agree on.

use super::scorecard;
use super::store::TeamMatch;
use crate::chess::Color;
use crate::club::access;
use crate::club::admin_log::{AdminAction, LogEntry};
use crate::db::{Sql, value};
use crate::game::{Ending, Reason};
use crate::games::{StoredGame, ending};
use crate::protocol::{
    Button, Code, GameId, Message, Opt, Outcome, Result, Style, Text, Topic, text, words,
};
use crate::runtime::{Call, Command, Context};

pub const RULE: Command = Command::new(
    "match rule",
    "For admins: propose a result for a game, or agree to the other admin's",
    rule,
)
.aliases(&["adjudicate"])
.example("game:3 result:1-0")
.main(RESULT.spec)
.options(&[GAME.spec, RESULT.spec]);

const GAME: Opt<i64> = Opt::number("game", "Which game")
    .recognised_by(words::is_number)
    .required();
const RESULT: Opt<String> = Opt::text("result", "1-0, 0-1, draw, or void for no score").required();

fn rule(cx: &Context, call: &Call) -> Result<Outcome> {
    access::managed_by(call, "rule on a match's game")?;
    let game = GameId(call.args.number(GAME).unwrap_or_default());
    let event = TeamMatch::id_of_game(cx, game)?
        .map(|id| TeamMatch::load(cx, id))
        .transpose()?;
    let ours = event.and_then(|event| Some((event.side_of(call.place.community)?, event)));
    let Some((side, event)) =
        ours.filter(|(side, it)| it.teams[*side].place.is_visible_from(&call.place))
    else {
        let cause = text!(
            "No match here has a game {}. `/match show` lists a match's games.",
            game
        );
        return Err(Code::NoGame.because(cause));
    };
    let (result, stored) = (read_result(call)?, StoredGame::load(cx, game)?);
    if stored.game.ending.map(Ending::result) == Some(ending_for(result).result()) {
        return Err(Code::Stale.because(text!("Game {} has that result already.", game)));
    }

    let sql = "SELECT proposed_by FROM match_games WHERE game = ? AND proposal = ?";
    let is_agreement = match cx.db.maybe(sql, (game, result), value::<usize>)? {
        None if call.pressed => {
            return Err(Code::Stale.because(text!("That proposal is no longer open.")));
        }
        Some(proposer) if proposer == side => {
            return Err(Code::NotAllowed.because(text!(
                "That is this side's proposal, so it waits for an admin of *{}* to agree.",
                &event.teams[1 - side].name
            )));
        }
        proposer => proposer.is_some(),
    };
    let action = AdminAction::MatchRuling {
        result: ending_for(result).result().into(),
        is_agreement,
    };
    LogEntry::record(cx, call, action, Some(game), None, None)?;
    match is_agreement {
        true => apply(cx, &event, stored, result),
        false => propose(cx, &event, side, &stored, result),
    }
}

/// In the one spelling that is stored and put on a button.
fn read_result(call: &Call) -> Result<&'static str> {
    let typed = call.args.text(RESULT).unwrap_or_default();
    match words::score(typed) {
        Some(winner) => Ok(winner.map_or("draw", |side| side.pick("1-0", "0-1"))),
        None if words::bare(typed) == "void" => Ok("void"),
        None => Err(call.misused(text!("A result is `1-0`, `0-1`, `draw` or `void`."))),
    }
}

fn ending_for(result: &str) -> Ending {
    match result {
        "1-0" => Ending::win(Color::White, Reason::Adjudicated),
        "0-1" => Ending::win(Color::Black, Reason::Adjudicated),
        "draw" => Ending::without_winner(Reason::Adjudicated),
        _ => Ending::ABORTED,
    }
}

/// "game 3 (ann vs bob) is a draw".
fn in_words(stored: &StoredGame, result: &str) -> Text {
    let verdict = match ending_for(result) {
        Ending::ABORTED => text!("is void"),
        Ending {
            winner: Some(side), ..
        } => text!("is won by {}", stored.player(side)),
        Ending { winner: None, .. } => text!("is a draw"),
    };
    text!("game {} ({}) {}", stored.id, stored.title(), verdict)
}

fn topic(game: GameId) -> Topic {
    Topic::Invitation("match ruling", game.0)
}

/// It replaces any earlier proposal for that game.
fn propose(
    cx: &Context,
    event: &TeamMatch,
    side: usize,
    stored: &StoredGame,
    result: &str,
) -> Result<Outcome> {
    let sql = "UPDATE match_games SET proposal = ?, proposed_by = ? WHERE game = ?";
    cx.db.run(sql, (result, side, stored.id))?;
    let (own, other) = (&event.teams[side], &event.teams[1 - side]);
    let proposal = text!(
        "An admin of *{}* proposes that {}.",
        &own.name,
        in_words(stored, result)
    );
    let command = format!("match rule game:{} result:{result}", stored.id);
    let waiting = text!(
        "{} Nothing changes unless an admin of *{}* agrees.",
        proposal.clone(),
        &other.name
    );
    let question = text!(
        "{} Nothing changes unless an admin here agrees: `/{}`",
        proposal,
        &command
    );
    let question =
        Message::from(question).buttons([Button::new("Agree", command).style(Style::Yes)]);
    Ok((Outcome::default().remove_buttons(topic(stored.id)))
        .post(own.place.id, waiting)
        .post(other.place.id, question.on(topic(stored.id))))
}

fn apply(cx: &Context, event: &TeamMatch, stored: StoredGame, result: &str) -> Result<Outcome> {
    let (game, ending) = (stored.id, ending_for(result));
    let sql = "UPDATE match_games SET proposal = NULL, proposed_by = NULL WHERE game = ?";
    cx.db.run(sql, [game])?;
    let news = text!(
        "The admins of both teams agree that {}.",
        in_words(&stored, result)
    );
    let ended = match stored.game.ending {
        None => ending::cut_short(
            cx,
            stored,
            ending,
            &text!("The admins of both teams have ruled."),
        )?,
        Some(_) => ending::end(cx, stored, ending, None, |_, _| Ok(Outcome::default()))?,
    };
    let score = scorecard::score(&TeamMatch::load(cx, event.id)?);
    let told = event.tell_both(text!("{} {}", news, score));
    Ok(told.remove_buttons(topic(game)).then(ended))
}
