//! How long a move has to wait while another community runs every command at its limits.
//!
//! One task plays moves without a pause. Each step of the other community lasts until the jobs and
//! tasks that it began are done, and the slowest move during a step is charged to it.

mod steps;

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use rookery::Driver;

use crate::games::Games;
use crate::table::{Row, Target, percentile};

const CALM_MOVES: usize = 1000;
const PLIES: usize = 40;
const ROWS: usize = 8;
const MOST_MOVES: f64 = 100.0;

/// The community that makes the work.
pub struct Load {
    bot: Driver,
    data: PathBuf,
    /// The moves since the last step ended.
    moves: RefCell<Vec<Duration>>,
    played: Cell<usize>,
    /// The slowest move during each kind of step.
    longest: RefCell<BTreeMap<String, Duration>>,
}

#[tokio::main(flavor = "current_thread")]
pub async fn measure(games: &Games) -> Result<Vec<Row>> {
    // A fault is only logged.
    tracing_subscriber::fmt()
        .with_max_level(tracing::Level::ERROR)
        .with_writer(std::io::stderr)
        .init();
    let folder = tempfile::tempdir()?;
    steps::prepare(folder.path(), games).await?;
    // Otherwise the first commits wait for the disk to take in the build and the community's past.
    ensure!(Command::new("sync").status()?.success(), "`sync` failed");
    let load = Load {
        bot: Driver::open(folder.path()).await?,
        data: folder.path().into(),
        moves: RefCell::default(),
        played: Cell::default(),
        longest: RefCell::default(),
    };
    load.bot.start_working();
    let run = async {
        load.until_played(CALM_MOVES).await;
        let plain = percentile(&mut load.moves.take(), 0.5);
        steps::run(&load).await.map(|()| plain)
    };
    let plain = tokio::select! {
        plain = run => plain?,
        failure = load.play(games) => return failure,
    };
    load.bot.close().await;

    let mut longest = Vec::from_iter(load.longest.take());
    longest.sort_by_key(|&(_, wait)| std::cmp::Reverse(wait));
    let row = |(step, wait): (String, Duration)| {
        Row::new(format!("The slowest move during {step}"), wait)
            .beside("a plain move", plain)
            .target(Target::Within(MOST_MOVES))
    };
    Ok(longest.into_iter().take(ROWS).map(row).collect())
}

impl Load {
    /// Plays one game after another in a community of its own, until something fails.
    async fn play<T>(&self, games: &Games) -> Result<T> {
        let openings = games.openings(games.count, PLIES)?;
        for (game, moves) in openings.iter().cycle().enumerate() {
            let players = [format!("white{game}"), format!("black{game}")];
            let challenge = format!("challenge {} color:white rated:no", players[1]);
            let lines = [challenge.as_str(), "accept"].into_iter();
            let lines = lines
                .chain(moves.iter().map(String::as_str))
                .chain(["resign confirm:yes"]);
            for (line, player) in lines.zip(players.iter().cycle()) {
                let began = Instant::now();
                self.bot.say(player, line).await?;
                self.moves.borrow_mut().push(began.elapsed());
                self.played.set(self.played.get() + 1);
                // So that the run does not consist of these moves, as fast as they will go.
                tokio::time::sleep(Duration::from_millis(1)).await;
            }
        }
        anyhow::bail!("there is no game to play")
    }

    async fn until_played(&self, more: usize) {
        let enough = self.played.get() + more;
        while self.played.get() < enough {
            tokio::time::sleep(Duration::from_millis(1)).await;
        }
    }

    /// Sends a line that may well be refused, and says whether it was accepted.
    async fn attempt(&self, player: &str, line: &str, file: Option<Vec<u8>>) -> Result<bool> {
        self.bot.attempt(player, steps::COMMUNITY, line, file).await
    }

    async fn say(&self, player: &str, line: &str) -> Result<()> {
        ensure!(
            self.attempt(player, line, None).await?,
            "`{player}: {line:.80}` was refused"
        );
        Ok(())
    }

    /// Waits for the work that is left, and charges the slowest move since the last step to `step`.
    async fn end_step(&self, step: &str) -> Result<()> {
        while !self.bot.is_idle().await? {
            self.until_played(5).await;
        }
        self.until_played(1).await;
        let slowest = self.moves.take().into_iter().max().unwrap_or_default();
        eprintln!("{step}: {slowest:.1?}");
        let earlier = self.longest.borrow().get(step).copied().unwrap_or_default();
        self.longest
            .borrow_mut()
            .insert(step.into(), slowest.max(earlier));

        // No platform takes the posts, and they must not pile up over the whole run.
        self.database()?.execute("DELETE FROM outbox", [])?;
        self.until_played(2).await;
        self.moves.take();
        Ok(())
    }

    /// One line as a step of its own.
    async fn step(&self, step: &str, player: &str, line: &str) -> Result<()> {
        self.say(player, line).await?;
        self.end_step(step).await
    }
}
