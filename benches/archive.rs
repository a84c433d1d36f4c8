//! Finished games, written straight into a database that no bot has open.

use std::path::Path;

use anyhow::Result;
use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};
use rookery::chess::{Color, Line, Position};
use rusqlite::Connection;

use crate::games::Games;
use crate::support::console::START;

pub const GAMES_PER_PLAYER: usize = 10;
const NO_OFFERS: &str = r#"{"pending":[],"last_id":0,
    "draws":{"white":{"made":0,"until":0},"black":{"made":0,"until":0}},
    "takebacks":{"white":{"made":0,"until":0},"black":{"made":0,"until":0}}}"#;

/// Makes up the number of `players`, and has them all meet at random in the first channel that
/// the bot has seen, a second apart and each game in a thread. The later a player's id, the more
/// often they win.
pub fn fill(data: &Path, players: usize, games: &Games) -> Result<()> {
    let mut db = Connection::open(data.join("rookery.db"))?;
    db.execute_batch("PRAGMA journal_mode = OFF; PRAGMA cache_size = -500000")?;
    let db = db.transaction()?;
    for id in 1..=players {
        let row = (id, format!("player{id:06}"));
        let sql = "INSERT OR IGNORE INTO players (id, name) VALUES (?, ?)";
        db.prepare_cached(sql)?.execute(row.clone())?;
        let sql = "INSERT OR IGNORE INTO accounts (id, platform, key, name, player)
                   SELECT ?1, platform, ?2, ?2, ?1 FROM places WHERE id = 1";
        db.prepare_cached(sql)?.execute(row)?;
    }

    let (start, scores) = (Position::start().fen(), games.lines.iter().map(uci));
    let scores: Vec<_> = scores.collect();
    let (count, now) = (
        players * GAMES_PER_PLAYER,
        START.parse::<jiff::Timestamp>()?,
    );
    let (mut random, colors) = (StdRng::seed_from_u64(1851), Color::ALL.map(Color::name));
    for (game, moves) in (1..=count).zip(scores.iter().cycle()) {
        let white = game % players;
        let black = (white + random.random_range(1..players)) % players;
        let edge = (white as f64 - black as f64) / players as f64;
        let winner = colors[usize::from(!random.random_bool(0.5 + edge / 2.0))];
        let ended = now.as_millisecond() - 1000 * i64::try_from(count - game)?;
        let sql =
            "INSERT INTO games (id, variant, start, moves, inherited, revision, begun, offers,
                                      turn, live, winner, reason, started, ended, rated_in)
                   VALUES (?1, 'standard', ?2, ?3, 0, 0, 1, ?6, ?4, 0, ?4, 'resignation',
                           ?5, ?5, 1)";
        let row = (game, &start, moves, winner, ended, NO_OFFERS);
        db.prepare_cached(sql)?.execute(row)?;
        let sql =
            "INSERT INTO places (platform, kind, community, community_key, channel, thread, open)
                   SELECT platform, 'ours', community, community_key, channel, ?, open
                   FROM places WHERE id = 1";
        let thread = db.prepare_cached(sql)?.insert([game.to_string()])?;
        for (color, player) in colors.into_iter().zip([white, black]) {
            let sql = "INSERT INTO seats (game, color, player, account, place, running)
                       VALUES (?1, ?2, ?3, ?3, ?4, 0)";
            db.prepare_cached(sql)?
                .execute((game, color, player + 1, thread))?;
        }
    }
    Ok(db.commit()?)
}

fn uci(line: &Line) -> String {
    let moves = line.steps().map(|(position, played)| position.uci(played));
    moves.collect::<Vec<_>>().join(" ")
}
