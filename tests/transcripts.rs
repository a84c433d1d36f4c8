//! Each file in `transcripts/` is a conversation in the console: what people type and what they see.
//!
//! ```text
//! # A comment.
//! > alice: e4               a line of input, in which $CODE is the last code that was shown
//! ~ restart after 2h        kill -9, and an outage of that length
//! ~ file old.pgn: 1. e4     a file to attach, in which \n ends a line
//!   ! illegal_move          the error code, and any choices
//!   (to alice) …            a message, with whom or where it went to unless that is the lobby
//!     + pings bob · board … what came with it, and what its picture shows
//!   = 1-0 checkmate         the game, if it is over
//! ```
//!
//! `ROOKERY_BLESS=1` rewrites the indented lines. Read the difference before keeping it.

use std::fmt::Write;
use std::path::Path;

use serde_json::Value;

use crate::support::console::{Console, list, strings};
use crate::support::picture;

fn check(name: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/transcripts/{name}.txt"));
    let expected = std::fs::read_to_string(&path).unwrap();
    let found = replay(&expected).unwrap();
    if std::env::var_os("ROOKERY_BLESS").is_some() {
        return std::fs::write(path, found).unwrap();
    }
    for (number, (found, expected)) in (1..).zip(found.lines().zip(expected.lines())) {
        assert_eq!(found, expected, "{name}.txt, line {number}");
    }
    assert_eq!(
        found.lines().count(),
        expected.lines().count(),
        "{name}.txt"
    );
}

fn replay(script: &str) -> Result<String, std::fmt::Error> {
    let (mut console, mut out, mut code) = (Console::new(), String::new(), String::new());
    for line in script.lines().filter(|line| !line.starts_with("  ")) {
        writeln!(out, "{line}")?;
        if let Some(outage) = line.strip_prefix("~ restart") {
            console.restart(outage.strip_prefix(" after ").unwrap_or("0s"));
        } else if let Some((name, content)) = line
            .strip_prefix("~ file ")
            .and_then(|rest| rest.split_once(": "))
        {
            std::fs::write(
                console.folder.path().join(name),
                content.replace("\\n", "\n"),
            )
            .unwrap();
        } else if let Some(typed) = line.strip_prefix("> ") {
            let mut shown = String::new();
            show(
                &mut shown,
                &console.say(&typed.replace("$CODE", &code)),
                console.folder.path(),
            )?;
            let words = shown.split(|c: char| !c.is_ascii_alphanumeric() && c != '-');
            if let Some(new) = { words }.find(|word| word.split('-').map(str::len).eq([4, 4, 4])) {
                code = new.to_owned();
                shown = shown.replace(&code, "$CODE");
            }
            out.push_str(&shown);
        } else {
            assert!(
                line.is_empty() || line.starts_with('#'),
                "what is {line:?}?"
            );
        }
    }
    assert!(console.finish().success());
    Ok(out)
}

fn show(out: &mut String, reply: &Value, folder: &Path) -> std::fmt::Result {
    if let Some(error) = reply["error"].as_str() {
        writeln!(
            out,
            "  ! {}",
            [vec![error], strings(&reply["choices"])].concat().join(" ")
        )?;
    }
    for message in list(&reply["messages"]) {
        let heading = match (message["to"].as_str(), message["channel"].as_str().unwrap()) {
            (Some(reader), _) => format!("(to {reader}) "),
            (None, "console/lobby") => String::new(),
            (None, channel) => format!("({channel}) "),
        };
        writeln!(
            out,
            "  {heading}{}",
            message["text"].as_str().unwrap().replace('\n', "\n    ")
        )?;
        let mut extras: Vec<_> = strings(&message["pings"])
            .iter()
            .map(|name| format!("pings {name}"))
            .collect();
        let mut documents = String::new();
        for file in strings(&message["files"]) {
            let bytes = std::fs::read(folder.join(file)).unwrap();
            match &bytes[..] {
                [0x89, b'P', b'N', b'G', ..] => extras.push(picture::still(message)),
                [b'G', b'I', b'F', b'8', ..] => extras.push(picture::animation(message)),
                _ => String::from_utf8(bytes)
                    .unwrap()
                    .lines()
                    .try_for_each(|line| {
                        writeln!(documents, "{}", format!("    | {line}").trim_end())
                    })?,
            }
        }
        let buttons: Vec<_> = list(&message["buttons"])
            .map(|button| format!("[{}]", button["label"].as_str().unwrap()))
            .collect();
        extras.extend((!buttons.is_empty()).then(|| buttons.join(" ")));
        if !extras.is_empty() {
            writeln!(out, "    + {}", extras.join(" · "))?;
        }
        out.push_str(&documents);
    }
    if let Some(reason) = reply["game"]["reason"].as_str() {
        writeln!(
            out,
            "  = {} {reason}",
            reply["game"]["result"].as_str().unwrap()
        )?;
    }
    Ok(())
}

macro_rules! transcripts {
    ($($name:ident,)*) => {
        $(
            #[test]
            fn $name() {
                check(stringify!($name));
            }
        )*

        #[test]
        fn every_file_is_listed() {
            let files = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/transcripts").read_dir().unwrap();
            assert_eq!(files.count(), [$(stringify!($name)),*].len());
        }
    };
}

transcripts! {
    admin_cheats,
    admin_import_ratings,
    admin_import_results,
    admin_over_the_board,
    admin_reach,
    admin_results,
    admin_rules,
    admin_unrated,
    explore,
    challenge_pings,
    challenges,
    computer,
    fair_play, first_words, typed_answers, coach,
    vote,
    vote_computer,
    digest,
    first_game,
    notes,
    plans,
    plans_written,
    profile,
    puzzle_daily,
    puzzle_or_game,
    puzzles,
    seasons,
    seasons_linked,
    second_thoughts,
    second_tries,
    import,
    pgn,
    privacy,
    invitations,
    ladder,
    ladder_refusals,
    leaderboard,
    match_played,
    match_start,
    reports,
    linking,
    offers,
    openings,
    replays,
    settings,
    subcommands,
    which_game,
    game_just_shown,
    game_by_name,
    game_lists,
    newcomers,
    quiet_hours,
    reminders,
    reminders_together,
    review,
    rules,
    time_controls,
    flags,
    downtime,
    vacation,
    tournament_bars,
    tournament_byes, tournament_corrections,
    tournament_live,
    tournament_schedule,
    inbox,
    tournament_end_date,
    tournament_entries,
    tournament_knockout,
    tournament_pairings,
    tournament_round_robin,
    tournament_rulings,
    tournament_swiss,
    wrong_clock,
    wrong_clock_ratings,
    blocks_and_bars_outlast,
    puzzle_summer_time,
    review_left_out,
}
