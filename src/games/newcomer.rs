//! What somebody is told with the first board of their first game.

use super::StoredGame;
use crate::chess::Color;
use crate::db::{Sql, value};
use crate::identity::Place;
use crate::protocol::{Outcome, Platform, Result, Text, text};
use crate::runtime::Context;

/// Adds advice to the `opening` posts of a game, once in each place where a newcomer sits.
pub fn advise(cx: &Context, stored: &StoredGame, mut opening: Outcome) -> Result<Outcome> {
    let sql = "SELECT NOT EXISTS (SELECT * FROM seats WHERE player = ? AND game != ?)";
    let mut advised = None;
    for side in Color::ALL {
        let (seat, place) = (&stored.seats[side], &stored.seats[side].place);
        let is_due = stored.is_person(side) && advised != Some(place.id);
        if !is_due || !cx.db.one(sql, (seat.player.id, stored.id), value::<bool>)? {
            continue;
        }
        let mut posts = opening.posts.iter_mut().filter(|it| it.place == place.id);
        // Some Matrix clients show no caption, so there it goes in the text just above the board.
        let post = match place.platform {
            Platform::Matrix => posts.next(),
            Platform::Discord | Platform::Console => posts.next_back(),
        };
        if let Some(post) = post {
            (post.message.text).push(text!("\n{}", advice(place, side)));
        }
        advised = Some(place.id);
    }
    Ok(opening)
}

fn advice(place: &Place, side: Color) -> Text {
    let example = side.pick("e4", "e5");
    match place.platform {
        // A friend who has not installed the app has no commands.
        _ if place.reply_only => text!(
            "On your turn, press Move or Type a move. New to chess? With the app, `/rules` teaches \
             it."
        ),
        Platform::Matrix => text!(
            "On your turn, reply to the board with a move such as `{}`, or say `/move {}`. New to \
             chess? `/rules` teaches it.",
            example,
            example
        ),
        Platform::Discord | Platform::Console => text!(
            "On your turn, press Move or type a move such as `/move {}`. New to chess? `/rules` \
             teaches it.",
            example
        ),
    }
}
