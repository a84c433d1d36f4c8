//! Entry points for the fuzzers in `fuzz/`. They are not part of the public interface. Each takes
//! any bytes, and panics only if the parser does or if it contradicts itself.

use crate::chess::notation::{self, Letters, Notation};
use crate::chess::pgn::Reader;
use crate::chess::{Line, Position, Variant};
use crate::club::preferences::Preferences;
use crate::features::REGISTRY;
use crate::game::Control;
use crate::protocol::{Args, Directory, Source, parse, select};
use crate::time::{DAY, in_words, parse_date, parse_length};

/// Castling, en passant, promotions, pins, and pieces of one kind that reach the same squares.
const POSITIONS: [&str; 4] = [
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/Pp2P3/2N2Q1p/1PPBBPPP/R3K2R b KQkq a3 0 1",
    "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1",
    "1n2k3/2P5/8/8/1Q1Q4/2N3N1/Q7/R3K2R w KQ - 0 1",
];

/// The first byte chooses the position and the language.
pub fn a_move(bytes: &[u8]) {
    let Some((&choice, written)) = bytes.split_first() else {
        return;
    };
    let (choice, written) = (usize::from(choice), String::from_utf8_lossy(written));
    let fen = POSITIONS[choice % POSITIONS.len()];
    let line = Line::new(
        Position::from_fen(fen, Variant::Standard)
            .expect("it is legal")
            .0,
    );
    let letters = Letters::ALL[choice / POSITIONS.len() % Letters::ALL.len()];
    notation::suggest(&written, &line, letters);
    notation::is_plain_move(&written, letters);
    match notation::read(&written, &line, letters) {
        Ok(played) => assert!(line.position().legal_moves().contains(&played)),
        Err(notation::Unplayable::Illegal(illegal)) => {
            illegal.board_marks(line.position());
            assert!(
                !illegal
                    .explain(&line, Notation::Descriptive, letters)
                    .is_empty()
            );
        }
        Err(_) => {}
    }
}

/// A position that is accepted can be played from, and is read back from its own FEN.
pub fn a_fen(bytes: &[u8]) {
    for variant in [Variant::Standard, Variant::Chess960] {
        match Position::from_fen(&String::from_utf8_lossy(bytes), variant) {
            Err(error) => assert!(!error.to_string().is_empty()),
            Ok((position, _)) => {
                let again = Position::from_fen(&position.fen(), variant);
                assert_eq!(again.ok().map(|(again, _)| again), Some(position));
                for &played in position.legal_moves().iter() {
                    assert_eq!(position.parse_uci(&position.uci(played)), Some(played));
                    let mut line = Line::new(position);
                    line.push(played);
                    line.verdict();
                }
            }
        }
    }
}

/// A game that is accepted is read back from its own PGN.
pub fn a_file(bytes: &[u8]) {
    for game in Reader::new(bytes, Letters::default()) {
        match game {
            Err(error) => assert!(!error.to_string().is_empty()),
            Ok(parsed) => {
                let pgn = parsed.record.to_pgn();
                let again =
                    Reader::new(pgn.as_bytes(), Letters::default()).map(|game| match game {
                        Ok(game) => game.record.line,
                        Err(error) => panic!("{error}\n{pgn}"),
                    });
                assert_eq!(Vec::from_iter(again), [parsed.record.line], "{pgn}");
            }
        }
    }
}

/// The first byte chooses the command, and whether it is typed or pressed.
pub fn a_command(bytes: &[u8]) {
    let Some((&choice, line)) = bytes.split_first() else {
        return;
    };
    let line = String::from_utf8_lossy(line);
    let Some(command) = REGISTRY.commands().nth(usize::from(choice / 2)) else {
        return;
    };
    (command.is_implied_by)(&line);
    let source = [Source::Typed, Source::Button][usize::from(choice % 2)];
    if let Ok((chosen, values)) = parse(command, &line, source).and_then(|it| select(command, it)) {
        drop(Args::check(command, chosen, values, &Directory::Anyone));
    }
}

/// Lengths, dates, time controls, time zones and quiet hours.
pub fn a_time(bytes: &[u8]) {
    let typed = String::from_utf8_lossy(bytes);
    parse_date(&typed);
    parse_length(&typed, Some(DAY)).map(in_words);
    if let Ok(Some(control)) = Control::parse(&typed) {
        assert!(!control.initial().is_zero() && !control.to_string().is_empty());
    }
    for key in ["timezone", "quiet"] {
        let (mut first, mut again) = (Preferences::default(), Preferences::default());
        if first.set(key, &typed).is_ok() {
            assert!(
                again.set(key, &first.get(key)).is_ok(),
                "{}",
                first.get(key)
            );
            assert_eq!(again.get(key), first.get(key));
        }
    }
}
