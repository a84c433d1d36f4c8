//! What holds for every move and every text, tried on seeded random games.

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};

use crate::chess::illegal::Attempt;
use crate::chess::notation::read::read_in_full;
use crate::chess::notation::vocabulary::VOCABULARY;
use crate::chess::notation::{
    Family, Letters, Notation, Unplayable, families, fast_path, is_plain_move, looks_like_move,
    read, read_in_file, suggest, write,
};
use crate::chess::testing::position;
use crate::chess::{Line, Move, MoveKind, Position, Role, Square, attacks};

/// Several men of one kind reach the same squares here, and pawns are about to promote.
const CROWDED: &str = "1n1rk1n1/P1P3PP/1q1b1q2/2N1N3/1Q3Q2/2NB1R2/pp3p1p/1RB3BK w - - 0 1";

/// Every so many positions of a few random games: standard, Chess960 and crowded.
fn lines(seed: u64, games: usize, every: usize) -> Vec<Line> {
    let mut rng = StdRng::seed_from_u64(seed);
    let mut lines = Vec::new();
    for game in 0..games {
        let mut line = Line::new(match game % 3 {
            0 => Position::start(),
            1 => Position::chess960(rng.random_range(0..960)),
            _ => position(CROWDED),
        });
        for ply in 0..120 {
            let moves = line.position().legal_moves();
            let Some(&next) = moves.choose(&mut rng) else {
                break;
            };
            let rare = |m: &Move| matches!(m.kind, MoveKind::EnPassant | MoveKind::Castle(_));
            if ply % every == 0 || moves.iter().any(rare) {
                lines.push(line.clone());
            }
            line.push(next);
        }
    }
    lines
}

#[test]
fn every_move_reads_back_in_every_notation_and_language() {
    for (line, letters) in lines(1, 6, 20).iter().zip(Letters::ALL.into_iter().cycle()) {
        let fen = line.position().fen();
        for played in line.position().legal_moves() {
            for notation in Notation::ALL {
                let text = write(line, played, notation, letters);
                assert_eq!(read(&text, line, letters), Ok(played), "{text} in {fen}");
                let family = match notation {
                    Notation::Descriptive => Family::Descriptive,
                    _ => Family::Algebraic,
                };
                let found = read_in_file(&text, line, family, letters).map(|found| found.played);
                assert!(
                    families(&text).contains(&family) && found == Ok(played),
                    "{text} in a file at {fen}"
                );
            }
            let uci = line.position().uci(played);
            assert_eq!(read(&uci, line, letters), Ok(played), "{uci} in {fen}");
        }
    }
}

#[test]
fn a_change_of_case_never_gives_another_move_unasked() {
    for line in lines(2, 6, 12) {
        for played in line.position().legal_moves() {
            let text = line.position().san(played).to_uppercase();
            match read(&text, &line, Letters::English) {
                Err(Unplayable::Ambiguous(moves)) => assert!(moves.contains(&played), "{text}"),
                // `B4E6` is taken for coordinates, never for a bishop on the fourth rank.
                _ if matches!(text.as_bytes(), [b'B', b'1'..=b'8', _, _, ..])
                    && played.role == Role::Bishop => {}
                found => assert_eq!(found, Ok(played), "{text} in {}", line.position().fen()),
            }
        }
    }
}

#[test]
fn the_fast_path_agrees_with_the_full_reader() {
    let mut rng = StdRng::seed_from_u64(3);
    let mut agreed = 0;
    for (line, letters) in lines(3, 6, 8).iter().zip(Letters::ALL.into_iter().cycle()) {
        let legal = line.position().legal_moves();
        let sound = legal
            .iter()
            .map(|&m| write(line, m, Notation::San, letters));
        let guessed: Vec<_> = (0..300).map(|_| guess(&mut rng)).collect();
        for text in sound.chain(guessed) {
            if let Some(played) = fast_path::san(&text, line.position(), letters) {
                match read_in_full(&text, line, None, letters) {
                    // `B2b4`, where it is the SAN of a bishop's move.
                    Err(Unplayable::Ambiguous(moves)) if text.as_bytes()[1].is_ascii_digit() => {
                        assert!(moves.contains(&played), "{text}");
                    }
                    full => assert_eq!(full.map(|found| found.played), Ok(played), "{text}"),
                }
                agreed += 1;
            }
        }
    }
    assert!(agreed > 1000, "only {agreed} texts took the short way");
}

