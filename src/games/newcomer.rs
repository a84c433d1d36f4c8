//! What somebody is told with the first board of their first game.

use super::StoredGame;
use crate::chess::{Color, Position};
use crate::db::{Sql, value};
use crate::identity::Place;
use crate::protocol::{Outcome, Platform, Result, Text, text};
use crate::runtime::Context;

/// Adds advice to the `opening` posts of a game, once in each place where a newcomer sits.
pub fn advise(cx: &Context, stored: &StoredGame, mut opening: Outcome) -> Result<Outcome> {
    let sql = "SELECT NOT EXISTS (SELECT * FROM seats WHERE player = ? AND game != ?)";
    let mut newcomers = Vec::new();
    for side in Color::ALL
        .into_iter()
        .filter(|&side| stored.is_person(side))
    {
        if cx.db.one(sql, (stored.player(side).id, stored.id), value)? {
            newcomers.push(side);
        }
    }
    let place = |side: Color| &stored.seats[side].place;
    for together in newcomers.chunk_by(|&one, &other| place(one).id == place(other).id) {
        let (side, place) = (together[0], place(together[0]));
        let mut posts = opening.posts.iter_mut().filter(|it| it.place == place.id);
        // Some Matrix clients show no caption, so there it goes in the text just above the board.
        let post = match place.platform {
            Platform::Matrix => posts.next(),
            Platform::Discord | Platform::Console => posts.next_back(),
        };
        let names = Text::list(
            together.iter().map(|&side| stored.player(side).into()),
            "and",
        );
        let is_usual = *stored.game.line.position() == Position::start();
        let example = is_usual.then(|| side.pick("e4", "e5"));
        if let Some(post) = post {
            (post.message.text).push(text!("\n{}: {}", names, advice(place, example)));
        }
    }
    Ok(opening)
}

fn advice(place: &Place, example: Option<&str>) -> Text {
    match (place.platform, example) {
        // A friend who has not installed the app has no commands.
        _ if place.reply_only => text!(
            "On your turn, press Move or Type a move. New to chess? With the app, `/rules` teaches \
             it."
        ),
        (_, None) => {
            text!("On your turn, say `/move` and your move. New to chess? `/rules` teaches it.")
        }
        (Platform::Matrix, Some(example)) => text!(
            "On your turn, reply to the board with a move such as `{}`, or say `/move {}`. New to \
             chess? `/rules` teaches it.",
            example,
            example
        ),
        (Platform::Discord | Platform::Console, Some(example)) => text!(
            "On your turn, press Move or type a move such as `/move {}`. New to chess? `/rules` \
             teaches it.",
            example
        ),
    }
}
