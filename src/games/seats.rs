//! Finding games by their players and places, without replaying any.

use rusqlite::Row;

use super::absence::{Absence, clock_of};
use crate::chess::Color;
use crate::db::{Json, Sql, tuple, value};
use crate::game::{Clock, Offers};
use crate::identity::{Place, PlaceKind};
use crate::protocol::{AccountId, CommunityId, GameId, PlaceId, PlayerId, Result};
use crate::runtime::Context;
use crate::time::Moment;

/// One player's seat at a running game.
#[derive(Clone)]
pub struct ActiveSeat {
    pub game: GameId,
    pub revision: i64,
    pub side: Color,
    pub my_turn: bool,
    pub account: Option<AccountId>,
    pub opponent: PlayerId,
    pub opponent_name: String,
    is_against_a_person: bool,
    pub offers: Offers,
    pub place: Place,
    pub their_place: PlaceId,
}

impl ActiveSeat {
    /// "Game 3 vs bob".
    pub fn label(&self) -> String {
        format!("Game {} vs {}", self.game, self.opponent_name)
    }

    /// Sorts the games that wait for the player first, and then the nearest `deadline`.
    pub fn urgency(&self, deadline: Option<Moment>) -> impl Ord + use<> {
        (!self.my_turn, deadline.is_none(), deadline, self.game.0)
    }

    /// With the deadline as it is stored.
    fn from_row(row: &Row) -> rusqlite::Result<(Self, Option<Moment>)> {
        let (place, mut row) = Place::from_first_columns(row)?;
        let seat = Self {
            game: row.next()?,
            revision: row.next()?,
            side: row.next()?,
            my_turn: row.next()?,
            account: row.next()?,
            opponent: row.next()?,
            opponent_name: row.next()?,
            is_against_a_person: row.next()?,
            offers: row.next::<Json<_>>()?.0,
            place,
            their_place: row.next()?,
        };
        Ok((seat, row.next()?))
    }
}

/// A player's running games: those that wait for them first, and then the most urgent first.
pub fn running_of(cx: &Context, player: PlayerId) -> Result<Vec<ActiveSeat>> {
    let sql = "SELECT places.*, mine.game, revision, mine.color, turn = mine.color, mine.account,
                      theirs.player, coalesce(
                          (SELECT name FROM nicknames
                           WHERE account = theirs.account AND community = places.community),
                          players.name), theirs.account IS NOT NULL, offers, theirs.place, deadline
               FROM seats AS mine
               JOIN games ON games.id = mine.game
               JOIN seats AS theirs ON theirs.game = mine.game AND theirs.color != mine.color
               JOIN players ON players.id = theirs.player
               JOIN places ON places.id = mine.place
               WHERE mine.player = ? AND mine.running = 1";
    let mut games = cx.db.all(sql, [player], ActiveSeat::from_row)?;
    // Setting up SQLite's sorter would cost as much as the query.
    games.sort_by_key(|(seat, deadline)| seat.urgency(*deadline));
    Ok(games.into_iter().map(|(seat, _)| seat).collect())
}

/// The newest of a player's running games that has a live clock.
pub fn live_game_of(cx: &Context, player: PlayerId) -> Result<Option<GameId>> {
    let sql = "SELECT game, clock FROM seats JOIN games ON id = game
               WHERE player = ? AND running = 1 AND clock IS NOT NULL";
    let games = cx.db.all(sql, [player], tuple::<(GameId, Json<Clock>)>)?;
    let live = games.into_iter().filter(|(_, it)| it.0.control.is_live());
    Ok(live.map(|(game, _)| game).max_by_key(|game| game.0))
}

/// "alice vs bob".
pub fn title(cx: &Context, game: GameId) -> Result<String> {
    let sql = "SELECT group_concat(name, ' vs ' ORDER BY color DESC)
               FROM seats JOIN players ON id = player WHERE game = ?";
    Ok(cx.db.one(sql, [game], value)?)
}

/// The game that a thread of ours was started for.
pub fn game_of_thread(cx: &Context, here: &Place) -> Result<Option<GameId>> {
    if here.kind != PlaceKind::Ours {
        return Ok(None);
    }
    let sql = "SELECT min(game) FROM seats JOIN games ON id = game WHERE place = ?
               AND imported_by IS NULL";
    Ok(cx.db.one(sql, [here.id], value)?)
}

