//! From an accepted challenge to a game with its first board.

use super::limits;
use super::record::Challenge;
use crate::chess::ByColor;
use crate::db::{Sql, value};
use crate::features::play::{NewGame, Seat};
use crate::features::{admin, block};
use crate::game::Game;
use crate::identity::{Place, PlaceKind, Player};
use crate::protocol::{Code, Outcome, Result, Text, text};
use crate::runtime::{Call, Context};

/// Starts the game with the caller as the opponent.
pub fn start(cx: &Context, call: &Call, challenge: &Challenge) -> Result<Outcome> {
    let (challenger, terms) = (&challenge.challenger, &challenge.terms);
    block::ensure_welcome(cx, &call.player, &challenger.player)?;
    ensure_room(cx, &call.player, &call.player)?;
    ensure_room(cx, &challenger.player, &call.player)?;

    let their_place = match &challenge.their_place {
        Some(place) => place,
        None if challenge.is_open_to_all() => &challenger.place,
        None => &call.place,
    };
    let places = [their_place, &challenger.place];
    admin::ensure_may_meet(cx, &call.player, Some(&challenger.player), places)?;
    if their_place.shares_channel_with(&call.place) {
        call.ensure_we_can_post()?;
    }
    let player = |side| match side == terms.color {
        true => &challenger.player,
        false => &call.player,
    };
    let names = ByColor::from_fn(|side| player(side).name.as_str());
    let title = NewGame::next_title(cx, names)?;
    let home = challenger.place.branch(cx.db, &title)?;
    let away = if branch_alike(their_place, &challenger.place) {
        home.clone()
    } else {
        their_place.branch(cx.db, &title)?
    };

    let rated_in = home
        .community
        .filter(|_| terms.rated && home.community == away.community);
    let acceptor = Seat {
        player: call.player.clone(),
        account: Some(call.account),
        place: away,
    };
    let challenger = Seat {
        place: home,
        ..challenger.clone()
    };
    let seats = ByColor::from_fn(|side| {
        if side == terms.color {
            challenger.clone()
        } else {
            acceptor.clone()
        }
    });
    let game = Game::new(terms.line.clone(), terms.control, terms.claim, cx.now);
    let table = NewGame {
        game,
        seats,
        rated_in,
        odds: terms.odds,
        import: None,
    }
    .insert(cx)?;
    cx.db.run(
        "UPDATE games SET rematch = ? WHERE id = ?",
        (table.id, challenge.rematch_of),
    )?;

    limits::note_acceptance(cx, &challenger.player, &call.player)?;

    let receipt = table.receipt(call, !terms.color, text!("You accepted."));
    let started = table.open(cx, terms.time_in_words())?;
    Ok(receipt
        .then(warn_of_missing_permissions(call))
        .then(challenge.close(cx)?)
        .then(started))
}

/// Whether a game started from either place would land in the same one.
fn branch_alike(one: &Place, other: &Place) -> bool {
    let in_foreign_thread = one.kind == PlaceKind::Thread || other.kind == PlaceKind::Thread;
    if in_foreign_thread {
        one.is_same_as(other)
    } else {
        one.shares_channel_with(other)
    }
}

/// Refuses `asker` if `player` has as many games running as one person may.
pub fn ensure_room(cx: &Context, player: &Player, asker: &Player) -> Result<()> {
    let running: u32 = cx.db.one(
        "SELECT count(*) FROM seats WHERE player = ? AND running = 1",
        [player.id],
        value,
    )?;
    if running < cx.limits.games {
        return Ok(());
    }
    let who = if player.id == asker.id {
        text!("You have")
    } else {
        text!("{} has", player)
    };
    Err(Code::Limit.because(text!(
        "{} {} games running, which is the most allowed. One must end first.",
        who,
        running
    )))
}

/// Names the permissions that a game here will have to do without.
pub fn warn_of_missing_permissions(call: &Call) -> Outcome {
    let notes = call.missing_permissions.iter().filter_map(|missing| {
        Some(text!(
            "I lack the {} permission here, so {}.",
            missing.permission,
            missing.fallback?
        ))
    });
    let notes = Text::join(notes, " ");
    if notes.is_empty() {
        Outcome::default()
    } else {
        Outcome::answer(notes.and(" An admin can grant that."))
    }
}
