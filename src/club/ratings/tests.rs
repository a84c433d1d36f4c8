//! A correction gives what a rebuild gives, and touches only those whom it reaches.

use std::time::Duration;

use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, index};
use rand::{Rng, SeedableRng};
use rusqlite::types::Value as Cell;

use crate::db::{Sql, value};
use crate::testing::Bot;
use crate::time::{DAY, HOUR};

/// Every row that is derived from the games, down to the last bit of each rating.
fn derived(bot: &Bot) -> Vec<Vec<Cell>> {
    let table = |name| {
        // A rebuild makes new lists, so each goes by its season and its pool, and not by its id.
        let sql = format!(
            "SELECT season, live, sheets.games, {name}.* FROM {name} JOIN sheets ON id = sheet
             ORDER BY 1, 2, 5, 6, 7"
        );
        let cells = |row: &rusqlite::Row| {
            let columns = (0..row.as_ref().column_count()).filter(|&at| at != 3);
            columns.map(|at| row.get(at)).collect()
        };
        bot.commit(|cx| cx.db.all(&sql, [], cells).unwrap())
    };
    ["ledger", "standings", "ranks", "rank_counts", "placings"]
        .map(table)
        .concat()
}

/// `None` if the two may not be linked.
fn link(bot: &Bot, one: &str, other: &str) -> Option<()> {
    let offer = bot.say(one, "link").ok()?.answers.pop()?.text.plain();
    let mut words = offer.split(|c: char| !c.is_ascii_alphanumeric() && c != '-');
    let code = words.find(|word| word.split('-').map(str::len).eq([4, 4, 4]))?;
    let steps = [(other, code), (other, "confirm"), (one, "confirm")];
    (steps.into_iter())
        .try_for_each(|(who, word)| bot.say(who, &format!("link {word}")).ok().map(drop))
}

#[test]
fn any_ruling_link_or_unlink_leaves_what_a_rebuild_would() {
    let mut done = [0; 4];
    for seed in 0..12 {
        let (mut bot, mut random) = (Bot::new(), StdRng::seed_from_u64(seed));
        // Few players make repeat wins, and many make players whom a change does not reach.
        let (players, mut games) = (3 + seed as usize, 0);
        for step in 0..100 {
            let pair = index::sample(&mut random, players, 2);
            let [one, other] = [0, 1].map(|seat| format!("p{}", pair.index(seat)));
            let winner = if one < other { "1-0" } else { "0-1" };
            let result = *[winner, winner, winner, "1-0", "draw"]
                .choose(&mut random)
                .unwrap();
            let game = random.random_range(1..=games.max(1));
            let rule = |line: String| bot.say("host", &line).is_ok();
            let (kind, changed) = match random.random_range(0..24) {
                0..2 => (0, rule(format!("admin void {game}"))),
                2..5 => (1, rule(format!("admin adjudicate {game} {result}"))),
                5 => (2, link(&bot, &one, &other).is_some()),
                6 => (2, link(&bot, &format!("new{step}"), &other).is_some()),
                7..9 => (3, bot.say(&one, "unlink").is_ok()),
                _ => {
                    let more = ["", "", "", "time:10+5", "rated:no", "date:2026-01-01"];
                    let more = more.choose(&mut random).unwrap();
                    games += u32::from(rule(format!("admin record {one} {other} {result} {more}")));
                    bot.wait(random.random_range(0..3) * DAY);
                    if step % 40 == 39 {
                        bot.ok("host", "season close confirm:yes");
                    }
                    continue;
                }
            };
            done[kind] += u32::from(changed);
            bot.wait(Duration::ZERO);
            let amended = derived(&bot);
            bot.ok("host", "ratings rebuild");
            bot.wait(Duration::ZERO);
            assert!(derived(&bot) == amended, "seed {seed}, step {step}");
        }
    }
    assert!(done.iter().all(|&count| count >= 20), "{done:?}");
}

/// The games for which `act` writes to the ledger, each with the player whose row it is.
fn written_by(bot: &Bot, act: impl FnOnce()) -> Vec<String> {
    let watch = |action| {
        format!(
            "CREATE TEMP TRIGGER on_{action} AFTER {action} ON ledger
             BEGIN INSERT INTO written VALUES (new.position, new.player); END;"
        )
    };
    let sql = [
        "CREATE TEMP TABLE written (position, player);".into(),
        watch("insert"),
        watch("update"),
    ];
    bot.commit(|cx| cx.db.execute_batch(&sql.concat()).unwrap());
    act();
    let sql = "SELECT DISTINCT game || name FROM written JOIN endings USING (position)
               JOIN players ON id = player ORDER BY 1";
    bot.commit(|cx| cx.db.all(sql, [], value).unwrap())
}

fn after(games: &[&str]) -> Bot {
    let bot = Bot::new();
    for pair in games {
        bot.ok("host", &format!("admin record {pair} 1-0"));
    }
    bot
}

#[test]
fn a_void_reaches_later_opponents_and_theirs_and_nobody_else() {
    let bot = after(&["a c", "a b", "c d", "b c", "d e", "c f"]);
    let written = written_by(&bot, || drop(bot.ok("host", "admin void 2")));
    assert_eq!(written, ["4b", "4c", "6c", "6f"]);
}

#[test]
fn linking_a_new_account_to_an_old_one_rates_no_game_again() {
    let bot = after(&["a b", "b c", "c a"]);
    let written = written_by(&bot, || link(&bot, "new", "a").unwrap());
    assert_eq!(written, ["1new", "3new"]);
}

