//! The one way in which a game ends, or is given another result.

use super::announce::View;
use super::wording::outcome_in_words;
use super::{StoredGame, fair_play, seats, store};
use crate::chess::Color;
use crate::club::openings;
use crate::club::ratings::{self, Change, Pool};
use crate::game::{Ending, Reason};
use crate::protocol::{
    BoardPost, Button, CommunityId, Edit, GameId, Message, Outcome, Result, Style, Text, Topic,
    text,
};
use crate::runtime::{Context, Ended};

/// Stores `ending`, rates the game in `rated_in`, tells the features and has `announce` post it
/// with the notes on what followed. A game that had ended already is ruled on afresh.
pub fn end(
    cx: &Context,
    mut stored: StoredGame,
    ending: Ending,
    rated_in: Option<CommunityId>,
    announce: impl FnOnce(&StoredGame, Text) -> Result<Outcome>,
) -> Result<Outcome> {
    let (id, was, was_rated_in) = (stored.id, stored.game.ending, stored.rated_in);
    stored.rated_in = rated_in.filter(|_| !stored.is_forfeit());
    let saved = stored.save_ending(cx, ending)?;
    fair_play::release(cx, id)?;
    let ratings_note = match (was, stored.rated_in, was_rated_in) {
        (None, Some(community), _) => {
            ratings::record(cx, community, id)?;
            rating_changes(cx, &stored)?
        }
        (Some(_), Some(community), _) | (Some(_), _, Some(community)) => {
            ratings::after_ruling(cx, community, id)?;
            match ratings::is_rebuilding(cx, community)? {
                true => text!("Ratings from that game on are being worked out again."),
                false => text!("Ratings from that game on have been worked out again."),
            }
        }
        _ => Text::default(),
    };
    let ended = Ended { id, ending, was };
    let mut reactions = cx.notify(|feature| feature.after_end, |react| react(cx, ended))?;
    let notes = reactions.answers.drain(..).map(|answer| answer.text);
    let notes = Text::join([ratings_note].into_iter().chain(notes), "\n");
    let posts = announce(&stored, notes)?;
    let edit = Edit {
        text: Some(in_brief(&stored)),
        buttons: result_buttons(cx, &stored)?,
    };
    Ok(saved
        .edit(Topic::Game(id), edit)
        .then(posts)
        .then(reactions))
}

/// What the post that began a game says once it is over.
fn in_brief(stored: &StoredGame) -> Text {
    let outcome = outcome_in_words(stored, |side| stored.player(side).into());
    text!("*Game {}*: {}. {}", stored.id, stored.title(), outcome)
}

/// Records that `rematch` has begun as the rematch of `game`.
pub fn note_rematch(cx: &Context, game: GameId, rematch: GameId) -> Result<Outcome> {
    store::set_rematch(cx, game, rematch)?;
    let buttons = result_buttons(cx, &StoredGame::load(cx, game)?)?;
    let edit = Edit {
        text: None,
        buttons,
    };
    Ok(Outcome::default().edit(Topic::Game(game), edit))
}

fn result_buttons(cx: &Context, stored: &StoredGame) -> Result<Vec<Button>> {
    let id = stored.id;
    let mut buttons = Vec::new();
    if stored.allows_rematch() && store::rematch_of(cx, id)?.is_none() {
        buttons.push(Button::new("Rematch", format!("rematch game:{id}")).style(Style::Primary));
    }
    buttons.push(Button::shortcut("PGN", format!("pgn game:{id}")));
    for more in cx.registry.features().filter_map(|it| it.result_buttons) {
        buttons.extend(more(cx, id)?);
    }
    Ok(buttons)
}

/// Ends a game. `by` is the side whose command ended it, and is not pinged.
pub fn finish(
    cx: &Context,
    stored: StoredGame,
    ending: Ending,
    by: Option<Color>,
) -> Result<Outcome> {
    let turn = stored.game.turn();
    finish_after(cx, stored, ending, by, |view| match ending.reason {
        Reason::Aborted => text!("{} made no first move in time.", view.name(turn)),
        _ => Text::default(),
    })
}

/// Ends a game unrated, for a `cause` that has nothing to do with the play.
pub fn cut_short(
    cx: &Context,
    mut stored: StoredGame,
    ending: Ending,
    cause: &Text,
) -> Result<Outcome> {
    stored.rated_in = None;
    finish_after(cx, stored, ending, None, |_| cause.clone())
}

/// Ends a running game, and posts its last board with `lead` before the result.
pub fn finish_after(
    cx: &Context,
    stored: StoredGame,
    ending: Ending,
    by: Option<Color>,
    lead: impl Fn(&View) -> Text,
) -> Result<Outcome> {
    for side in Color::ALL {
        if by != Some(side) && stored.game.line.verdict().is_none() {
            seats::mark_ending_unseen(cx, stored.id, side)?;
        }
    }
    let rated_in = stored.rated_in;
    end(cx, stored, ending, rated_in, |stored, notes| {
        post_result(cx, stored, by, lead, &notes)
    })
}

fn post_result(
    cx: &Context,
    stored: &StoredGame,
    by: Option<Color>,
    lead: impl Fn(&View) -> Text,
    notes: &Text,
) -> Result<Outcome> {
    let buttons = result_buttons(cx, stored)?;
    let opening = match stored.game.line.moves().len() {
        ..2 => Text::default(),
        _ => openings::of(cx.db, &stored.game.line)?.into(),
    };
    stored.announce(cx, |view| {
        let outcome = outcome_in_words(stored, |side| match by == Some(side) {
            true => view.name(side),
            false => view.ping_unless_on_page(side),
        });
        let headline = Text::join([lead(view), outcome], " ");
        let text = Text::join([headline, notes.clone(), view.footer_with(&opening)], "\n");
        let mut message = Message::from(text)
            .scene(view.scene())
            .buttons(buttons.clone());
        message.board = Some(BoardPost::default());
        message.on(Topic::Game(stored.id))
    })
}

/// "In live ratings, alice is now 1662? (+162) and bob is now 1338? (-162)."
fn rating_changes(cx: &Context, stored: &StoredGame) -> Result<Text> {
    let (mut parts, mut repeat) = (Vec::new(), false);
    for player in Color::ALL.map(|side| stored.player(side)) {
        let Some(change) = Change::in_game(cx, stored.id, player.id)? else {
            return Ok(Text::default());
        };
        let rating = change.rating.to_string();
        repeat = change.points.is_none();
        parts.push(match repeat {
            true => text!("{} stays at *{}* (±0)", player, rating),
            false => text!("{} is now *{}* ({})", player, rating, change.signed()),
        });
    }
    let why = repeat.then(|| text!(" It was a repeat win, which `/ratings` explains."));
    let pool = Pool::new(stored.game.is_live()).name();
    let parts = Text::list(parts, "and");
    Ok(text!("In {} ratings, {}.{}", pool, parts, why))
}