/// A player's games that are over, the latest first, and whether each was in this channel. Only the
/// last 200 that they began are looked at.
pub fn finished_of(
    cx: &Context,
    player: PlayerId,
    here: &Place,
    most: usize,
) -> Result<Vec<(GameId, bool)>> {
    let sql = "SELECT game, platform = ?2 AND channel = ?3
               FROM (SELECT game, place FROM seats WHERE player = ?1 AND running = 0
                     ORDER BY game DESC LIMIT 200)
               JOIN games ON games.id = game JOIN places ON places.id = place
               ORDER BY ended DESC, game DESC LIMIT ?4";
    let params = (player, here.platform, &here.address.channel, most);
    Ok(cx.db.all(sql, params, tuple)?)
}

/// The last games that a player began of those that are over, with their side in each.
pub fn newest_finished(
    cx: &Context,
    player: PlayerId,
    most: usize,
) -> Result<Vec<(GameId, Color)>> {
    let sql = "SELECT game, color FROM seats WHERE player = ? AND running = 0
               ORDER BY game DESC LIMIT ?";
    Ok(cx.db.all(sql, (player, most), tuple)?)
}

pub fn count_finished(cx: &Context, player: PlayerId) -> Result<usize> {
    let sql = "SELECT count(*) FROM seats WHERE player = ? AND running = 0";
    Ok(cx.db.one(sql, [player], value)?)
}

/// A player's games that are over, the latest first, each with their opponent.
pub fn past_opponents(
    cx: &Context,
    player: PlayerId,
    skipped: usize,
    most: usize,
) -> Result<Vec<(GameId, PlayerId)>> {
    let sql = "SELECT mine.game, theirs.player
               FROM seats AS mine JOIN games ON games.id = mine.game
               JOIN seats AS theirs ON theirs.game = mine.game AND theirs.color != mine.color
               WHERE mine.player = ? AND mine.running = 0
               ORDER BY ended DESC, mine.game DESC LIMIT ? OFFSET ?";
    Ok(cx.db.all(sql, (player, most, skipped), tuple)?)
}

/// How many of a channel's latest threads are searched for a finished game.
const MOST_THREADS: usize = 400;

/// The places in this channel and in the open channels of `community`, as in
/// [`Place::is_visible_from`]. With `running`, only those that have a running game. Without it,
/// only the latest.
fn places_in_view(
    cx: &Context,
    here: &Place,
    community: Option<CommunityId>,
    running: bool,
) -> Result<Json<Vec<PlaceId>>> {
    let sql = match running {
        true => "SELECT id FROM places INDEXED BY busy_places
             WHERE platform = ?1 AND channel = ?2 AND running_seats > 0
               AND (kind != 'thread' OR thread = ?3)
             UNION SELECT id FROM places INDEXED BY busy_open_places
             WHERE open AND running_seats > 0 AND community = ?4"
            .into(),
        false => format!(
            "SELECT id FROM places WHERE platform = ?1 AND channel = ?2 AND thread = ?3
             UNION SELECT id FROM places
             WHERE platform = ?1 AND channel = ?2 AND thread IS NULL AND kind = 'channel'
             UNION SELECT * FROM (
                 SELECT id FROM places INDEXED BY places_in_order
                 WHERE platform = ?1 AND channel = ?2 AND kind != 'thread'
                 ORDER BY id DESC LIMIT {MOST_THREADS})
             UNION SELECT * FROM (
                 SELECT id FROM places WHERE open AND community = ?4
                 ORDER BY id DESC LIMIT {MOST_THREADS})"
        ),
    };
    let (channel, thread) = (&here.address.channel, &here.address.thread);
    let params = (here.platform, channel, thread, community);
    Ok(Json(cx.db.all(&sql, params, value)?))
}

/// Both players of each game that those `here` could watch, either running or over, the newest
/// first.
pub fn visible_from(
    cx: &Context,
    here: &Place,
    running: bool,
    most: Option<usize>,
) -> Result<Vec<(GameId, PlayerId)>> {
    let sql = "SELECT game, player FROM seats JOIN games ON games.id = game
               WHERE (?2 OR imported_by IS NULL) AND game IN (
                   SELECT game FROM json_each(?1) CROSS JOIN seats ON place = value AND running = ?2)
               ORDER BY game DESC LIMIT coalesce(?3, -1)";
    let places = places_in_view(cx, here, here.community, running)?;
    Ok(cx.db.all(sql, (places, running, most), tuple)?)
}

