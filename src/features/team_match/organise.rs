//! What either team's admin does: start the match, edit their team, or call it off.

use std::cmp::Reverse;

use super::invite::{MOST_BOARDS, NAME, ensure_name_differs};
use super::pick::{self, NUMBER};
use super::store::{AWAY, HOME, Team, TeamMatch};
use super::{games, scorecard};
use crate::club::events::{self, State};
use crate::club::{access, bars, ratings};
use crate::protocol::{Code, Message, Opt, Outcome, Result, Style, Text, counted, text};
use crate::runtime::{Call, Command, Context, Subject};

pub const START: Command = Command::new(
    "match start",
    "For admins: fix the boards and open the games",
    start,
)
.aliases(&["begin"])
.options(&[NUMBER.spec]);

pub const EDIT: Command = Command::new(
    "match edit",
    "For admins: rename your team, or let the other side's web page name its players",
    edit,
)
.aliases(&["web"])
.example("names:yes")
.options(&[NAME.spec, NAMES.spec, NUMBER.spec]);

pub const CANCEL: Command = Command::new(
    "match cancel",
    "For admins: call a match off before its start",
    cancel,
)
.destructive()
.options(&[NUMBER.spec]);

const NAMES: Opt<bool> = Opt::yes_no(
    "names",
    "Whether the other side's web page may name your players",
);

fn start(cx: &Context, call: &Call) -> Result<Outcome> {
    access::managed_by(call, "start a match")?;
    let (mut event, side) = pick::one(cx, call, Some(State::Open))?;
    // Both admins may well say it.
    if event.state == State::Running {
        let words = text!(
            "{} has started already. `/match show {}` has its boards.",
            event.title(),
            event.id
        );
        return Ok(Outcome::answer(words));
    }
    event.ensure_state(call, &[State::Open])?;
    for team in &mut event.teams {
        sort_by_rating(cx, team, event.rules.control.is_live())?;
    }
    let boards = fillable_boards(&event)?;
    let is_short = event.rules.boards.is_some_and(|planned| boards < planned);
    let they_agreed = (event.teams[1 - side].agreed).is_some_and(|agreed| boards >= agreed);
    if is_short && !they_agreed {
        return ask_to_start_short(cx, event, side, boards);
    }

    event.save_boards(cx, boards)?;
    event.set_state(cx, State::Running)?;
    let started = TeamMatch::load(cx, event.id)?;
    let heading = text!("{} begins: {}", event.title(), started.terms());
    let mut outcome = event.tell_both(scorecard::message(&started, heading, None));
    for team in event
        .teams
        .iter()
        .filter(|team| team.players.len() > boards)
    {
        let left_out = team.players[boards..].iter().map(|it| it.player.ping());
        let news = text!(
            "The match has {}, filled by rating, so there is no game this time for {}.",
            counted(boards, "board"),
            Text::short_list(left_out, MOST_BOARDS, "and")
        );
        outcome = outcome.post(team.place.id, news);
    }
    let opened = games::advance(cx, event.id)?;
    Ok(outcome
        .remove_buttons(event.invitation_topic())
        .then(opened))
}

/// Puts a team in the order of its own community's ratings, without those who are barred there.
fn sort_by_rating(cx: &Context, team: &mut Team, live: bool) -> Result<()> {
    let mut rated = Vec::new();
    for entry in std::mem::take(&mut team.players) {
        if bars::is_barred(cx, team.community, &entry.player)? {
            entry.remove(cx)?;
        } else {
            let rating = ratings::rating_of(cx, team.community, entry.player.id, live)?;
            rated.push((rating, entry));
        }
    }
    rated.sort_by_key(|&(rating, _)| Reverse(rating));
    team.players = rated.into_iter().map(|(_, entry)| entry).collect();
    Ok(())
}

/// How many boards both teams can fill.
fn fillable_boards(event: &TeamMatch) -> Result<usize> {
    let cause = match event.teams.iter().find(|team| team.players.is_empty()) {
        _ if event.teams.len() < 2 => text!(
            "Nobody has accepted {} yet. Send its code to an admin of the other server or room.",
            event.title()
        ),
        Some(empty) => text!(
            "Nobody has signed up for *{}* yet. Players do so with `/match join`.",
            &empty.name
        ),
        None => {
            let [home, away] = [HOME, AWAY].map(|side| event.teams[side].players.len());
            return Ok(home
                .min(away)
                .min(event.rules.boards.unwrap_or(MOST_BOARDS)));
        }
    };
    Err(Code::NotAllowed.because(cause))
}

fn ask_to_start_short(
    cx: &Context,
    mut event: TeamMatch,
    side: usize,
    boards: usize,
) -> Result<Outcome> {
    let waiting = Outcome::answer(text!(
        "There are players for only {} of the {} planned, so {} starts once the other admin agrees, \
         or when you say this again with both teams full.",
        counted(boards, "board"),
        event.rules.boards,
        event.title()
    ));
    if event.teams[side].agreed.replace(boards) == Some(boards) {
        return Ok(waiting);
    }
    event.save_team(cx, side)?;
    let question = text!(
        "*{}* would start the match with fewer boards than were planned: {}. An \
         admin here can agree: `/match start {}`",
        &event.teams[side].name,
        boards,
        event.id
    );
    let question =
        Message::from(question).buttons([event.button("Start", "start").style(Style::Yes)]);
    Ok(waiting.post(
        event.teams[1 - side].place.id,
        question.on(event.invitation_topic()),
    ))
}

fn edit(cx: &Context, call: &Call) -> Result<Outcome> {
    access::managed_by(call, "edit its team")?;
    let (mut event, side) = pick::one(cx, call, None)?;
    let name = events::read_name(call, NAME)?;
    if let Some(other) = event.teams.get(1 - side) {
        ensure_name_differs(&name, other)?;
    }
    let team = &mut event.teams[side];
    if name.is_empty() && call.args.yes_no(NAMES).is_none() {
        return Err(call.misused(text!("Say what to change.")));
    }
    if !name.is_empty() {
        team.name = name;
    }
    team.shows_names = call.args.yes_no(NAMES).unwrap_or(team.shows_names);
    let names = match team.shows_names {
        true => "may name our players",
        false => "does not name our players",
    };
    let news = text!(
        "{} edited our team, *{}*. The other side's web page {}.",
        &call.player,
        &team.name,
        names
    );
    event.save_team(cx, side)?;
    cx.web.changed(Subject::Visibility);
    Ok(event.announce(call, side, text!("Done."), news))
}

/// One that has started is played out, so that the side that is behind cannot escape.
fn cancel(cx: &Context, call: &Call) -> Result<Outcome> {
    access::managed_by(call, "cancel a match")?;
    let (mut event, side) = pick::one(cx, call, Some(State::Open))?;
    event.ensure_state(call, &[State::Open])?;
    event.set_state(cx, State::Cancelled)?;
    for entry in event.teams.iter().flat_map(|team| &team.players) {
        entry.remove(cx)?;
    }
    let news = text!(
        "An admin of *{}* cancelled {}.",
        &event.teams[side].name,
        event.title()
    );
    Ok(event
        .tell_both(news)
        .remove_buttons(event.invitation_topic()))
}
