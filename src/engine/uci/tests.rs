//! The client against engines that misbehave, which are shell scripts, and against Stockfish.

use std::process::Command;

use tempfile::TempDir;

use super::*;
use crate::chess::Position;
use crate::chess::testing::{line, line_from};
use crate::engine::{Analyst, Program, Score, Settings};

const ANSWER: &str = "echo info score cp 31 pv e2e4 e7e5; echo bestmove e2e4";
const BUDGET: Budget = Budget {
    depth: 1,
    nodes: 1,
    time: Duration::from_millis(10),
};

/// A script that notes its process id in `starts`, in a folder of its own.
struct Fake(TempDir);

impl Fake {
    fn running(script: &str) -> Self {
        let fake = Self(tempfile::tempdir().unwrap());
        let script = format!("#!/bin/sh\ncd \"${{0%/*}}\"\necho $$ >>starts\n{script}\n");
        // If this process wrote the file, another test's fork could hold it open and stop it
        // running.
        let written = Command::new("sh")
            .args(["-c", r#"printf %s "$0" >"$1" && chmod +x "$1""#, &script])
            .arg(fake.program())
            .status();
        assert!(written.unwrap().success());
        fake
    }

    /// One that is well behaved until it is told to go.
    fn going(go: &str) -> Self {
        Self::running(&format!(
            "while read -r word rest; do case $word in
                uci) printf 'Hello\\377\\r\\nid name  Fake <@1> *2.0*\\r\\nuciok\\r\\n';;
                isready) echo readyok;;
                go) {go};;
            esac; done"
        ))
    }

    fn program(&self) -> PathBuf {
        self.0.path().join("engine")
    }

    fn analyst(&self) -> Analyst {
        analyst(Program::Uci(self.program()))
    }

    fn lines_of(&self, file: &str) -> Vec<String> {
        let text = std::fs::read_to_string(self.0.path().join(file)).unwrap_or_default();
        text.lines().map(str::to_owned).collect()
    }

    /// A process that is dead but not reaped still counts.
    fn is_running(&self) -> bool {
        self.lines_of("starts").iter().any(|id| {
            let probe = Command::new("sh").args(["-c", "kill -0 $0", id]).output();
            probe.unwrap().status.success()
        })
    }
}

fn analyst(program: Program) -> Analyst {
    let nodes = 5_000;
    Analyst::new(&Settings { program, nodes })
}

fn chess960(fen: &str) -> Line {
    Line::new(Position::from_fen(fen, Variant::Chess960).unwrap().0)
}

#[test]
fn one_process_serves_many_positions_and_ends_with_the_analyst() {
    let fake = Fake::going(ANSWER);
    let analyst = fake.analyst();
    assert_eq!(analyst.clone().check().unwrap(), "Fake 1 2.0");
    let found = analyst.analyse(&line("")).unwrap().evaluation;
    assert_eq!(found.score, Score::Centipawns(31));
    assert_eq!(found.best, line("e2e4 e7e5").moves());
    assert!(fake.lines_of("starts").len() == 1 && fake.is_running());
    drop(analyst);
    assert!(!fake.is_running());
}

#[test]
fn an_engine_that_dies_is_restarted() {
    let fake = Fake::going(&format!("{ANSWER}; exit"));
    let analyst = fake.analyst();
    for _ in 0..3 {
        analyst.analyse(&line("")).unwrap();
    }
    assert_eq!(fake.lines_of("starts").len(), 3);
}

#[test]
fn an_engine_that_fails_twice_is_reported_and_killed() {
    for (go, complaint) in [
        ("exit 1", "exited"),
        ("exec sleep 600 >&-", "exited"),
        (
            "echo info score cp 1; echo bestmove e2e5",
            "\"e2e5\", which is not",
        ),
        ("echo 'bestmove (none)'", "\"(none)\", which is not"),
        ("echo bestmove", "\"\", which is not"),
        ("echo info score none; echo bestmove e2e4", "no score"),
        ("exec yes $(printf %09000d 0)", "far more"),
        ("exec cat /dev/zero", "far more"),
    ] {
        let fake = Fake::going(go);
        let analyst = fake.analyst();
        let error = analyst.analyse(&line("")).unwrap_err().to_string();
        assert!(error.contains(complaint), "{go}: {error}");
        assert!(
            fake.lines_of("starts").len() == 2 && !fake.is_running(),
            "{go}"
        );
    }
}

