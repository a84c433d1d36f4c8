//! A judgement as PGN: each move's evaluation, and a glyph and a better line for each marked one.

use super::judgement::{Judgement, PositionScore};
use crate::chess::Line;
use crate::chess::pgn::{Note, Record};
use crate::engine::Score;
use crate::protocol::capitalised;

pub fn pgn(mut record: Record, judgement: &Judgement, engine: &str) -> String {
    const TAG: &str = "Annotator";
    (record.tags).retain(|(name, _)| !name.eq_ignore_ascii_case(TAG));
    (record.tags).push((TAG.into(), format!("Rookery, with {engine}")));

    let mut notes = Vec::new();
    for judged in judgement.shown_moves() {
        let mut note = |note| notes.push((judged.after.ply, note));
        let Some(marked) = judged.as_marked() else {
            if let Some(eval) = eval(judged.after) {
                note(Note::Comment(eval));
            }
            continue;
        };
        let kind = capitalised(marked.grade.noun(1));
        let better = judged.position.san(marked.better);
        let eval = eval(judged.after).unwrap_or_default();
        let mut instead = Line::new(judged.position);
        judged.best.iter().for_each(|&next| instead.push(next));
        note(Note::Glyph(marked.grade.glyph()));
        let comment = format!("{eval} {kind}. {better} was better.");
        note(Note::Comment(comment));
        note(Note::Variation(instead, Vec::new()));
    }
    record.to_pgn_with(&notes)
}

/// The command that other programs read an evaluation from, which is always White's. It has no way
/// to say who has given a mate that is on the board.
fn eval(PositionScore { turn, score, .. }: PositionScore) -> Option<String> {
    let for_white = |value: i32| turn.pick(value, value.saturating_neg());
    match score {
        Score::Centipawns(cp) => Some(format!("[%eval {:.2}]", f64::from(for_white(cp)) / 100.0)),
        Score::Mate(0) => None,
        Score::Mate(moves) => Some(format!("[%eval #{}]", for_white(moves))),
    }
}
