//! What the busy community does: it builds up the largest state that the limits allow, runs each
//! declared command on it, and then takes it down again.

use std::path::Path;

use anyhow::{Result, ensure};
use rookery::Driver;
use rookery::chess::{Line, Position};
use rusqlite::Connection;

use super::Load;
use crate::archive;
use crate::games::Games;
use crate::support::long_game::{extended, san};

pub const COMMUNITY: &str = "busy";
/// It has ten times as many finished games.
const MEMBERS: usize = 10_000;
const RUNNING_GAMES: usize = 500;
const INHERITED_PLIES: usize = 5000;
const LONGEST_LINE: usize = 16 * 1024;
const VOTERS: usize = 2000;

/// Gives the community its past.
pub async fn prepare(data: &Path, games: &Games) -> Result<()> {
    let bot = Driver::open(data).await?;
    bot.attempt("boss", COMMUNITY, "help", None).await?;
    bot.close().await;
    drop(bot);
    archive::fill(data, MEMBERS, games)
}

pub async fn run(load: &Load) -> Result<()> {
    ratings(load).await?;
    tournaments(load).await?;
    vote(load).await?;
    long_games(load).await?;
    every_command(load).await?;
    link(load, "hog", "player000003").await?;
    load.step("`unlink`", "player000003", "unlink").await?;
    load.step("`privacy delete`", "hog", "privacy delete confirm:yes")
        .await
}

async fn ratings(load: &Load) -> Result<()> {
    load.step("`ratings rebuild`", "boss", "ratings rebuild")
        .await?;
    // Both ask for another rebuild, which they then share.
    load.say("boss", "admin void 1").await?;
    link(load, "player000100", "player000200").await?;
    let last = MEMBERS * archive::GAMES_PER_PLAYER;
    load.step(
        "`admin void`",
        "boss",
        &format!("admin void {}", last - 2000),
    )
    .await?;
    load.say("boss", "leaderboard weekly:yes").await?;
    load.skip_to("weekly summary", "UPDATE weekly_summaries SET covered = 0")?;
    load.end_step("a weekly summary").await?;
    load.step("`season close`", "boss", "season close confirm:yes")
        .await
}

async fn link(load: &Load, one: &str, other: &str) -> Result<()> {
    load.say(one, "link").await?;
    let sql = "SELECT code FROM links WHERE code IS NOT NULL ORDER BY expires DESC";
    let code: String = load.database()?.query_row(sql, [], |row| row.get(0))?;
    load.say(other, &format!("link {code}")).await?;
    load.say(other, "link confirm").await?;
    load.step("`link`", one, "link confirm").await
}

async fn tournaments(load: &Load) -> Result<()> {
    let start = async |rules: &str, players: usize| {
        load.say(
            "boss",
            &format!("tournament create {rules} time:60d ends:30d"),
        )
        .await?;
        for player in 0..players {
            load.say(&format!("entrant{player}"), "tournament join")
                .await?;
        }
        load.step(
            &format!("the start of a {rules}"),
            "boss",
            "tournament start",
        )
        .await
    };
    let end_round = async |step| {
        load.skip_to(
            "round_ends",
            "UPDATE tournaments SET round_ends = round_began",
        )?;
        load.end_step(step).await
    };
    start("round robin", 71).await?;
    load.step(
        "`tournament cancel`",
        "boss",
        "tournament cancel confirm:yes",
    )
    .await?;
    start("double round robin", 50).await?;
    load.step(
        "`tournament withdraw`",
        "entrant7",
        "tournament withdraw confirm:yes",
    )
    .await?;
    end_round("the end date of a round robin").await?;
    start("knockout", 128).await?;
    for _ in 0..7 {
        end_round("a round of a knockout").await?;
    }
    start("swiss rounds:20", 128).await?;
    for _ in 0..20 {
        // With no first move made, everybody would soon be withdrawn.
        let sql = "UPDATE games SET begun = 1 WHERE id IN (
                       SELECT game FROM pairings ORDER BY id DESC LIMIT 64)";
        load.database()?.execute(sql, [])?;
        end_round("a round of a Swiss").await?;
    }
    // It stays open, for the commands that follow.
    start("round robin", 71).await
}

