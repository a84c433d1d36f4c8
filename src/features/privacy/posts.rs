//! Keeping a person who is being deleted out of the posts that have yet to be delivered.

use crate::chess::ByColor;
use crate::db::{Sql, tuple, value};
use crate::identity::Player;
use crate::protocol::{CommunityId, GameId, Mention, Message, PlaceId, Post, Result, Span, Text};
use crate::render::Nameplate;
use crate::runtime::{Call, Context, outbox};

/// Drops the waiting posts that are to the caller's direct `chats`, ping them, or name them in
/// their words or their picture.
///
/// Anyone can take any name, so a name alone counts only where it could be theirs: about a game
/// of theirs, or in a community where they have played, and never on other people's boards.
/// Direct chats count as one community, since a digest there may name them.
pub fn drop_waiting(cx: &Context, call: &Call, chats: &[PlaceId]) -> Result<()> {
    let player = &call.player;
    let sql = "SELECT game, community FROM seats JOIN places ON id = place WHERE player = ?";
    let seats: Vec<(GameId, Option<CommunityId>)> = cx.db.all(sql, [player.id], tuple)?;
    for &(game, _) in &seats {
        outbox::tracked::forget_texts(cx.db, game)?;
    }
    let names = (player.accounts.iter().map(|account| &account.name)).chain([&player.name]);

    for id in cx.db.all("SELECT id FROM outbox", [], value::<i64>)? {
        let sql = "SELECT place, community, message FROM outbox JOIN places ON places.id = place
                   WHERE outbox.id = ?";
        let (place, community, json): (_, _, String) = cx.db.one(sql, [id], tuple)?;
        // One that cannot be read will never be sent either.
        let mut message: Message = serde_json::from_str(&json).unwrap_or_default();
        let their_game = seats.iter().any(|&(game, _)| Some(game) == message.game);
        let their_club =
            community == call.place.community || seats.iter().any(|s| s.1 == community);
        let could_be_theirs = their_game || their_club && message.scene.is_none();
        let document = message.document.as_ref().map_or("", |file| &file.content);
        let on_card = (message.card.iter_mut().flat_map(|card| card.names_mut()))
            .map(|(name, _)| name.clone());
        let on_card = Vec::from_iter(on_card).join("\n");
        let words = format!("{}\n{document}\n{on_card}", message.text.plain());
        // A board of their game may bear a name that they have since changed.
        let is_on_board = players_on(&message).is_some_and(|ByColor { white, black }| {
            let is_named = |name: &String| [&white.name, &black.name].contains(&name);
            their_game || message.game.is_none() && names.clone().any(is_named)
        });

        if chats.contains(&place)
            || is_on_board
            || message.text.pings().any(|mention| is_of(mention, player))
            || could_be_theirs && names.clone().any(|name| has_word(&words, name))
        {
            outbox::remove(cx.db, id)?;
        }
    }
    Ok(())
}

fn players_on(message: &Message) -> Option<&ByColor<Nameplate>> {
    let on_replay = || message.replay.as_ref()?.players.as_ref();
    (message.scene.as_ref()).map_or_else(on_replay, |scene| scene.players.as_ref())
}

/// `posts` without those to the player's direct `chats`, and with pings of them made anonymous.
pub fn without(player: &Player, mut posts: Vec<Post>, chats: &[PlaceId]) -> Vec<Post> {
    posts.retain(|post| !chats.contains(&post.place));
    for Post { message, .. } in &mut posts {
        let spans = message.text.spans().iter().map(|span| match span {
            Span::Ping(mention) if is_of(mention, player) => Player::ERASED.into(),
            span => Text::from(span.clone()),
        });
        message.text = spans.fold(Text::default(), Text::and);
    }
    posts
}

fn is_of(mention: &Mention, player: &Player) -> bool {
    (player.accounts.iter()).any(|account| {
        (mention.accounts.iter()).any(|(on, key)| (*on, key) == (account.platform, &account.key))
    })
}

/// Whether `word` is in `text`, in any letter case, and not merely as part of a longer one.
pub fn has_word(text: &str, word: &str) -> bool {
    // In JSON, the letter of an escape is no part of the word after it.
    let (text, word) = (text.to_lowercase().replace("\\n", " "), word.to_lowercase());
    text.match_indices(&word).any(|(at, _)| {
        !text[..at].ends_with(char::is_alphanumeric)
            && !text[at + word.len()..].starts_with(char::is_alphanumeric)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_not_found_inside_another() {
        assert!(has_word("Joanna beat Ann.", "ann") && has_word("“@a:x.org”", "@a:x.org"));
        assert!(!has_word("Joanna beat Annie.", "ann"));
    }
}
