//! The `[discord]` table.

use serde::Deserialize;

use super::Secret;

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Discord {
    token: Option<Secret>,
    /// Where to find Discord's API instead of at discord.com.
    pub api_url: Option<String>,
}

impl Discord {
    pub fn is_set_up(&self) -> bool {
        self.token().is_some()
    }

    /// The token, without the quotes, spaces and "Bot " that are often pasted with it.
    pub fn token(&self) -> Option<Secret> {
        let is_wrapping = |c: char| c.is_whitespace() || "\"'`“”‘’<>\u{feff}\u{200b}".contains(c);
        let pasted = self.token.as_ref()?.expose().trim_matches(is_wrapping);
        let token = match pasted.split_once(char::is_whitespace) {
            Some((scheme, rest)) if scheme.eq_ignore_ascii_case("bot") => rest,
            _ => pasted,
        };
        let token = token.trim_matches(is_wrapping);
        (!token.is_empty()).then(|| token.to_owned().into())
    }

    pub(super) fn apply_env(&mut self, env: impl Fn(&str) -> Option<String>) {
        self.token = env("DISCORD_TOKEN").map(Secret::from).or(self.token.take());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pasted(token: &str) -> Discord {
        let mut config = Discord::default();
        config.apply_env(|_| Some(token.into()));
        config
    }

    #[test]
    fn a_token_is_read_as_people_paste_it() {
        for token in [
            "a.b-c",
            " a.b-c\r\n",
            "\"a.b-c\"",
            "“Bot a.b-c”",
            "bot  'a.b-c'",
        ] {
            assert_eq!(pasted(token).token().unwrap().expose(), "a.b-c", "{token}");
        }
    }

    #[test]
    fn an_empty_token_sets_nothing_up() {
        assert!(!pasted("\"\"").is_set_up());
    }
}
