//! Lines that address the bot by name, or mention it.

use matrix_sdk::ruma::UserId;

/// What people call the bot in one room.
pub struct Names<'a> {
    pub id: &'a UserId,
    /// Its display name, unless somebody else has the same.
    pub shown: Option<&'a str>,
}

impl Names<'_> {
    /// The forms that can only be meant as a mention. The first is the id, which replaces a pill.
    fn handles(&self) -> impl Iterator<Item = String> {
        let short = self.shown.into_iter().chain([self.id.localpart()]);
        std::iter::once(self.id.to_string()).chain(short.map(|name| format!("@{name}")))
    }

    /// The command in `line`, if it begins by addressing us. A display name may be an ordinary
    /// word, such as "Chess", so a colon, a comma or a known command must follow it.
    pub fn command<'a>(&self, line: &'a str, is_command: impl Fn(&str) -> bool) -> Option<&'a str> {
        let command = |rest: &'a str| {
            rest.trim_start_matches([':', ',', '!', '?', '.', ' '])
                .trim()
        };
        if let Some(rest) = self.handles().find_map(|handle| after_name(line, &handle)) {
            return Some(command(rest));
        }
        let rest = after_name(line, self.shown?)?;
        (rest.starts_with([':', ',']) || is_command(command(rest))).then(|| command(rest))
    }

    pub fn are_in(&self, line: &str) -> bool {
        let mut starts = (line.match_indices('@').map(|(at, _)| line.split_at(at)))
            .filter(|(before, _)| !before.ends_with(char::is_alphanumeric));
        starts.any(|(_, rest)| self.handles().any(|it| after_name(rest, &it).is_some()))
    }
}

/// What follows `name` at the start of `line`, unless it goes on to make another name or id.
fn after_name<'a>(line: &'a str, name: &str) -> Option<&'a str> {
    let (start, rest) = line.split_at_checked(name.len())?;
    let goes_on = rest
        .trim_start_matches([':', '.', '-', '_'])
        .starts_with(char::is_alphanumeric);
    (start.to_lowercase() == name.to_lowercase() && !goes_on).then_some(rest)
}
