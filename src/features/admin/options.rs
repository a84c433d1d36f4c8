//! What the subcommands of `admin` share.

use crate::protocol::{Code, Extent, Found, Opt, Result, on_one_line, text};
use crate::runtime::Call;

/// What a button's question was about: an account, or the first row of an import.
pub const ASKED: Opt<i64> = Opt::number("asked", "").hidden();

const LONGEST_REASON: usize = 200;

pub const REASON: Opt<String> = Opt::text("reason", "Why; it is announced and recorded")
    .extent(Extent::Prose)
    .found_by(|words| {
        let is_because = |word: &&str| word.eq_ignore_ascii_case("because");
        let at = words.iter().position(is_because)?;
        let reason = words[at + 1..].join(" ");
        (!reason.is_empty()).then(|| Found::new(at..words.len(), reason))
    });

/// The reason that was given, on one line.
pub fn reason(call: &Call) -> Result<Option<String>> {
    let reason = call.args.text(REASON).filter(|reason| !reason.is_empty());
    if reason.is_some_and(|reason| reason.chars().count() > LONGEST_REASON) {
        return Err(Code::Limit.because(text!(
            "A reason can have at most {} characters. Shorten it.",
            LONGEST_REASON
        )));
    }
    Ok(reason.map(on_one_line))
}
