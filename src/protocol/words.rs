//! Picking apart the free text that a command or a file gives.

/// The first word in lower case, and the rest.
pub fn verb(typed: &str) -> (String, &str) {
    let typed = typed.trim_end_matches(['.', '!']);
    let (verb, rest) = typed.split_once(char::is_whitespace).unwrap_or((typed, ""));
    (verb.to_lowercase(), rest.trim())
}

/// The number in `2`, `#2` or `line 2`, given in lower case.
pub fn number(typed: &str) -> Option<usize> {
    let last = typed.strip_prefix("line").unwrap_or(typed);
    last.trim_matches([' ', '#', '(', ')']).parse().ok()
}