/// Something in the shape of SAN.
fn guess(rng: &mut StdRng) -> String {
    let square = Square::ALL.choose(rng).unwrap().to_string();
    let mut pick = |choices: &[&'static str]| *choices.choose(rng).unwrap();
    let man = pick(&["", "", "", "N", "B", "R", "Q", "K"]);
    let origin = pick(&["", "", "", "", "a", "b", "e", "g", "1", "4", "e2"]);
    [
        man,
        origin,
        pick(&["", "x"]),
        &square,
        pick(&["", "", "", "", "=Q", "=K", "+"]),
    ]
    .concat()
}

/// A move with a few typos in it, a jumble of the reader's own words, or noise.
fn garble(rng: &mut StdRng, line: &Line) -> String {
    let scrap = |rng: &mut StdRng| match rng.random_range(0..8) {
        0 => rng.random::<char>().to_string(),
        1..4 => VOCABULARY
            .choose(rng)
            .unwrap()
            .1
            .choose(rng)
            .unwrap()
            .to_string(),
        _ => char::from(*b"abcdefgh12345678KQRBNPx- .".choose(rng).unwrap()).to_string(),
    };
    let mut parts: Vec<String> = match (
        rng.random_range(0..4),
        line.position().legal_moves().choose(rng),
    ) {
        (0, _) | (_, None) => (0..rng.random_range(0..5)).map(|_| scrap(rng)).collect(),
        (1, _) => vec![guess(rng)],
        (_, Some(&played)) => {
            let text = write(
                line,
                played,
                *Notation::ALL.choose(rng).unwrap(),
                Letters::English,
            );
            text.chars().map(String::from).collect()
        }
    };
    for _ in 0..rng.random_range(0..3) {
        let start = rng.random_range(0..=parts.len());
        let end = parts.len().min(start + rng.random_range(0..2));
        parts.splice(start..end, rng.random_bool(0.8).then(|| scrap(rng)));
    }
    parts.concat()
}

#[test]
fn no_text_panics_or_yields_an_illegal_move() {
    let mut rng = StdRng::seed_from_u64(4);
    for (line, letters) in lines(4, 3, 10).iter().zip(Letters::ALL.into_iter().cycle()) {
        let legal = line.position().legal_moves();
        for round in 0..100 {
            let text = garble(&mut rng, line);
            let result = read(&text, line, letters);
            assert_eq!(
                looks_like_move(&text, letters),
                result != Err(Unplayable::Unreadable),
                "{text}"
            );
            assert!(
                looks_like_move(&text, letters) || !is_plain_move(&text, letters),
                "{text}"
            );
            let mut moves = match result {
                Ok(played) => vec![played],
                Err(Unplayable::Ambiguous(moves) | Unplayable::PromotionNeeded(moves)) => moves,
                Err(Unplayable::Unreadable) => Vec::new(),
                Err(Unplayable::Illegal(illegal)) => {
                    illegal.board_marks(line.position());
                    let explanation = illegal.explain(line, Notation::San, letters);
                    let advised = explanation.split('`').skip(1).step_by(2);
                    advised
                        .map(|text| read(text, line, letters).unwrap())
                        .collect()
                }
            };
            for family in [Family::Algebraic, Family::Descriptive] {
                moves.extend(read_in_file(&text, line, family, letters).map(|found| found.played));
            }
            if round == 0 {
                moves.extend(suggest(&text, line, letters));
            }
            assert!(moves.iter().all(|m| legal.contains(m)), "{text}");
        }
    }
}

#[test]
fn the_reasons_against_a_step_agree_with_the_legal_moves() {
    for line in lines(5, 6, 10) {
        let (position, legal) = (line.position(), line.position().legal_moves());
        for from in position.board().by_color(position.turn()) {
            for to in Square::ALL {
                let attempt = Attempt {
                    from,
                    to,
                    takes: false,
                    promotion: None,
                };
                let is_legal = legal
                    .iter()
                    .any(|m| (m.from, m.to) == (from, to) && m.castling().is_none());
                let man = position.board().piece_at(from).unwrap();
                let in_reach = man.role != Role::Pawn
                    && attacks::of(man, from, position.board().occupied()).contains(to);
                let refused = attempt.refusal(&line).is_some();
                assert!(
                    if is_legal {
                        !refused
                    } else {
                        refused || !in_reach
                    },
                    "{from}{to} in {}",
                    position.fen()
                );
            }
        }
    }
}
