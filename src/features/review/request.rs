//! `review`: which game, whether it may be reviewed, and where its review is to go.

use super::report::{self, ReviewReport};
use super::store::{self, Review};
use super::work::TASK;
use crate::db::{Sql, value};
use crate::game::Reason;
use crate::games::options::GAME;
use crate::games::{StoredGame, channel, fair_play, pick, seats};
use crate::identity::Place;
use crate::protocol::{Button, Code, GameId, Outcome, PlaceId, Result, text};
use crate::runtime::{Call, Command, Context};

pub const REVIEW: Command = Command::new(
    "review",
    "Have an engine find where a game was won and lost",
    run,
)
.details(
    "It gives each side's accuracy and blunders, a graph, the turning points and \
     annotated PGN. Alone, it takes the last game that you finished or imported here. \
     The review is posted here, or sent to you directly if the game is private.",
)
.options(&[GAME.spec])
.on_web();

/// The reviews that may be under way, in all and for one person.
pub(super) const MOST_IN_ALL: usize = 20;
pub(super) const MOST_EACH: usize = 3;

/// The button under a result, where there is something to review.
pub fn buttons(cx: &Context, game: GameId) -> Result<Vec<Button>> {
    let button = || Button::new("Review", format!("review game:{game}"));
    Ok(Vec::from_iter(
        is_worthwhile(&StoredGame::load(cx, game)?).then(button),
    ))
}

pub fn is_worthwhile(stored: &StoredGame) -> bool {
    let aborted = (stored.game.ending).is_some_and(|ending| ending.reason == Reason::Aborted);
    !aborted && !store::plies(stored).is_empty()
}

fn run(cx: &Context, call: &Call) -> Result<Outcome> {
    let review = |stored| request(cx, call, &stored);
    match last_game(cx, call)? {
        Some(game) => pick::view_of(cx, call, game, review),
        None => pick::view(cx, call, "review", review),
    }
}

/// The last game here that the caller finished or imported, or that the channel played; or else
/// their last anywhere. `None` if the command names a game, or one that runs here must be meant.
fn last_game(cx: &Context, call: &Call) -> Result<Option<GameId>> {
    if pick::named(cx, call)?.is_some() {
        return Ok(None);
    }
    let played = pick::last_finished(cx, call, true)?;
    if call.args.text(GAME).is_some() {
        return Ok(played);
    }
    let imported = seats::last_imported(cx, call.player.id, &call.place)?;
    let voted = channel::last_finished(cx, &call.place)?;
    let sql = "SELECT id FROM games WHERE id IN (?, ?, ?) ORDER BY ended DESC, id DESC";
    let here = cx.db.maybe(sql, (played, imported, voted), value)?;
    let mut running = seats::running_of(cx, call.player.id)?.into_iter();
    if here.is_some() || running.any(|seat| seat.place.shares_channel_with(&call.place)) {
        return Ok(here);
    }
    pick::last_finished(cx, call, false)
}

fn request(cx: &Context, call: &Call, stored: &StoredGame) -> Result<Outcome> {
    ensure_reviewable(cx, call, stored)?;
    let (place, receipt) = destination(cx, call, stored)?;
    let (review, queued) = match Review::find(cx, stored.id)? {
        Some(review) if review.finished => {
            let report = ReviewReport::for_chat(cx, stored, &review, place, call.player.id)?;
            return Ok(receipt
                .then(report.post(cx, place, call.player.id)?)
                .rows(report.rows()));
        }
        Some(review) => (review, Outcome::default()),
        None => {
            ensure_room(cx, call)?;
            let queued = Outcome::default().task(TASK, stored.id.0);
            (Review::create(cx, stored.id)?, queued)
        }
    };
    let news = match review.subscribe(cx, place, call.account)? {
        true => Outcome::default().post(place, report::progress(stored, &review)),
        false => Outcome::answer(text!(
            "I am already reviewing game {}, and will post the result when it is ready.",
            stored.id
        )),
    };
    Ok(receipt.then(news).then(queued))
}

fn ensure_reviewable(cx: &Context, call: &Call, stored: &StoredGame) -> Result<()> {
    if stored.game.ending.is_none() {
        return Err(Code::NotAllowed.because(text!(
            "Game {} is still running, so no engine may look at it. Ask again when it is over.",
            stored.id
        )));
    }
    if store::plies(stored).is_empty() {
        return Err(Code::NotAllowed.because(text!(
            "No move was played in game {}, so there is nothing to review. `/games` lists your \
             others.",
            stored.id
        )));
    }
    fair_play::ensure_no_help(cx, call, &stored.game.line)
}

fn ensure_room(cx: &Context, call: &Call) -> Result<()> {
    let awaited = store::awaited_by(cx, call.player.id)?;
    if awaited >= MOST_EACH {
        return Err(Code::Limit.because(text!(
            "You are waiting for {} reviews, and the limit is {}. Ask again when one has arrived.",
            awaited,
            MOST_EACH
        )));
    }
    if cx.tasks_waiting(TASK)? >= MOST_IN_ALL {
        return Err(Code::Limit.because(text!(
            "I am reviewing {} games, which is all that I take on at once. Ask again in a few \
             minutes.",
            MOST_IN_ALL
        )));
    }
    Ok(())
}

/// Where to post, and what to tell the caller if that is not here.
fn destination(cx: &Context, call: &Call, stored: &StoredGame) -> Result<(PlaceId, Outcome)> {
    if let Some(side) = stored.side_of(call.player.id).filter(|_| call.from_web) {
        return Ok((stored.seats[side].place.id, Outcome::default()));
    }
    if !stored.is_secret_for(call) || call.place.community.is_none() {
        call.ensure_we_can_post()?;
        return Ok((call.place.id, Outcome::default()));
    }
    let account = (call.player.accounts.iter())
        .find(|account| account.id == call.account)
        .ok_or_else(|| anyhow::anyhow!("the caller's account is not their own"))?;
    let receipt = text!(
        "Not everyone here can see game {}, so its review goes to your direct chat with me.",
        stored.id
    );
    let place = Place::of_person(cx.db, account)?;
    Ok((place.id, Outcome::answer(receipt)))
}