async fn vote(load: &Load) -> Result<()> {
    load.say("boss", "vote start level:1 time:1h").await?;
    for (voter, choice) in (0..VOTERS).zip(["e4", "d4", "c4", "Nf3"].iter().cycle()) {
        load.say(&format!("voter{voter}"), &format!("vote {choice}"))
            .await?;
    }
    load.skip_to("vote-round", "UPDATE vote_games SET since = 0")?;
    load.end_step("a round of vote chess").await
}

/// Gives `hog` as many games as one person may have, each as long as a game may begin, and all the
/// imports of a day.
async fn long_games(load: &Load) -> Result<()> {
    let longest = san(&extended(Line::new(Position::start()), INHERITED_PLIES), 0).join(" ");
    let short = format!(
        "{} *\n\n",
        longest.split(' ').take(250).collect::<Vec<_>>().join(" ")
    );
    for file in [short.repeat(100), short.repeat(100), longest] {
        ensure!(
            load.attempt("hog", "import", Some(file.into())).await?,
            "an import was refused"
        );
        load.end_step("`import`").await?;
    }
    let import =
        load.last_game("game IN (SELECT id FROM games WHERE imported_by = accounts.id)")?;
    for rival in 0..RUNNING_GAMES {
        let color = ["white", "black"][rival % 2];
        load.say(
            "hog",
            &format!("challenge rival{rival} from:{import} color:{color}"),
        )
        .await?;
        load.say(&format!("rival{rival}"), "accept").await?;
    }
    load.end_step("the start of a long game").await?;
    load.skip_to("reminder", "SELECT 1")?;
    load.end_step("reminders").await
}

/// Each command alone and in a long game, with lines of the greatest length in each of its options.
/// Most of those are refused, which must be quick too.
async fn every_command(load: &Load) -> Result<()> {
    let fill = |word: &str| word.repeat((LONGEST_LINE - 100) / word.len());
    let long = [
        fill(";"),
        fill("e4 "),
        fill("if then "),
        fill("rival7 "),
        fill("9"),
    ];
    let usual = [
        "",
        "all",
        "1",
        "rival7",
        "7d",
        "end",
        "export",
        "timezone:Berlin",
        "confirm:yes",
    ];
    for (command, keys) in load.bot.commands() {
        // An earlier command may have ended the last one.
        let game = load.last_game("seats.player = accounts.player AND running = 1")?;
        let in_game = keys.contains(&"game").then(|| format!(" game:{game}"));
        let mut lines = Vec::from(usual.map(|words| format!("{command} {words}")));
        for words in usual.into_iter().chain(long.iter().map(String::as_str)) {
            lines.push(format!(
                "{command} {words}{}",
                in_game.as_deref().unwrap_or_default()
            ));
        }
        for (key, words) in keys
            .iter()
            .flat_map(|key| long.iter().map(move |words| (key, words)))
        {
            lines.push(format!("{command} {key}:{words}"));
        }
        for line in lines {
            for player in ["hog", "player000002"] {
                load.attempt(player, &line, None).await?;
            }
        }
        load.end_step(&format!("`{command}`")).await?;
    }
    Ok(())
}

impl Load {
    pub fn database(&self) -> Result<Connection> {
        Ok(Connection::open(self.data.join("rookery.db"))?)
    }

    /// The last of the games whose seats fit `condition`, beside the account of `hog`.
    fn last_game(&self, condition: &str) -> Result<i64> {
        let sql =
            format!("SELECT max(game) FROM accounts JOIN seats ON {condition} WHERE key = 'hog'");
        Ok(self.database()?.query_row(&sql, [], |row| row.get(0))?)
    }

    /// Makes the jobs of one kind due, as if their time had come. `sql` does the same for their rows.
    fn skip_to(&self, kind: &str, sql: &str) -> Result<()> {
        let due = format!("UPDATE jobs SET due = 0 WHERE kind = '{kind}'");
        Ok(self
            .database()?
            .execute_batch(&format!("BEGIN IMMEDIATE; {sql}; {due}; COMMIT"))?)
    }
}