#[test]
fn a_new_season_has_the_games_of_the_day_on_which_the_last_closed_by_the_admins_calendar() {
    // The hours count from noon on 5 January in UTC.
    for (zone, hours, closing_day) in [
        ("UTC", 11, 5),
        ("UTC", 12, 6),
        ("UTC-8", 16, 5),
        ("UTC+11", 10, 6),
    ] {
        let mut bot = after(&["a b"]);
        bot.ok("host", &format!("settings timezone:{zone}"));
        bot.wait(hours * HOUR);
        bot.ok("host", "season close confirm:yes");
        bot.wait(3 * DAY);
        for (pair, day) in [("ann bob", closing_day - 1), ("cat dan", closing_day)] {
            let line = format!("admin record {pair} 1-0 date:2026-01-0{day}");
            bot.ok("host", &line);
        }
        let sql = "SELECT name FROM standings JOIN sheets ON sheets.id = sheet
                   JOIN players ON players.id = player WHERE season = 2 ORDER BY name";
        let names: Vec<String> = bot.commit(|cx| cx.db.all(sql, [], value).unwrap());
        assert_eq!(names, ["cat", "dan"], "{zone}, after {hours} hours");
    }
}

#[test]
fn the_job_that_a_migration_leaves_gives_a_season_its_ledger() {
    let mut bot = after(&["a b", "b c"]);
    let whole = derived(&bot);
    let sql = "DELETE FROM ledger WHERE sheet IN (SELECT id FROM sheets WHERE season > 0);
               DROP TABLE challenge_pings;";
    let sql = [sql, include_str!("../../../migrations/0014_club.sql")].concat();
    bot.commit(|cx| cx.db.execute_batch(&sql).unwrap());
    assert!(derived(&bot) != whole);
    bot.wait(DAY);
    assert!(derived(&bot) == whole);
}

/// A club in which a correction of its first game is too much work for one request.
fn busy_club(random: &mut StdRng) -> Bot {
    let bot = Bot::new();
    (0..320).for_each(|_| record_one(&bot, random));
    bot
}

fn record_one(bot: &Bot, random: &mut StdRng) {
    let pair = index::sample(random, 120, 2);
    let result = ["1-0", "0-1", "draw"].choose(random).unwrap();
    let (one, other) = (
        pair.index(0) % [120, 9][random.random_range(0..2)],
        pair.index(1),
    );
    drop(bot.say("host", &format!("admin record p{one} p{other} {result}")));
}

#[test]
fn a_large_correction_goes_on_through_play_and_restarts_and_ends_as_one_made_in_time() {
    let seeded = || StdRng::seed_from_u64(7);
    let (mut random, table) = (seeded(), |bot: &Bot| bot.ok("host", "leaderboard"));
    let mut bot = busy_club(&mut random);
    let before = table(&bot).1;
    bot.ok("host", "admin void 1");
    bot.ok("host", "admin adjudicate 2 draw");
    assert!(
        bot.posts()
            .last()
            .unwrap()
            .contains("are being worked out again")
    );
    assert!(bot.say("host", "season close confirm:yes").is_err());

    let mut slices = 0;
    while table(&bot).0.text.plain().contains("being updated") {
        match slices {
            0..3 => assert_eq!(table(&bot).1, before),
            5 => drop(bot.ok("host", "admin void 3")),
            _ => record_one(&bot, &mut random),
        }
        bot.restart(Duration::ZERO);
        bot.commit(|cx| crate::runtime::run_next_due(cx).unwrap());
        slices += 1;
    }
    assert!(slices > 12, "{slices}");
    bot.wait(Duration::ZERO);

    // The same history, with each ruling made at once and so corrected on the spot.
    let (mut random, prompt) = (seeded(), Bot::new());
    for game in 1..=320 + slices - 4 {
        record_one(&prompt, &mut random);
        if game == 9 {
            for ruling in ["void 1", "adjudicate 2 draw", "void 3"] {
                prompt.ok("host", &format!("admin {ruling}"));
            }
        }
    }
    assert!(derived(&bot) == derived(&prompt));
    let sql = "SELECT count(*) FROM sheets WHERE season < 0";
    assert_eq!(
        bot.commit(|cx| cx.db.one(sql, [], value::<i64>).unwrap()),
        0
    );
}

#[test]
fn a_large_table_is_closed_and_emptied_of_idle_players_in_slices() {
    let mut bot = Bot::new();
    for game in 0..3 * 210 / 2 {
        let (one, other) = (2 * game % 210, (2 * game + 1 + game / 105 * 2) % 210);
        bot.ok("host", &format!("admin record p{one} p{other} 1-0"));
    }
    let last_page = bot.ok("host", "season page:21").1;
    assert_eq!(last_page[9]["rank"], 210);
    bot.ok("host", "season close confirm:yes");
    let heading = |bot: &Bot, line| bot.ok("host", line).0.text.first_line().plain();
    assert!(heading(&bot, "season 1").ends_with("210 players · page 1 of 21 · being updated"));
    bot.wait(Duration::ZERO);
    assert_eq!(bot.ok("host", "season 1 page:21").1, last_page);

    bot.wait(200 * DAY);
    assert!(heading(&bot, "leaderboard").ends_with("being updated"));
    bot.wait(Duration::ZERO);
    assert!(heading(&bot, "leaderboard").ends_with("nobody ranked"));
}
