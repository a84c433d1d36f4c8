//! `kill -9` at random moments, while a club plays as fast as the console can read.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, index};
use rand::{Rng, SeedableRng};
use rookery::chess::{ByColor, Line, Position};
use serde_json::Value;

use super::{assert_sound, count, open_read_only};
use crate::support::console::{Console, START, rookery};
use crate::support::rows::ratings;

const KILLS: usize = 150;
const GAMES_AT_ONCE: usize = 10;
/// The lines that are on their way when a kill comes.
const AHEAD: usize = 12;

/// What the database should hold. Every line changes it.
#[derive(Clone, Debug, Default, PartialEq)]
struct State {
    challenges: usize,
    /// Each game's moves, and whether it is over.
    games: BTreeMap<usize, (String, bool)>,
}

impl State {
    fn stored_in(folder: &Path) -> Self {
        let db = open_read_only(folder);
        let sql = "SELECT id, moves, reason IS NOT NULL FROM games";
        let mut games = db.prepare(sql).unwrap();
        let games = games.query_map([], |row| Ok((row.get(0)?, (row.get(1)?, row.get(2)?))));
        Self {
            games: games.unwrap().map(Result::unwrap).collect(),
            challenges: count(&db, "SELECT count(*) FROM challenges"),
        }
    }
}

/// Makes up what the players say next.
#[derive(Clone)]
struct Club {
    random: StdRng,
    state: State,
    running: Vec<(usize, ByColor<String>, Line)>,
    challenge: Option<ByColor<String>>,
}

impl Club {
    fn next_line(&mut self) -> String {
        if let Some(players) = self.challenge.take() {
            let id = self.state.games.len() + 1;
            let typed = format!("{}: accept challenge:{id}", players.black);
            self.state.challenges = 0;
            self.state.games.insert(id, Default::default());
            self.running
                .push((id, players, Line::new(Position::start())));
            return typed;
        }
        if self.running.len() < GAMES_AT_ONCE {
            let pair = index::sample(&mut self.random, 6, 2);
            let [white, black] = [0, 1].map(|seat| format!("p{}", pair.index(seat)));
            let typed = format!("{white}: challenge {black} color:white");
            self.state.challenges = 1;
            self.challenge = Some(ByColor { white, black });
            return typed;
        }

        let table = self.random.random_range(0..GAMES_AT_ONCE);
        let (id, players, line) = &mut self.running[table];
        let (moves, over) = self.state.games.get_mut(id).unwrap();
        let position = *line.position();
        let command = if line.moves().len() >= 2 && self.random.random_ratio(1, 3) {
            *over = true;
            "resign confirm:yes".into()
        } else {
            let played = *position.legal_moves().choose(&mut self.random).unwrap();
            line.push(played);
            *moves = format!("{moves} {}", position.uci(played)).trim().into();
            *over = line.verdict().is_some();
            format!("move {}", position.uci(played))
        };
        let typed = format!("{}: {command} game:{id}", players[position.turn()]);
        if *over {
            self.running.swap_remove(table);
        }
        typed
    }
}

/// Starts the bot on `input`, kills it, and says how many lines it had acknowledged.
fn crash(folder: &Path, input: &str, random: &mut StdRng) -> usize {
    let mut command = rookery(folder);
    command.args(["console", "--json", "--start-time", START]);
    let command = command.stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(input.as_bytes()).unwrap();

    // Waiting for some answers first keeps the kills among the commands on a machine of any speed.
    // With none, it dies as it starts, perhaps while recovering the log.
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut answers: Vec<_> = (lines.by_ref().take(random.random_range(0..7))).collect();
    std::thread::sleep(Duration::from_micros(random.random_range(0..20_000)));
    child.kill().unwrap();
    assert!(child.wait().unwrap().code().is_none() || cfg!(not(unix)));
    answers.extend(lines);

    let whole = |line: std::io::Result<String>| serde_json::from_str::<Value>(&line.ok()?).ok();
    let answers = answers.into_iter().map_while(whole);
    answers
        .inspect(|it| assert_eq!(it["ok"], true, "{it}"))
        .count()
}

fn survives(seed: u64) {
    let mut console = Console::new();
    assert!(console.finish().success());
    let folder = console.folder.path().to_owned();
    let mut random = StdRng::seed_from_u64(seed);
    let mut club = Club {
        random: StdRng::from_rng(&mut random),
        state: State::default(),
        running: Vec::new(),
        challenge: None,
    };
    let mut unanswered = 0;
    for kill in 0..KILLS {
        let mut ahead = club.clone();
        let input: String = (0..AHEAD).map(|_| ahead.next_line() + "\n").collect();
        for _ in 0..crash(&folder, &input, &mut random) {
            club.next_line();
        }
        // The console takes a line at a time, so one more may have been committed and not answered.
        let stored = State::stored_in(&folder);
        if stored != club.state {
            club.next_line();
            unanswered += 1;
        }
        assert_eq!(stored, club.state, "after kill {kill}");
    }

    console.restart("0s");
    console.ok("/admin boss");
    let db = open_read_only(&folder);
    assert_sound(&db);
    assert_eq!(count(&db, "SELECT count(*) FROM outbox"), 0);
    let ended = club.state.games.values().filter(|(_, over)| *over).count();
    println!("{KILLS} kills, {unanswered} between a commit and its answer; {ended} games ended");
    assert!(ended >= 30 && unanswered > 0);
    // Each player has a row in the lasting ratings and one in the season's.
    assert_eq!(count(&db, "SELECT count(*) FROM ledger"), 4 * ended);
    let incremental = ratings(&db);
    console.ok("boss: ratings rebuild");
    assert_eq!(ratings(&db), incremental);
}

#[test]
fn hundreds_of_kills_lose_no_move_double_none_and_leave_ratings_equal_to_a_rebuild() {
    std::thread::scope(|scope| {
        for seed in [1, 2] {
            scope.spawn(move || survives(seed));
        }
    });
}
