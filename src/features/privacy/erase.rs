//! Deleting a person. Their player stays, with no name and no account, so that their opponents'
//! games, ratings and tournaments stay whole.

use crate::club;
use crate::db::{Sql, value};
use crate::games::{diagrams, personal};
use crate::identity::{self, Account, Place, Player};
use crate::protocol::{Outcome, PlaceId, Platform, Result, text};
use crate::runtime::{Call, Context, Deferred, memos, outbox};

type MemoKeys = Vec<(Platform, String)>;

pub fn begin(call: &Call) -> Deferred {
    let accounts = call.player.accounts.clone();
    Deferred::new(
        move |cx| memos_of(cx, &accounts),
        |cx, call, memos| erase(cx, call, memos?),
    )
}

fn memos_of(cx: &Context, accounts: &[Account]) -> Result<MemoKeys> {
    let mut all = Vec::new();
    for Account { platform, key, .. } in accounts {
        let keys = memos::about(cx.db, *platform, key)?;
        all.extend(keys.into_iter().map(|key| (*platform, key)));
    }
    Ok(all)
}

fn erase(cx: &Context, call: &Call, memos: MemoKeys) -> Result<Outcome> {
    let player = &call.player;
    let chats = direct_chats(cx, call)?;
    outbox::forget_player(cx.db, player.id, &chats)?;
    Player::erase_name(cx.db, player.id)?;
    club::before_erase(cx, player)?;
    personal::before_erase(cx, player)?;
    let left = cx.notify(|feature| feature.before_erase, |leave| leave(cx, player))?;

    let own = cx.registry.features().map(|feature| feature.erase);
    let shared = [personal::ERASE, club::ERASE, identity::ERASE];
    for sql in own.chain(shared).flatten() {
        cx.db.run(sql, [player.id])?;
    }
    for chat in chats {
        diagrams::erase(cx, chat)?;
        Place::erase(cx.db, chat, cx.now)?;
    }
    for (platform, key) in memos {
        memos::forget(cx.db, platform, &key)?;
    }
    // Last, so that the news of their leaving can neither name nor reach them.
    let ended = personal::leave_all(cx, player.id)?;

    // Not secret: on some platforms that would open a direct chat, and note whose it is.
    let done = text!(
        "Your data is deleted, and your games now say “{}”. Messages that I have already posted \
         stay in their channels. If you speak to me again, you start afresh.",
        Player::ERASED
    );
    Ok(Outcome::answer(done).then(left).then(ended))
}

/// The places outside any community that are the caller's alone: those named after one of their
/// accounts, and those in which they sit or speak and nobody else sits.
fn direct_chats(cx: &Context, call: &Call) -> Result<Vec<PlaceId>> {
    let sql = "
        SELECT places.id FROM accounts CROSS JOIN places USING (platform)
        WHERE player = ?1 AND channel IN (key, 'dm/' || key) AND community IS NULL
        UNION
        SELECT id FROM places WHERE community IS NULL AND id IN (
            SELECT ?2
            UNION SELECT place FROM seats WHERE player = ?1
            UNION SELECT first_place FROM seats WHERE player = ?1
            UNION SELECT place FROM accounts JOIN challenges ON account = accounts.id
                  WHERE player = ?1
            UNION SELECT coalesce(first_place, place)
                  FROM accounts JOIN games ON imported_by = accounts.id
                  JOIN seats ON game = games.id WHERE accounts.player = ?1)
        AND NOT EXISTS (
            SELECT * FROM seats WHERE place = places.id AND player != ?1 AND account IS NOT NULL)";
    Ok(cx.db.all(sql, (call.player.id, call.place.id), value)?)
}