/// The last game that a player imported or shared in this very place.
pub fn last_imported(cx: &Context, player: PlayerId, here: &Place) -> Result<Option<GameId>> {
    let sql = "SELECT max(game) FROM accounts JOIN games ON imported_by = accounts.id
               CROSS JOIN seats ON game = games.id WHERE accounts.player = ?
                 AND ? IN (place, first_place)";
    Ok(cx.db.one(sql, (player, here.id), value)?)
}

/// The latest games in this channel and its threads, either running or over.
pub fn in_channel(cx: &Context, here: &Place, running: bool, most: usize) -> Result<Vec<GameId>> {
    let sql = "SELECT id FROM games WHERE (?2 OR imported_by IS NULL) AND id IN (
                   SELECT game FROM json_each(?1) CROSS JOIN seats ON place = value AND running = ?2)
               ORDER BY id DESC LIMIT ?3";
    let places = places_in_view(cx, here, None, running)?;
    Ok(cx.db.all(sql, (places, running, most), value)?)
}

/// Notes that `side` may not have seen this game end, since they could have been typing. The column
/// holds the newest game's id, which tells the games that had begun by then from later ones.
pub fn mark_ending_unseen(cx: &Context, game: GameId, side: Color) -> Result<()> {
    let sql = "UPDATE seats SET unseen = (SELECT max(id) FROM games) WHERE game = ? AND color = ?";
    cx.db.run(sql, (game, side))?;
    Ok(())
}

/// A game that has ended unseen since the player's last command, and that their next one could be
/// meant for: one in this channel, or from a direct chat any. It must have run at the same time as
/// the game `beside`, or the two cannot be mixed up.
pub fn last_unseen_ending(
    cx: &Context,
    player: PlayerId,
    here: &Place,
    to_move: bool,
    beside: GameId,
) -> Result<Option<GameId>> {
    let sql = "SELECT max(game) FROM seats INDEXED BY unseen_endings
               JOIN games ON games.id = game JOIN places ON places.id = place
               WHERE player = ?1 AND unseen AND unseen >= ?6 AND (NOT ?2 OR turn = color)
                 AND (?3 IS NULL OR platform = ?4 AND channel = ?5)";
    let (platform, channel) = (here.platform, &here.address.channel);
    let params = (player, to_move, here.community, platform, channel, beside);
    Ok(cx.db.one(sql, params, value)?)
}

pub fn clear_unseen_endings(cx: &Context, player: PlayerId) -> Result<()> {
    // Nearly always there is none, and one UPDATE would make a temporary table even so.
    let sql = "SELECT game FROM seats INDEXED BY unseen_endings WHERE player = ? AND unseen";
    for game in cx.db.all(sql, [player], value::<GameId>)? {
        let sql = "UPDATE seats SET unseen = 0 WHERE game = ? AND player = ?";
        cx.db.run(sql, (game, player))?;
    }
    Ok(())
}

/// A seat at a running game, with its clock as it stands.
pub struct SeatWithClock {
    pub seat: ActiveSeat,
    pub clock: Option<Clock>,
    pub absence: Absence,
}

impl SeatWithClock {
    pub fn of(cx: &Context, seat: ActiveSeat) -> Result<Self> {
        let (clock, absence) = clock_of(cx, seat.game)?.unzip();
        Ok(Self {
            seat,
            clock,
            absence: absence.unwrap_or_default(),
        })
    }

    /// When the side to move runs out of time, if nothing more stops their clock.
    pub fn deadline(&self) -> Option<Moment> {
        let clock = self
            .clock
            .as_ref()
            .filter(|_| self.seat.my_turn || self.seat.is_against_a_person)?;
        clock.deadline_after(self.absence.until)
    }

    pub fn is_live(&self) -> bool {
        self.clock
            .as_ref()
            .is_some_and(|clock| clock.control.is_live())
    }

    pub fn is_paused(&self) -> bool {
        self.clock
            .as_ref()
            .is_some_and(|clock| clock.pause.is_some())
    }
}

/// A player's running games: those that wait for them first, and then by their deadlines as they
/// stand. The stored ones can be out of order, having missed an outage. No game is replayed.
pub fn by_urgency(cx: &Context, player: PlayerId) -> Result<Vec<SeatWithClock>> {
    let seats = running_of(cx, player)?.into_iter();
    let mut games = seats
        .map(|seat| SeatWithClock::of(cx, seat))
        .collect::<Result<Vec<_>>>()?;
    games.sort_by_key(|game| game.seat.urgency(game.deadline()));
    Ok(games)
}
