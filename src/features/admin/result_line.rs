//! A game's players and result as people write them: `ann vs bob draw`, `ann 1-0 bob`.

use crate::protocol::Found;
use crate::protocol::words::{bare, score};

/// The name in `ann`, `ann wins` or `ann won`.
pub fn winner_name(words: &[&str]) -> String {
    match words {
        [name @ .., verb] if !name.is_empty() && ["wins", "won"].contains(&&*bare(verb)) => {
            name.join(" ")
        }
        name => name.join(" "),
    }
}

/// Black's name, which follows `vs` or the score, or else is the second of two words.
pub fn black(words: &[&str]) -> Option<Found> {
    let is_result =
        |&at: &usize| score(&words[at..].join(" ")).is_some() || repeats_a_name(words.split_at(at));
    let end = (2..words.len()).find(is_result).unwrap_or(words.len());
    let start = match words[..end].iter().position(|word| separates_names(word)) {
        Some(at) => at + 1,
        None if end == 2 => 1,
        None => return None,
    };
    let end = (start..end).find(|&at| is_score(words[at])).unwrap_or(end);
    (start < end).then(|| Found::at(words, start..end))
}

/// White's name with any `vs` after it, once Black's has been taken out.
pub fn white(words: &[&str]) -> Option<Found> {
    let ends_name =
        |&at: &usize| separates_names(words[at]) || score(&words[at..].join(" ")).is_some();
    let end = (1..words.len()).find(ends_name);
    let end = end.unwrap_or(words.len().min(1));
    let versus = usize::from(words.get(end).is_some_and(|word| is_versus(word)));
    (end > 0).then(|| Found::new(0..end + versus, words[..end].join(" ")))
}

fn is_versus(word: &str) -> bool {
    ["vs", "v", "versus", "-", "–"].contains(&&*bare(word))
}

fn separates_names(word: &str) -> bool {
    is_versus(word) || is_score(word)
}

fn is_score(word: &str) -> bool {
    word.contains(['-', '–']) && score(word).is_some()
}

/// Whether `rest` says the first or the last of `names` again, as the winner.
fn repeats_a_name((names, rest): (&[&str], &[&str])) -> bool {
    let plain = |word: &str| bare(word.trim_start_matches('@'));
    let names = Vec::from_iter(names.iter().map(|word| plain(word)));
    let winner = Vec::from_iter(winner_name(rest).split(' ').map(plain));
    names.starts_with(&winner) || names.ends_with(&winner)
}
