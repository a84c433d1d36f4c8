//! `ladder challenge`, and the end of the game that comes of it.

use super::roster::{Roster, ladder_here};
use crate::chess::{Line, Position};
use crate::club::defaults::Defaults;
use crate::club::ladder::{Ladder, LadderChallenge};
use crate::club::preferences::Preferences;
use crate::games::proposal::{self, COLOR, FEN, FROM, ODDS, PLY, RATED, TIME, TIMEOUT, VARIANT};
use crate::games::terms::read_control;
use crate::games::{StoredGame, start};
use crate::identity::Player;
use crate::protocol::{
    AccountId, Button, Code, Opt, OptSpec, Outcome, Person, Result, Text, counted, text,
};
use crate::runtime::{Call, Command, Context, Ended};

pub const CHALLENGE: Command = Command::new(
    "ladder challenge",
    "Challenge somebody above you for their place",
    challenge,
)
.aliases(&["play"])
.example("opponent:ann")
.main(OPPONENT.spec)
.options(OPTIONS);

const OPPONENT: Opt<Person> = Opt::person("opponent", "Whom to challenge");
/// A button names its player by id, since it cannot mention anybody.
pub const DEFENDER_ID: Opt<i64> = Opt::number("defender", "").hidden();
const OPTIONS: &[OptSpec] = &[
    OPPONENT.spec,
    COLOR.spec,
    TIME.spec,
    TIMEOUT.spec,
    RATED.spec,
    VARIANT.spec,
    ODDS.spec,
    FEN.spec,
    FROM.spec,
    PLY.spec,
];
/// Where the community's default is no correspondence clock.
const USUAL_TIME: &str = "3d";
const MOST_OFFERED: usize = 5;

/// Whom the player at `from` may challenge: a sentence, and a button for each.
pub fn advice(cx: &Context, roster: &Roster, from: usize) -> (Text, Vec<Button>) {
    let mut targets = roster.targets(from, cx.now);
    let names = Text::short_list(targets.iter().map(|&it| it.into()), MOST_OFFERED, "or");
    let sentence = match from {
        _ if roster.is_challenging(from) => {
            text!("You have made a ladder challenge already: `/games` shows it.")
        }
        0 => text!("You are at the top, so others challenge you."),
        _ if targets.is_empty() => text!("Nobody above you can be challenged just now."),
        _ => text!("You can `/ladder challenge` {}.", names),
    };
    targets.retain(|_| !roster.is_challenging(from));
    let button = |it: &&Player| {
        Button::shortcut(format!("Challenge {}", it.name), "ladder challenge")
            .guard(DEFENDER_ID, it.id)
    };
    (
        sentence,
        targets.iter().take(MOST_OFFERED).map(button).collect(),
    )
}

fn challenge(cx: &Context, call: &Call) -> Result<Outcome> {
    let ladder = ladder_here(cx, call)?;
    call.ensure_we_can_post()?;
    let (defender, account, target) = defender(cx, call, &ladder)?;
    let defender_id = defender.id;
    // The defender has days to answer, so a live game cannot be asked of them.
    let defaults = Defaults::of(cx, &call.place)?;
    let control = defaults.control.filter(|it| !it.is_live());
    let call = &match (control, call.args.text(TIME)) {
        (None, None) => call.with_text(TIME, USUAL_TIME),
        _ => call.clone(),
    };
    let usual = control.or(read_control(USUAL_TIME)?);
    let (challenge, mut message, opened) =
        proposal::open(cx, call, Some((defender, account)), None)?;

    let terms = &challenge.terms;
    // Only on the usual terms does declining cost the defender their place.
    let is_binding = (terms.control, terms.rated, terms.claim)
        == (usual, defaults.rated, defaults.claim)
        && terms.line == Line::new(Position::start())
        && !challenge.color_known;
    let on_ladder = LadderChallenge {
        id: challenge.id,
        community: ladder.community,
        challenger: call.player.id,
        defender: defender_id,
        made: cx.now,
        is_binding,
        ended: None,
        has_won: false,
    };
    on_ladder.insert(cx)?;
    let stake = match on_ladder.is_binding {
        true => "Declining it, or leaving it for 7 days, gives up that place.",
        false => "These are not the usual terms, so declining it costs nothing.",
    };
    message.text = text!(
        "{} challenges {} for *place {}* on the ladder. {} {}",
        &call.player,
        challenge.call_on_opponent(cx)?,
        target + 1,
        message.text,
        stake
    );
    let posted = opened.post(call.place.id, challenge.ask(message));
    Ok(posted.then(start::warn_of_missing_permissions(call)))
}

/// Whom the caller names and where they stand, if the rules allow that challenge.
fn defender(cx: &Context, call: &Call, ladder: &Ladder) -> Result<(Player, AccountId, usize)> {
    let Some(from) = ladder.index_of(call.player.id) else {
        let cause = text!("You are not on the ladder. `/ladder join` puts you at the bottom.");
        return Err(Code::NotAllowed.because(cause));
    };
    let roster = Roster::of(cx, ladder)?;
    let (advice, _) = advice(cx, &roster, from);
    let refuse =
        |cause: Text| Err(Code::NotAllowed.because(Text::join([cause, advice.clone()], " ")));
    if roster.is_challenging(from) {
        return refuse(Text::default());
    }

    let pressed =
        (roster.members.iter()).find(|it| Some(it.player.id.0) == call.args.number(DEFENDER_ID));
    let pressed = pressed.and_then(|it| {
        let mut accounts = it.player.accounts.iter();
        let account = accounts.find(|account| account.platform == call.place.platform)?;
        Some((it.player.clone(), account.id))
    });
    let Some((player, account)) = call.player_in(cx, OPPONENT)?.or(pressed) else {
        return refuse(text!("Name somebody who is on the ladder."));
    };
    let Some(target) = ladder.index_of(player.id) else {
        return refuse(text!("{} is not on the ladder.", &player));
    };
    let status = roster.members[target].status;
    if target >= from {
        refuse(text!("A ladder challenge goes to somebody above you."))
    } else if !status.can_be_challenged() {
        refuse(text!("{} is {}.", &player, status.name()))
    } else if !roster.is_in_reach(from, target) {
        refuse(text!(
            "{} is too far above you: a challenge reaches {} up.",
            &player,
            counted(roster.reach, "place")
        ))
    } else if let Some(ends) = roster.wait_ends(from, target, cx.now) {
        let ends = Preferences::load(cx, call.player.id)?.time(ends);
        refuse(text!(
            "You challenged {} recently, and can do so again {}.",
            &player,
            ends
        ))
    } else {
        Ok((player, account, target))
    }
}

pub fn after_end(cx: &Context, ended: Ended) -> Result<Outcome> {
    let Some(on_ladder) = LadderChallenge::of_game(cx, ended.id)? else {
        return Ok(Outcome::default());
    };
    if ended.was.is_some() {
        return Ok(Outcome::answer(text!(
            "It was a ladder game, and the places stay as they are. `/ladder move` changes them."
        )));
    }
    let stored = StoredGame::load(cx, ended.id)?;
    let winner = ended.ending.winner.map(|side| stored.player(side).id);
    Ok(Outcome::answer(on_ladder.after_game(cx, winner)?))
}
