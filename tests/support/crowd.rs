//! Databases with a great many open games, and what the kernel says that a console has used.

use jiff::Timestamp;

use super::console::Console;

/// Copies game 1, with its timers. Each copy has a thread, each pair of players has ten games, and
/// each channel a thousand.
const MULTIPLY: &str = "
    CREATE TEMP TABLE copy AS SELECT games.* FROM games, numbers;
    UPDATE copy SET id = rowid + 1;
    INSERT INTO games SELECT * FROM copy;
    INSERT INTO places (id, platform, kind, community, community_key, channel, thread, open)
        SELECT 100 + n, platform, 'ours', community, community_key, 'hall/' || (n / 1000), n, open
        FROM places, numbers WHERE id = 1;
    INSERT INTO players (id, name) SELECT 100 + n, 'player' || n FROM numbers WHERE n % 10 IN (2, 3);
    INSERT INTO accounts (id, platform, key, name, player)
        SELECT id, 'console', name, name, id FROM players WHERE id > 100;
    INSERT INTO seats (game, color, player, account, place, running)
        SELECT n, color, who, who, 100 + n, 1
        FROM (SELECT n, color, 102 + (n - 2) / 10 * 10 + (color = 'black') AS who
              FROM numbers, seats WHERE game = 1);
    INSERT INTO reminders (game, due) SELECT n, due FROM numbers, reminders WHERE game = 1;
    INSERT INTO jobs (kind, subject, due) SELECT kind, n, due FROM numbers, jobs WHERE subject = 1;
    COMMIT;";

/// A stopped console with `games` open games of three days a move, each at its third ply. Only
/// the first is alice's and bob's. `games` is a multiple of ten.
pub fn crowd(games: usize, now: Option<Timestamp>) -> Console {
    let mut console = Console::with("", now);
    for line in [
        "alice: challenge bob color:white",
        "bob: accept",
        "alice: e4",
        "bob: e5",
    ] {
        console.ok(line);
    }
    assert!(console.finish().success());
    let db = console.database();
    let numbers = format!(
        "BEGIN; CREATE TEMP TABLE numbers AS
         WITH up (n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM up WHERE n < {games}) SELECT n FROM up;"
    );
    db.execute_batch(&[&numbers, MULTIPLY].concat()).unwrap();
    console
}

/// The bytes that it has read since it started, from the database above all. Linux only.
pub fn bytes_read(console: &Console) -> u64 {
    let counts = std::fs::read_to_string(format!("/proc/{}/io", console.child.id())).unwrap();
    let read = counts.lines().find_map(|line| line.strip_prefix("rchar: "));
    read.unwrap().parse().unwrap()
}
