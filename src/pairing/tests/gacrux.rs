//! Random tournaments from the Python package gacrux, which must agree with our pairings and
//! tie-breaks and accept our TRF.
//!
//! `ROOKERY_TOURNAMENTS=5000` compares the pairings of that many.

use std::path::Path;
use std::process::{Command, Output};

use super::*;
use crate::pairing::standings::{TieBreaks, table};
use crate::pairing::swiss::SwissEvent;
use crate::pairing::trf::{Report, ReportedPlayer};

/// Players and rounds.
const SHAPES: [(usize, usize); 10] = [
    (6, 3),
    (8, 4),
    (9, 5),
    (11, 5),
    (13, 6),
    (14, 7),
    (17, 7),
    (20, 9),
    (25, 7),
    (40, 7),
];

fn run(folder: &Path, arguments: &str) -> Output {
    let python = std::env::var_os("ROOKERY_PYTHON").unwrap_or_else(|| "python3".into());
    let mut command = Command::new(python);
    command
        .current_dir(folder)
        .arg("-m")
        .args(arguments.split(' '));
    command.output().unwrap()
}

fn gacrux(folder: &Path, arguments: &str) -> String {
    let output = run(folder, arguments);
    assert!(output.status.success(), "{arguments}: {output:?}");
    String::from_utf8(output.stdout).unwrap()
}

/// Whole tournaments, with absences, half-point byes and forfeits. Each has a seed of its own.
fn generate(count: usize) -> impl Iterator<Item = SwissEvent> {
    SHAPES
        .into_iter()
        .flat_map(move |shape| generate_of(shape, count / SHAPES.len()))
}

/// The generator stops at a tournament that it cannot pair, so it is started again after that seed.
fn generate_of((players, rounds): (usize, usize), count: usize) -> Vec<SwissEvent> {
    let (folder, mut events, mut skipped) = (tempfile::tempdir().unwrap(), Vec::new(), 0);
    while events.len() < count {
        let (first, left) = (events.len() + skipped, count - events.len());
        let chances = "-R 2200 10 50 -S 0.08 0.1 0.08";
        let arguments = format!("-n {rounds} -p {players} {chances} -o T%d.trf -g {first} {left}");
        let output = run(
            folder.path(),
            &format!("gacrux.tournamentgenerator {arguments}"),
        );
        let files = (first..).map(|seed| folder.path().join(format!("T{seed:04}.trf")));
        let made = files.map_while(|file| std::fs::read_to_string(file).ok());
        events.extend(made.map(|trf| read(&trf, rounds)));
        skipped += 1;
        assert!(skipped <= count, "{arguments}: {output:?}");
    }
    events
}

/// Our top seed always has White first, so where theirs has Black every colour is swapped.
fn read(trf: &str, rounds: usize) -> SwissEvent {
    let white = if trf.contains("152 B") { "b" } else { "w" };
    let players = Vec::from_iter(trf.lines().filter(|line| line.starts_with("001")));
    let mut history = Vec::new();
    for (round, seed) in
        (1..=rounds).flat_map(|round| (0..players.len()).map(move |seed| (round, seed)))
    {
        let cell = Vec::from_iter(players[seed][81 + 10 * round..].split_whitespace().take(3));
        let black = cell[0].parse::<usize>().unwrap().checked_sub(1);
        let their_result = |black: Seed| &players[black][88 + 10 * round..][..1];
        let score = match cell[2] {
            _ if black.is_some() && cell[1] != white => continue,
            "1" => PairingResult::Win(White),
            "0" => PairingResult::Win(Black),
            "=" | "H" => PairingResult::Draw,
            "+" | "U" => PairingResult::Forfeit(White),
            "-" if black.map(their_result) == Some("+") => PairingResult::Forfeit(Black),
            "-" => PairingResult::Void,
            "Z" => continue,
            other => panic!("what is {other}?"),
        };
        history.push(Pairing {
            round,
            ..pairing(Pair { white: seed, black }, score)
        });
    }
    SwissEvent {
        entrants: (0..players.len()).collect(),
        absent: Vec::new(),
        history,
        round: rounds + 1,
        rounds,
    }
}

fn pairs_as_we_would(whole: &SwissEvent, round: usize) -> bool {
    let was_paired =
        |it: &&Pairing| it.round == round && (it.pair.black.is_some() || it.winner().is_some());
    let theirs = Vec::from_iter(whole.history.iter().filter(was_paired).map(|it| it.pair));
    let (mut before, present) = (
        SwissEvent {
            round,
            ..whole.clone()
        },
        seeds_in(&theirs),
    );
    before.history.retain(|it| it.round < round);
    before.absent = Vec::from_iter(
        whole
            .entrants
            .iter()
            .copied()
            .filter(|it| !present.contains(it)),
    );
    before.pair().is_some_and(|mut ours| {
        ours.pairs.sort_by_key(|pair| pair.white);
        ours.pairs == theirs && !ours.relaxes_colors
    })
}

#[test]
#[ignore = "needs gacrux"]
fn every_round_is_paired_as_gacrux_pairs_it() {
    let count = std::env::var("ROOKERY_TOURNAMENTS").map_or(60, |count| count.parse().unwrap());
    let differs =
        |whole: &SwissEvent| !(1..=whole.rounds).all(|round| pairs_as_we_would(whole, round));
    let different = Vec::from_iter(
        (0..)
            .zip(generate(count))
            .filter(|it| differs(&it.1))
            .map(|it| it.0),
    );
    println!("{} of {count} tournaments differ", different.len());
    assert!(different.len() <= count / 500, "{different:?}");
}

#[test]
#[ignore = "needs gacrux"]
fn gacrux_accepts_our_file_and_finds_the_same_tie_breaks() {
    let folder = tempfile::tempdir().unwrap();
    for event in generate(60) {
        let mut rows = table(0..event.entrants.len(), &event.history, TieBreaks::Swiss);
        rows.sort_by_key(|row| row.seed);
        let players = rows.iter().map(|row| ReportedPlayer {
            seed: row.seed,
            name: ["Réti, Richard", "Алехин", "棋 😀"][row.seed % 3],
            rating: 2000 - row.seed as i64,
            rank: row.rank,
        });
        let report = Report {
            name: "Cup",
            is_swiss: true,
            start: Some(jiff::civil::date(2026, 3, 1)),
            end: Some(jiff::civil::date(2026, 4, 12)),
            rounds: event.rounds,
            players: players.collect(),
            pairings: &event.history,
        };
        let trf = report.write();
        std::fs::write(folder.path().join("ours.trf"), &trf).unwrap();
        let checked = gacrux(folder.path(), "gacrux.pairingchecker -i ours.trf -c -dT");
        assert!(checked.contains("Check: True"), "{trf}{checked}");

        let found = gacrux(
            folder.path(),
            "gacrux.tiebreakchecker -i ours.trf -s -dT -t PTS BH SB",
        );
        let figures = |line: &str| {
            Vec::from_iter(
                line.split('\t')
                    .skip(2)
                    .map(|it| it.trim().parse::<f64>().unwrap()),
            )
        };
        let theirs = Vec::from_iter(found.lines().skip(1).map(figures));
        let ours = rows
            .iter()
            .map(|row| [row.points, row.buchholz, row.sonneborn_berger].map(Points::as_f64));
        assert_eq!(theirs, Vec::from_iter(ours), "{trf}");
    }
}
