//! The result in a game's tag, and forfeits, whose signs look like castling and like glyphs.

use super::error::excerpt;
use super::raw::{Annotation, Gap, Movetext};
use super::replay::Replayed;
use super::{Score, tags, words};

pub(super) struct TaggedResult {
    pub score: Option<Score>,
    pub is_forfeit: bool,
    /// Why the game has no result, although the tag gives one.
    pub warning: Option<String>,
}

impl TaggedResult {
    /// `terminator` or `forfeit` is the result after the moves.
    pub fn of(
        tags: &[(String, String)],
        main: &Movetext,
        terminator: Option<Score>,
        forfeit: Option<Score>,
    ) -> Self {
        let written = tags::find(tags, "Result").unwrap_or_default().trim();
        let has_no_result = terminator.is_none() && !written.contains(char::is_numeric);
        let forfeit = (words::forfeit(written)
            .or(forfeit)
            .or_else(|| lone_sign(main, tags)))
        .or_else(|| last_sign(main).filter(|_| has_no_result));
        let score = match words::result(written) {
            Some((score, _)) if score != Score::Unfinished || forfeit.is_none() => Some(score),
            _ => forfeit,
        };
        let warning = if forfeit == Some(Score::Unfinished) {
            Some("Both sides forfeited, so the game has no result.".into())
        } else if score.is_none() && written.contains(|c| !"?-".contains(c)) {
            let written = excerpt(written);
            Some(format!(
                "The result \"{written}\" cannot be read, and is left out."
            ))
        } else {
            None
        };
        Self {
            score,
            is_forfeit: forfeit.is_some(),
            warning,
        }
    }

    /// Takes off a last word that is a forfeit's sign, and says whether that was `0-0`. It is not
    /// castling if the tag says so, or if it stands where a move number is due.
    pub fn drop_forfeit_sign(&self, main: &mut Movetext) -> bool {
        if main.words.last().is_none_or(|last| last.number.is_some()) {
            return false;
        }
        let written = main.word(main.words.len() - 1);
        let (is_zeros, is_open) = (
            written == "0-0",
            self.score.is_none_or(|it| it == Score::Unfinished),
        );
        let is_sign = match self.is_forfeit {
            true => words::forfeit(written) == self.score,
            false => is_zeros && is_open && follows_whole_move(main),
        };
        if is_sign {
            main.words.pop();
        }
        is_sign && is_zeros
    }
}

/// The result of a game that is nothing but a sign such as `+/-`.
fn lone_sign(main: &Movetext, tags: &[(String, String)]) -> Option<Score> {
    match main.leading[..] {
        _ if !main.words.is_empty() || tags::find(tags, "FEN").is_some() => None,
        [Annotation::Glyph(16 | 18 | 20), ..] => Some(Score::WhiteWins),
        [Annotation::Glyph(17 | 19 | 21), ..] => Some(Score::BlackWins),
        _ => None,
    }
}

/// The result that a last `+--` or `+:-` gives.
fn last_sign(main: &Movetext) -> Option<Score> {
    match main.words.last()?.annotations.last() {
        Some(Annotation::Glyph(20)) => Some(Score::WhiteWins),
        Some(Annotation::Glyph(21)) => Some(Score::BlackWins),
        _ => words::forfeit(main.word(main.words.len() - 1)).filter(|&it| it != Score::Unfinished),
    }
}

/// Whether the last move is a `0-0` that looks like a result: it is set apart, or its game has tags
/// and so should end with one, or castles with the letter O.
pub(super) fn may_end_in_forfeit(main: &Movetext, replayed: &Replayed, has_tags: bool) -> bool {
    replayed.steps.last().is_some_and(|step| {
        let first = &main.words[step.words.start];
        let is_apart = step.words.len() > 1 || first.gap == Gap::Wide;
        (is_apart || has_tags || main.written().contains("O-O"))
            && first.number.is_none()
            && main.text(step.words.clone()).replace(' ', "") == "0-0"
    })
}

/// Whether the last word comes after a number, White's move and Black's.
fn follows_whole_move(main: &Movetext) -> bool {
    let [.., white, black, _] = &main.words[..] else {
        return false;
    };
    white.number.is_some_and(|it| !it.is_blacks())
        && black.number.is_none()
        && words::names_square(main.word(main.words.len() - 3))
}
