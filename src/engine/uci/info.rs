//! Making an evaluation out of an engine's `info` lines and its `bestmove`.

use super::{UciError, quoted};
use crate::chess::{Line, Position};
use crate::engine::{Evaluation, Score};

/// Scores are held within these, so that no arithmetic on them can overflow.
const MOST_CENTIPAWNS: i64 = 30_000;
const LONGEST_MATE: i64 = 500;

#[derive(Clone, Debug)]
struct Info {
    score: Score,
    moves: Vec<String>,
}

/// What an engine has said so far in one search.
#[derive(Debug, Default)]
pub struct SearchInfo {
    latest: Option<Info>,
    /// A search that is cut short often ends on a score that is only a bound.
    latest_exact: Option<Info>,
}

impl SearchInfo {
    /// Takes in the words after `info`. As UCI asks, what it cannot read is ignored.
    pub fn read<'a>(&mut self, words: impl Iterator<Item = &'a str>) {
        let words: Vec<_> = words.take_while(|&word| word != "string").collect();
        let after = |name| Some(&words[words.iter().position(|&word| word == name)? + 1..]);
        let is_main_line = after("multipv").is_none_or(|rest| rest.first() == Some(&"1"));
        let Some(score) = after("score").and_then(score).filter(|_| is_main_line) else {
            return;
        };
        let moves = after("pv").unwrap_or_default();
        let moves = moves.iter().map(|&word| word.to_owned()).collect();
        self.latest = Some(Info { score, moves });
        if after("lowerbound").or(after("upperbound")).is_none() {
            self.latest_exact.clone_from(&self.latest);
        }
    }

    /// The best line begins with `chosen`, and goes on for as long as the engine's is legal.
    pub fn conclude(self, position: &Position, chosen: &str) -> Result<Evaluation, UciError> {
        let Some(first) = position.parse_uci(chosen) else {
            return Err(UciError::IllegalMove(quoted(chosen)));
        };
        let agrees = |info: &Info| info.moves.first().is_some_and(|text| text == chosen);
        let info = self.latest_exact.filter(agrees).or(self.latest);
        let info = info.ok_or(UciError::NoScore)?;

        let mut line = Line::new(*position);
        line.push(first);
        for text in info.moves.iter().skip(1).filter(|_| agrees(&info)) {
            match line.position().parse_uci(text) {
                Some(next) => line.push(next),
                None => break,
            }
        }
        Ok(Evaluation {
            score: info.score,
            best: line.moves().to_vec(),
        })
    }
}

fn score(words: &[&str]) -> Option<Score> {
    let number: i64 = words.get(1)?.parse().ok()?;
    let within = |limit: i64| number.clamp(-limit, limit) as i32;
    match words[0] {
        "cp" => Some(Score::Centipawns(within(MOST_CENTIPAWNS))),
        "mate" if number != 0 => Some(Score::Mate(within(LONGEST_MATE))),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::testing::line;

    #[test]
    fn the_last_valid_info_on_the_chosen_move_counts() {
        let cp = Score::Centipawns;
        for (then, score, best) in [
            (
                "depth 2 score mate -3 nodes 9 pv e2e4 c7c5",
                Score::Mate(-3),
                "e2e4 c7c5",
            ),
            ("score cp 90 lowerbound pv e2e4", cp(20), "e2e4 e7e5"),
            ("multipv 2 score cp 5 pv a2a3", cp(20), "e2e4 e7e5"),
            ("string score cp 5 pv e2e4", cp(20), "e2e4 e7e5"),
            ("score cp lots pv e2e4", cp(20), "e2e4 e7e5"),
            ("score mate 0", cp(20), "e2e4 e7e5"),
            ("score", cp(20), "e2e4 e7e5"),
            ("score cp 7 pv d2d4 d7d5", cp(7), "e2e4"),
            ("score cp 7 pv e2e4 e2e4 e7e5", cp(7), "e2e4"),
            ("score cp -99999999999 pv e2e4", cp(-30_000), "e2e4"),
        ] {
            let mut search_info = SearchInfo::default();
            search_info.read("depth 1 score cp 20 pv e2e4 e7e5".split(' '));
            search_info.read(then.split(' '));
            let found = search_info.conclude(&Position::start(), "e2e4").unwrap();
            assert_eq!(
                (found.score, &found.best[..]),
                (score, line(best).moves()),
                "{then}"
            );
        }
    }
}