#[test]
fn an_engine_that_hangs_at_any_stage_is_given_up() {
    for fake in [
        Fake::running("exec sleep 600"),
        Fake::running("echo uciok; exec sleep 600"),
        Fake::going("exec sleep 600"),
        Fake::going("while echo info depth 1; do sleep 0.05; done"),
    ] {
        let found = Engine::start(&fake.program(), Duration::from_millis(300))
            .and_then(|mut engine| engine.evaluate(&line(""), BUDGET));
        assert!(matches!(found, Err(UciError::Timeout)), "{found:?}");
        assert!(!fake.is_running());
    }
}

#[test]
fn an_engine_that_does_not_read_cannot_block_a_write() {
    let fake = Fake::running("echo uciok; exec sleep 600");
    let mut engine = Engine::start(&fake.program(), TIMEOUT).unwrap();
    engine.timeout = Duration::from_millis(50);
    engine.set("Overflow", "x".repeat(1 << 20));
    assert!(matches!(
        engine.evaluate(&line(""), BUDGET),
        Err(UciError::Timeout)
    ));
}

#[test]
fn an_engine_that_ignores_its_limits_is_told_to_stop() {
    let fake = Fake::going(&format!("read -r word; [ $word = stop ] || exit; {ANSWER}"));
    let mut engine = Engine::start(&fake.program(), TIMEOUT).unwrap();
    let found = engine.evaluate(&line(""), BUDGET).unwrap();
    assert_eq!(found.score, Score::Centipawns(31));
}

#[test]
fn a_missing_program_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let missing = analyst(Program::Uci(folder.path().join("absent")));
    let error = missing.check().unwrap_err().to_string();
    assert!(error.contains("absent cannot be started"), "{error}");
}

#[test]
fn an_engine_sees_little_of_our_environment() {
    let fake = Fake::going(&format!("env | cut -d= -f1 >names; {ANSWER}"));
    fake.analyst().check().unwrap();
    let shells_own = ["PWD", "OLDPWD", "SHLVL", "_"];
    let is_private =
        |name: &str| !process::INHERITED.contains(&name) && !shells_own.contains(&name);
    assert!(std::env::vars().any(|(name, _)| is_private(&name)));
    let names = fake.lines_of("names");
    assert!(
        !names.is_empty() && !names.iter().any(|name| is_private(name)),
        "{names:?}"
    );
}

#[test]
fn an_engine_is_not_asked_what_it_cannot_answer() {
    let fake = Fake::going("exit");
    let analyst = fake.analyst();
    let impossible = line_from("4k3/8/8/8/8/8/PPPPPPPP/QQ2K3", "");
    assert_eq!(
        analyst.analyse(&impossible).unwrap().engine,
        "the built-in engine"
    );
    let mated = analyst.analyse(&line("f2f3 e7e5 g2g4 d8h4")).unwrap();
    assert_eq!(mated.evaluation.score, Score::Mate(0));
    let shuffled = analyst.analyse(&Line::new(Position::chess960(0)));
    assert!(matches!(shuffled, Err(UciError::NoChess960)));
}

#[test]
#[ignore = "needs Stockfish"]
fn stockfish_is_found_and_analyses_both_variants() {
    let stockfish = analyst(Program::StockfishIfFound);
    assert!(stockfish.check().unwrap().starts_with("Stockfish"));
    for (line, score, first) in [
        (line("f2f3 e7e5 g2g4"), Score::Mate(1), "d8h4"),
        (
            chess960("4rkr1/4p1p1/8/8/8/8/8/6KR w H"),
            Score::Mate(1),
            "g1h1",
        ),
        (
            line_from("7k/8/8/8/8/8/R7/1R4K1", "a2a7"),
            Score::Mate(-1),
            "h8g8",
        ),
    ] {
        let found = stockfish.analyse(&line).unwrap();
        assert!(found.engine.starts_with("Stockfish"));
        assert_eq!(found.evaluation.score, score);
        assert_eq!(line.position().uci(found.evaluation.best[0]), first);
    }
}

#[test]
#[ignore = "needs Stockfish"]
fn stockfish_follows_a_whole_game_of_chess960() {
    let program = find("stockfish".as_ref()).unwrap();
    let mut stockfish = Engine::start(&program, TIMEOUT).unwrap();
    let budget = Budget {
        depth: 4,
        nodes: 2_000,
        time: TIMEOUT,
    };
    let mut game = Line::new(Position::chess960(709));
    while game.verdict().is_none() {
        assert!(is_safe(&game));
        game.push(stockfish.evaluate(&game, budget).unwrap().best[0]);
    }
    assert!(game.moves().len() > 20);
}
