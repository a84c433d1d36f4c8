//! `leaderboard` in a community of 100 players, and in one of 100,000 with a million games.
//!
//! Each runs in a console of its own. An answer is timed from the line that asks to the JSON that
//! replies, so it includes the commit and the drawing of the card.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use crate::archive;
use crate::games::Games;
use crate::support::console::{Console, list};
use crate::table::{Row, percentile};

const RUNS: usize = 201;

struct Club {
    console: Console,
    players: usize,
    rebuild: Duration,
}

pub fn measure(games: &Games) -> Result<Vec<Row>> {
    let mut clubs = [Club::found(100, games)?, Club::found(100_000, games)?];
    let rebuild = Row::new(
        "Rebuilding the ratings of 1,000,000 games",
        clubs[1].rebuild,
    );
    let mut rows = vec![rebuild.beside("1,000 games", clubs[0].rebuild)];
    for view in ["rating", "season", "wins", "streak"] {
        for (page, last) in [("first", false), ("last", true)] {
            let [small, large] = &mut clubs;
            let questions = [small.question(view, last)?, large.question(view, last)?];
            // They take turns, and the median of each counts.
            let mut runs = [const { Vec::new() }; 2];
            for _ in 0..RUNS {
                for ((club, question), runs) in clubs.iter_mut().zip(&questions).zip(&mut runs) {
                    runs.push(club.time(question)?);
                }
            }
            let [small, large] = runs.map(|mut runs| percentile(&mut runs, 0.5));
            let work = format!("`leaderboard {view}` of 100,000 players, {page} page");
            rows.push(Row::new(work, large).beside("100 players", small));
        }
    }
    Ok(rows)
}

impl Club {
    /// Writes the games straight into the database, and has the bot rate them.
    fn found(players: usize, games: &Games) -> Result<Self> {
        let mut console = Console::new();
        console.ok("admin: help");
        ensure!(console.finish().success(), "the console failed");
        archive::fill(&console.folder.path().join("data"), players, games)?;

        console.restart("0s");
        console.ok("/admin admin");
        let began = Instant::now();
        console.ok("admin: ratings rebuild");
        Ok(Self {
            console,
            players,
            rebuild: began.elapsed(),
        })
    }

    /// The line with which the player nine tenths of the way down asks for a page.
    fn question(&mut self, view: &str, last_page: bool) -> Result<String> {
        let pages = self.players / 10;
        let line = format!("visitor: leaderboard {view} page:{}", pages * 9 / 10);
        let reply = self.console.ok(&line);
        let row = &reply["rows"][9];
        ensure!(row["rank"] == self.players * 9 / 10, "{reply}");
        let name = row["name"].as_str().context("a row has no name")?;
        let page = if last_page { pages } else { 1 };
        Ok(format!("{name}: leaderboard {view} page:{page}"))
    }

    fn time(&mut self, question: &str) -> Result<Duration> {
        let began = Instant::now();
        let reply = self.console.ok(question);
        let took = began.elapsed();
        let own = list(&reply["rows"]).any(|row| row["rank"] == self.players * 9 / 10);
        let card = reply["messages"][0]["files"][0].is_string();
        ensure!(list(&reply["rows"]).count() == 11 && own && card, "{reply}");
        Ok(took)
    }
}
