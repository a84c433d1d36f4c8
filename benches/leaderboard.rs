//! `leaderboard` in a community of 100 players, and in one of 100,000 with a million games.
//!
//! Each runs in a console of its own. An answer is timed from the line that asks to the JSON that
//! replies, so it includes the commit and the drawing of the card.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};
use rookery::chess::Color;
use rusqlite::Connection;
use serde_json::Value;
use tempfile::TempDir;

const GAMES_PER_PLAYER: u64 = 10;
const RUNS: usize = 201;
const NOW: &str = "2026-01-05T12:00:00Z";
const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

struct Club {
    console: Child,
    players: u64,
    _data: TempDir,
}

impl Club {
    /// Writes the games straight into the database, and has the bot rate them.
    fn found(players: u64) -> Result<Self> {
        let data = tempfile::tempdir()?;
        let open = || {
            Command::new(env!("CARGO_BIN_EXE_rookery"))
                .args(["console", "--json", "--start-time", NOW, "--data", "."])
                .current_dir(&data)
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .spawn()
        };
        let mut first = open()?;
        say(&mut first, "admin: help")?;
        first.wait()?;
        fill(Connection::open(data.path().join("rookery.db"))?, players)?;

        let mut console = open()?;
        say(&mut console, "/admin admin")?;
        let (_, took) = say(&mut console, "admin: ratings rebuild")?;
        let games = players * GAMES_PER_PLAYER;
        println!("{players} players: {games} games rated afresh in {took:.2?}");
        Ok(Self {
            console,
            players,
            _data: data,
        })
    }

    /// The line with which the player nine tenths of the way down asks for a page.
    fn question(&mut self, view: &str, last_page: bool) -> Result<String> {
        let pages = self.players / 10;
        let line = format!("admin: leaderboard {view} page:{}", pages * 9 / 10);
        let (reply, _) = say(&mut self.console, &line)?;
        let row = &reply["rows"][9];
        ensure!(row["rank"] == self.players * 9 / 10, "{reply}");
        let name = row["name"].as_str().context("a row has no name")?;
        let page = if last_page { pages } else { 1 };
        Ok(format!("{name}: leaderboard {view} page:{page}"))
    }

    fn time(&mut self, question: &str) -> Result<Duration> {
        let (reply, took) = say(&mut self.console, question)?;
        let rows = reply["rows"].as_array().context("there are no rows")?;
        let own = rows.iter().any(|row| row["rank"] == self.players * 9 / 10);
        let card = reply["messages"][0]["files"][0].is_string();
        ensure!(rows.len() == 11 && own && card, "{reply}");
        Ok(took)
    }
}

impl Drop for Club {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        let _ = self.console.wait();
    }
}

fn say(console: &mut Child, line: &str) -> Result<(Value, Duration)> {
    let (input, output) = (console.stdin.as_mut().zip(console.stdout.as_mut()))
        .context("the console has no pipes")?;
    let (mut reply, asked) = (String::new(), Instant::now());
    input.write_all(format!("{line}\n").as_bytes())?;
    BufReader::new(output).read_line(&mut reply)?;
    let took = asked.elapsed();
    let reply: Value = serde_json::from_str(&reply)?;
    ensure!(reply["ok"] == true, "{line}: {reply}");
    Ok((reply, took))
}

/// Random pairings, a second apart, in which the stronger player usually wins.
fn fill(mut db: Connection, players: u64) -> Result<()> {
    let mut random = StdRng::seed_from_u64(1851);
    let db = db.transaction()?;
    let id = |player: u64| player + 1000;
    for player in 0..players {
        let row = (id(player), format!("player{player:06}"));
        db.prepare_cached("INSERT INTO players (id, name) VALUES (?, ?)")?
            .execute(row.clone())?;
        let sql = "INSERT INTO accounts (id, platform, key, name, player)
                   VALUES (?1, 'console', ?2, ?2, ?1)";
        db.prepare_cached(sql)?.execute(row)?;
    }
    let (games, now) = (players * GAMES_PER_PLAYER, NOW.parse::<jiff::Timestamp>()?);
    let colors = Color::ALL.map(Color::name);
    for game in 1..=games {
        let white = game % players;
        let black = (white + random.random_range(1..players)) % players;
        let edge = (white as f64 - black as f64) / players as f64;
        let winner = colors[usize::from(!random.random_bool(0.5 + edge / 2.0))];
        let ended = now.as_millisecond() - 1000 * i64::try_from(games - game)?;
        let sql = "INSERT INTO games (id, variant, start, moves, inherited, revision, begun, offers,
                                      turn, live, winner, reason, started, ended, rated_in)
                   VALUES (?1, 'standard', ?2, '', 0, 0, 1, '{}', ?3, 0, ?3, 'resignation', ?4, ?4, 1)";
        db.prepare_cached(sql)?
            .execute((game, START, winner, ended))?;
        for (color, player) in colors.into_iter().zip([white, black]) {
            let sql = "INSERT INTO seats (game, color, player, account, place, running)
                       VALUES (?1, ?2, ?3, ?3, 1, 0)";
            db.prepare_cached(sql)?.execute((game, color, id(player)))?;
        }
    }
    Ok(db.commit()?)
}

fn main() -> Result<()> {
    let mut clubs = [Club::found(100)?, Club::found(100_000)?];
    println!("\nview    page    100 players  100,000 players  ratio");
    for view in ["rating", "season", "wins", "streak"] {
        for (page, last) in [("first", false), ("last", true)] {
            let [small, large] = &mut clubs;
            let questions = [small.question(view, last)?, large.question(view, last)?];
            // They take turns, and the median of each counts, so that a busy spell favours neither.
            let mut runs = [const { Vec::new() }; 2];
            for _ in 0..RUNS {
                for ((club, question), runs) in clubs.iter_mut().zip(&questions).zip(&mut runs) {
                    runs.push(club.time(question)?);
                }
            }
            let [small, large] = runs.map(|mut runs| *runs.select_nth_unstable(RUNS / 2).1);
            let ratio = large.div_duration_f64(small);
            println!("{view:<7} {page:<6} {small:>12.2?} {large:>16.2?} {ratio:>6.2}");
        }
    }
    Ok(())
}
