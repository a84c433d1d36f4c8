//! From an accepted challenge to a game with its first board.

use crate::chess::ByColor;
use crate::club::ladder::{self, LadderChallenge};
use crate::club::{access, blocks, pings};
use crate::game::Game;
use crate::games::Seat;
use crate::games::challenge::Challenge;
use crate::games::ending::note_rematch;
use crate::games::start::{ensure_room, warn_of_missing_permissions};
use crate::games::store::NewGame;
use crate::identity::{Place, PlaceKind};
use crate::protocol::{Outcome, Result, text};
use crate::runtime::{Call, Context};

/// Starts the game with the caller as the opponent.
pub fn start(cx: &Context, call: &Call, challenge: &Challenge) -> Result<Outcome> {
    let (challenger, terms) = (&challenge.challenger, &challenge.terms);
    blocks::ensure_welcome(cx, &call.player, &challenger.player)?;
    ensure_room(cx, &call.player, &call.player)?;
    ensure_room(cx, &challenger.player, &call.player)?;

    let their_place = match &challenge.their_place {
        Some(place) => place,
        None if challenge.is_open_to_all() => &challenger.place,
        None => &call.place,
    };
    let places = [their_place, &challenger.place];
    access::ensure_may_meet(cx, &call.player, Some(&challenger.player), places)?;
    let plays_by_replies = challenger.place.reply_only && their_place.is_same_as(&challenger.place);
    if their_place.shares_channel_with(&call.place) && !plays_by_replies {
        call.ensure_we_can_post()?;
    }
    let player = |side| match side == terms.color {
        true => &challenger.player,
        false => &call.player,
    };
    let names = ByColor::from_fn(|side| player(side).name.as_str());
    let title = NewGame::next_title(cx, names)?;
    let home = challenger.place.branch(cx.db, &title)?;
    let away = if leads_to_same_place(their_place, &challenger.place) {
        home.clone()
    } else {
        their_place.branch(cx.db, &title)?
    };

    let is_rated = terms.rated && home.community == away.community;
    let rated_in = home.community.filter(|_| is_rated);
    let acceptor = Seat {
        player: call.player.clone(),
        account: Some(call.account),
        place: away,
    };
    let challenger = Seat {
        place: home,
        ..challenger.clone()
    };
    let seats = ByColor::from_fn(|side| match side == terms.color {
        true => challenger.clone(),
        false => acceptor.clone(),
    });
    let on_ladder = LadderChallenge::find(cx, challenge.id)?;
    let mut game = Game::new(terms.line.clone(), terms.control, terms.claim, cx.now);
    // Or a defender could keep their place by accepting and then aborting.
    game.tournament_rules = on_ladder.is_some();
    let stored = NewGame {
        game,
        seats,
        rated_in,
        odds: terms.odds,
        import: None,
    }
    .insert(cx)?;
    if let Some(on_ladder) = &on_ladder {
        ladder::note_game(cx, on_ladder, stored.id)?;
    }
    let noted = (challenge.rematch_of).map(|earlier| note_rematch(cx, earlier, stored.id));
    let noted = noted.transpose()?.unwrap_or_default();
    pings::note_acceptance(cx, &challenger.player, &call.player)?;

    let receipt = stored.receipt(call, !terms.color, text!("You accepted."));
    let started = stored.open(
        cx,
        text!(
            "{}{}",
            on_ladder.map(|_| "a ladder game; "),
            terms.time_in_words()
        ),
    )?;
    Ok(receipt
        .then(warn_of_missing_permissions(call))
        .then(challenge.close(cx)?)
        .then(started)
        .then(noted))
}

/// Whether a game would be played in the same place, whichever of these it started from.
fn leads_to_same_place(one: &Place, other: &Place) -> bool {
    if one.kind == PlaceKind::Thread || other.kind == PlaceKind::Thread {
        one.is_same_as(other)
    } else {
        one.shares_channel_with(other)
    }
}
