//! `admin void player:`: voiding all of one player's rated games here.

use super::log;
use super::options::{ASKED, REASON};
use crate::club::admin_log::{AdminAction, LogEntry};
use crate::club::{access, events, ratings};
use crate::db::{Sql, atomically, value};
use crate::game::Ending;
use crate::games::{StoredGame, ending};
use crate::identity::Player;
use crate::protocol::{
    AccountId, Button, Code, Error, GameId, Opt, Outcome, Person, Result, counted, text,
};
use crate::runtime::{Call, Context};

pub const PLAYER: Opt<Person> = Opt::person("player", "Whose rated games to void, all of them");
/// Voids one game.
pub const JOB: &str = "void_game";

/// The player whom the command names, if it is not about one game.
pub fn subject(cx: &Context, call: &Call) -> Result<Option<(Player, AccountId)>> {
    let Some(account) = call.args.number(ASKED) else {
        return call.player_in(cx, PLAYER);
    };
    // A button can be forged, so the account must be of somebody who has rated games here.
    let sql = "SELECT id FROM accounts WHERE id = ? AND EXISTS (
                   SELECT * FROM seats JOIN games ON games.id = game
                   WHERE player = accounts.player AND +rated_in = ?)";
    let Some(account) = cx.db.maybe(sql, (account, call.place.community), value)? else {
        return Err(Code::Stale.because(text!("They have no rated game left to void here.")));
    };
    let player = Player::of_account(cx.db, account)?.known_in(cx.db, call.place.community)?;
    Ok(Some((player, account)))
}

pub fn run(cx: &Context, call: &Call, (player, account): (Player, AccountId)) -> Result<Outcome> {
    let community = access::community_of(call)?;
    let sql = "SELECT DISTINCT game FROM seats JOIN games ON id = game
               WHERE player = ? AND +rated_in = ? AND reason IS NOT 'aborted' ORDER BY game";
    let games: Vec<i64> = cx.db.all(sql, (player.id, community), value)?;
    if games.is_empty() {
        let cause = text!(
            "{} has no rated game here, so there is nothing to void.",
            &player
        );
        return Err(Code::BadArgument.because(cause));
    }
    let question = text!(
        "Void {} of {}, with any that are running? `/admin adjudicate` can give each its result \
         back, but only one at a time.",
        counted(games.len(), "rated game"),
        &player
    );
    let button = |label: &str, answer: &str| {
        let reason = call.args.text(REASON).map(|it| format!(" reason:{it}"));
        let bare = format!("admin void asked:{account} {answer}");
        let full = Button::new(label, format!("{bare}{}", reason.unwrap_or_default()));
        if full.fits() {
            full
        } else {
            Button::new(label, bare)
        }
    };
    if let Some(asked) = events::ask_first(call, Some(question), button) {
        return Ok(asked);
    }

    let action = AdminAction::VoidAll { games: games.len() };
    let consequence = text!("The ratings here are being worked out again.");
    let announced = log::announce(cx, call, vec![action], Some(account), consequence)?;
    ratings::request_rebuild(cx, community)?;
    Ok(announced.then(cx.for_each(JOB, games)?))
}

/// One that cannot be voided, such as the final of a knockout, keeps its result.
pub fn void_one(cx: &Context, game: i64) -> Result<Outcome> {
    match atomically(cx.db, || void(cx, StoredGame::load(cx, GameId(game))?)) {
        Err(Error::Refused(_)) => Ok(Outcome::default()),
        voided => voided,
    }
}

fn void(cx: &Context, stored: StoredGame) -> Result<Outcome> {
    let Some(community) = stored.rated_in else {
        return Ok(Outcome::default());
    };
    let was = stored.game.ending.map(|ending| ending.result().to_owned());
    let is_running = was.is_none();
    LogEntry::record_as_part(
        cx,
        community,
        AdminAction::Void { was, rated: true },
        stored.id,
    )?;
    match is_running {
        true => ending::cut_short(
            cx,
            stored,
            Ending::ABORTED,
            &text!("An admin has voided it."),
        ),
        false => ending::end(cx, stored, Ending::ABORTED, None, |_, _| {
            Ok(Outcome::default())
        }),
    }
}
