//! Games whose place refuses our posts: moving a seat back, holding a board for when it can be
//! sent, and telling the players. `games::absence` stops the clock.

#[cfg(test)]
mod tests;

use std::time::Duration;

use crate::chess::Color;
use crate::games::wording::outcome_in_words;
use crate::games::{StoredGame, parked};
use crate::identity::{Place, Player};
use crate::protocol::{GameId, Message, Outcome, PlaceId, PlayerId, Result, Text, text};
use crate::runtime::{Call, Context, Ended, Feature, outbox};
use crate::time::{SECOND, in_words};

pub const FEATURE: Feature = Feature {
    jobs: &[
        (outbox::PARKED_JOB, after_parking),
        (HOLD_JOB, hold_game),
        (NOTICE_JOB, send_notice),
    ],
    after_command: Some(remind),
    after_end: Some(send_result),
    ..Feature::NONE
};

/// Moves one game out of a parked place, or stops its clock.
const HOLD_JOB: &str = "parked_game";
/// Tells one player that their games are in a parked place.
const NOTICE_JOB: &str = "parked_notice";
/// Long enough for the other games of a channel to join the same notice.
const NOTICE_DELAY: Duration = SECOND.saturating_mul(2);
const MOST_NAMED: usize = 8;

fn after_parking(cx: &Context, place: i64) -> Result<Outcome> {
    let games = parked::games_in(cx, PlaceId(place))?;
    cx.for_each(HOLD_JOB, games.iter().map(|game| game.0))
}

fn hold_game(cx: &Context, game: i64) -> Result<Outcome> {
    let mut outcome = Outcome::default();
    for place in parked::places_of(cx, GameId(game))? {
        let stored = StoredGame::load(cx, GameId(game))?;
        outcome = outcome.then(go_back_or_hold(cx, stored, place)?);
    }
    Ok(outcome.about_no_game())
}

/// Sends each seat in `refused` back to where it began, or else leaves a board waiting there.
fn go_back_or_hold(cx: &Context, mut stored: StoredGame, refused: PlaceId) -> Result<Outcome> {
    let (mut outcome, mut news) = (Outcome::default(), Vec::new());
    let mut sides = Vec::from(Color::ALL);
    sides.retain(|&side| stored.seats[side].place.id == refused && stored.is_person(side));
    if sides.is_empty() {
        return Ok(outcome);
    }
    for side in sides {
        let player = stored.player(side).clone();
        match stored
            .first_place(cx, side)?
            .filter(|first| first.parked.is_none())
        {
            Some(first) => {
                stored.reseat(cx, side, &first)?;
                news.push(text!("I can't post where {} was playing, so their boards are back where the game began.", &player));
            }
            None => outcome = outcome.job(NOTICE_JOB, player.id.0, Some(cx.now + NOTICE_DELAY)),
        }
    }
    let posts = stored.announce_turn(cx, |_| Text::join(news.clone(), " "))?;
    for mut post in posts.posts {
        if news.is_empty() && post.place != refused {
            // This reader has had their board.
            post.message = Message::from(to_opponent(&stored, refused)).about(stored.id);
        }
        outcome.posts.push(post);
    }
    Ok(stored.save(cx)?.then(outcome))
}

fn to_opponent(stored: &StoredGame, refused: PlaceId) -> Text {
    let absent = stored.seats.find(|seat| seat.place.id == refused);
    let absent = absent.map(|side| stored.player(side));
    match stored.game.clock {
        Some(_) => text!(
            "I can't post {}'s boards of game {}. Their clock stops for a limited time, and I keep trying.",
            absent,
            stored.id
        ),
        None => text!(
            "I can't post {}'s boards of game {}. I keep trying.",
            absent,
            stored.id
        ),
    }
}

fn send_notice(cx: &Context, player: i64) -> Result<Outcome> {
    let player = PlayerId(player);
    let Some(notice) = notice(cx, player, &parked::take_untold(cx, player)?)? else {
        return Ok(Outcome::default());
    };
    tell_directly(cx, &Player::load(cx.db, player)?, &notice)
}

fn remind(cx: &Context, call: &Call) -> Result<Option<Text>> {
    let games = parked::games_of(cx, call.player.id)?;
    notice(cx, call.player.id, &games)
}

/// What `player` is told of these `games`, in which their place is parked.
fn notice(cx: &Context, player: PlayerId, games: &[GameId]) -> Result<Option<Text>> {
    let Some(&first) = games.first() else {
        return Ok(None);
    };
    let Some(stored) = StoredGame::unless_damaged(cx, first)? else {
        return Ok(None);
    };
    let side = stored.side_of(player).unwrap_or(Color::White);
    let parked = stored.seats[side].place.parked.as_ref();
    let reason = parked.map(|parked| parked.reason.trim_end_matches('.'));
    let numbers = Text::short_list(games.iter().map(|&id| id.into()), MOST_NAMED, "and");
    let cause = match games.len() {
        1 => text!(
            "I can't post game {} where it is played: {}.",
            numbers,
            reason
        ),
        _ => text!(
            "I can't post games {} where they are played: {}.",
            numbers,
            reason
        ),
    };
    let clock = (stored.game.clock.as_ref()).map(|clock| match clock.stop_left(side) {
        Duration::ZERO => text!(
            "Your clock in game {} has stood still for as long as it may, and is running again.",
            first
        ),
        left => text!(
            "Your clock in game {} stands still for up to {} more, and then runs again.",
            first,
            in_words(rounded_up(left))
        ),
    });
    let next = text!(
        "The board comes by itself once I can post there. To play on somewhere else, such as our \
         direct chat, say `/board game:{} here:yes` there.",
        first
    );
    Ok(Some(Text::join([cause, clock.into(), next], " ")))
}

fn rounded_up(length: Duration) -> Duration {
    Duration::from_mins(length.as_secs().div_ceil(60))
}

/// A result that cannot be posted goes to its players directly.
fn send_result(cx: &Context, Ended { id, .. }: Ended) -> Result<Outcome> {
    let (stored, mut outcome) = (StoredGame::load(cx, id)?, Outcome::default());
    for seat in Color::ALL.map(|side| &stored.seats[side]) {
        if seat.place.parked.is_some() && seat.account.is_some() {
            let news = text!(
                "Game {} has ended while I can't post where it was played. {} If that is unfair, \
                 an admin there can change it with `/admin adjudicate` or `/admin void` once I \
                 am back.",
                id,
                outcome_in_words(&stored, |side| stored.player(side).into())
            );
            outcome = outcome.then(tell_directly(cx, &seat.player, &news)?);
        }
    }
    Ok(outcome)
}

/// Sends `news` to each of the player's accounts that takes direct messages.
fn tell_directly(cx: &Context, player: &Player, news: &Text) -> Result<Outcome> {
    let mut outcome = Outcome::default();
    for account in &player.accounts {
        let chat = Place::of_person(cx.db, account)?;
        if chat.parked.is_none() {
            // Urgent, since a clock may be about to run again.
            let message = Message {
                live: true,
                ..text!("{}: {}", player.ping(), news.clone()).into()
            };
            outcome = outcome.post(chat.id, message);
        }
    }
    Ok(outcome)
}
