//! Deleting a person. Their player stays, with no name and no account, so that their opponents'
//! games, ratings and tournaments stay whole.

use super::posts;
use crate::club::{self, ratings};
use crate::db::{Sql, tuple, value};
use crate::games::personal;
use crate::identity::{self, Account, Place, Player};
use crate::protocol::{Outcome, PlaceId, Result, text};
use crate::runtime::{Call, Context, memos};

pub fn everything(cx: &Context, call: &Call) -> Result<Outcome> {
    let player = &call.player;
    let mut chats = direct_chats(cx, call)?;
    posts::drop_waiting(cx, call, &chats)?;
    // First, so that the news of their leaving does not name them.
    Player::erase_name(cx.db, player.id)?;
    ratings::set_listed(cx, player.id, false)?;

    // Features go first: a player leaves a tournament before their game in it ends.
    let outcome = cx.notify(|feature| feature.before_erase, |leave| leave(cx, player))?;
    let outcome = outcome.then(personal::before_erase(cx, player)?);
    // The end of a game may have opened one.
    chats.extend(direct_chats(cx, call)?);
    let own = cx.registry.features().map(|feature| feature.erase);
    let shared = [personal::ERASE, club::ERASE, identity::ERASE];
    for sql in own.chain(shared).flatten() {
        cx.db.run(sql, [player.id])?;
    }
    for &chat in &chats {
        Place::erase(cx.db, chat, cx.now)?;
    }
    for account in &player.accounts {
        forget_memos(cx, account)?;
    }
    // Not secret: on some platforms that would open a direct chat, and note whose it is.
    let done = text!(
        "Your data is deleted, and your games now say “{}”. Messages that I have already posted \
         stay in their channels. If you speak to me again, you start afresh.",
        Player::ERASED
    );
    Ok(Outcome {
        posts: posts::without(player, outcome.posts, &chats),
        edits: outcome.edits,
        jobs: outcome.jobs,
        tasks: outcome.tasks,
        ..Outcome::answer(done)
    })
}

/// The places outside any community that are the caller's alone: those named after one of their
/// accounts, and those in which they sit or speak and nobody else sits.
fn direct_chats(cx: &Context, call: &Call) -> Result<Vec<PlaceId>> {
    let sql = "
        SELECT id FROM places WHERE community IS NULL AND (
            EXISTS (SELECT * FROM accounts WHERE player = ?1 AND platform = places.platform
                    AND channel IN (key, 'dm/' || key))
            OR (id = ?2 OR id IN (
                    SELECT place FROM seats WHERE player = ?1
                    UNION SELECT first_place FROM seats WHERE player = ?1
                    UNION SELECT place FROM accounts JOIN challenges ON account = accounts.id
                          WHERE player = ?1
                    UNION SELECT place FROM accounts JOIN games ON imported_by = accounts.id
                          JOIN seats ON game = games.id WHERE accounts.player = ?1))
               AND NOT EXISTS (SELECT * FROM seats WHERE place = places.id AND player != ?1
                               AND account IS NOT NULL))";
    Ok(cx.db.all(sql, (call.player.id, call.place.id), value)?)
}

/// Only an adapter knows what its memos mean, so we delete all that mention the account.
fn forget_memos(cx: &Context, account: &Account) -> Result<()> {
    let sql = "SELECT key, value FROM memos
               WHERE platform = ? AND instr(lower(key || value), lower(?))";
    let params = (account.platform, &account.key);
    for (key, value) in cx.db.all(sql, params, tuple::<(String, String)>)? {
        let mentions = |text: &String| posts::has_word(text, &account.key);
        if mentions(&key) || mentions(&value) {
            memos::forget(cx.db, account.platform, &key)?;
        }
    }
    Ok(())
}
