//! Codes that people pass to one another, and the limit on wrong ones that keeps them unguessable.

use rand::seq::IndexedRandom;

use crate::db::{Sql, value};
use crate::protocol::{Code, Outcome, Result, Text, text};
use crate::runtime::{Call, Context};
use crate::time::{HOUR, Moment, in_words};

/// Crockford's alphabet, with no letter that looks like a digit. Twelve of these are 60 bits.
const ALPHABET: &[u8] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const LENGTH: usize = 12;
const MOST_WRONG: u32 = 5;

pub const EXPORT: (&str, &str) = (
    "wrong_codes",
    "SELECT count, since AS first_at FROM wrong_codes JOIN accounts ON id = account
     WHERE player = ?1",
);
pub const ERASE: &str =
    "DELETE FROM wrong_codes WHERE account IN (SELECT id FROM accounts WHERE player = ?1)";

/// A new code, such as `7KQM-2XWD-93HF`, from a generator fit for secrets.
pub fn fresh() -> String {
    let mut rng = rand::rng();
    let symbols: String = (0..LENGTH)
        .filter_map(|_| ALPHABET.choose(&mut rng))
        .map(|&byte| char::from(byte))
        .collect();
    normalised(&symbols)
}

/// A code as we wrote it, however it was retyped.
pub fn normalised(typed: &str) -> String {
    let symbols = typed.chars().filter(char::is_ascii_alphanumeric);
    let corrected = |symbol: char| match symbol.to_ascii_uppercase() {
        'O' => '0',
        'I' | 'L' => '1',
        other => other,
    };
    let symbols = Vec::from_iter(symbols.take(2 * LENGTH).map(corrected));
    Vec::from_iter(symbols.chunks(4).map(String::from_iter)).join("-")
}

/// Whether a word is shaped like a code, and so is not a name.
pub fn looks_like_one(word: &str) -> bool {
    let word = word.trim_matches(['`', '.']);
    let groups = word.split(['-', '–', ' ']);
    let is_group =
        |group: &str| group.len() == 4 && group.bytes().all(|byte| byte.is_ascii_alphanumeric());
    groups.map(is_group).eq([true; LENGTH / 4])
        || word.len() == LENGTH && word.bytes().all(|byte| ALPHABET.contains(&byte))
}

pub fn ensure_tries_left(cx: &Context, call: &Call) -> Result<()> {
    let sql = "SELECT since FROM wrong_codes WHERE account = ? AND count >= ? AND since > ? AND since <= ?";
    let params = (call.account, MOST_WRONG, cx.now - HOUR, cx.now);
    match cx.db.maybe(sql, params, value::<Moment>)? {
        Some(since) => Err(Code::Limit.because(text!(
            "That is too many wrong codes. Try again in {}.",
            in_words((since + HOUR).since(cx.now))
        ))),
        None => Ok(()),
    }
}

/// Counts a wrong code. It is an outcome, since a refusal would undo the count.
pub fn wrong(cx: &Context, call: &Call, cause: Text) -> Result<Outcome> {
    let sql = "INSERT INTO wrong_codes VALUES (?1, 1, ?2) ON CONFLICT DO UPDATE
               SET count = iif(since > ?3, count + 1, 1), since = iif(since > ?3, min(since, ?2), ?2)";
    cx.db.run(sql, (call.account, cx.now, cx.now - HOUR))?;
    Ok(Outcome::answer(cause).refused(Code::BadArgument))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_survives_being_retyped() {
        assert_eq!(normalised(" `7kqm 2xwd–9oil`"), "7KQM-2XWD-9011");
        let code = fresh();
        assert!(looks_like_one(&code) && normalised(&code) == code && code != fresh());
        assert!(looks_like_one(&code.replace('-', "")));
        assert!(!looks_like_one("mary-jane") && !looks_like_one("bartholomew1"));
    }
}
