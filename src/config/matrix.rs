//! The `[matrix]` table.

#[cfg(feature = "matrix")]
use anyhow::{Result, ensure};
use serde::Deserialize;

use super::Secret;

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Matrix {
    pub homeserver: Option<String>,
    pub user: Option<String>,
    pub password: Option<Secret>,
    /// Used in place of the password to sign in.
    pub token: Option<Secret>,
    prefix: Option<String>,
    /// The users and servers whose invitations we accept. With none given, anyone's.
    allow: Option<Vec<String>>,
    pub accept_commands: AcceptCommands,
    /// Unlocks the cross-signing identity that the account already has.
    pub recovery_key: Option<Secret>,
    /// Replaces an identity that cannot be unlocked.
    pub reset_identity: bool,
}

/// Which commands count in an encrypted room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum AcceptCommands {
    #[default]
    All,
    Encrypted,
    /// Encrypted by a device that its owner has signed.
    CrossSigned,
}

impl Matrix {
    /// Whether the operator has begun to set it up. [`Self::check`] says what is missing.
    pub fn is_set_up(&self) -> bool {
        self.homeserver.is_some() || self.user.is_some() || self.has_credential()
    }

    /// `command` with the prefix before it.
    pub fn as_typed(&self, command: &str) -> String {
        Self::with_prefix(self.prefix(), command)
    }

    /// A prefix that is a word needs a space after it.
    pub fn with_prefix(prefix: &str, command: &str) -> String {
        let gap = if prefix.ends_with(char::is_alphanumeric) {
            " "
        } else {
            ""
        };
        format!("{prefix}{gap}{command}")
    }

    /// What a command begins with in a room.
    pub fn prefix(&self) -> &str {
        self.prefix.as_deref().map_or("!chess", str::trim)
    }

    fn has_credential(&self) -> bool {
        self.password.is_some() || self.token.is_some()
    }

    pub(super) fn apply_env(&mut self, env: impl Fn(&str) -> Option<String>) {
        let text = |name, old: Option<String>| {
            let value = env(name).or(old)?.trim().to_owned();
            (!value.is_empty()).then_some(value)
        };
        let secret = |name, old: Option<Secret>| {
            text(name, old.map(|old| old.expose().to_owned())).map(Secret::from)
        };
        self.homeserver = text("MATRIX_HOMESERVER", self.homeserver.take());
        self.user = text("MATRIX_USER", self.user.take());
        self.token = secret("MATRIX_TOKEN", self.token.take());
        self.recovery_key = secret("MATRIX_RECOVERY_KEY", self.recovery_key.take());
        // Keep spaces, which may be part of a password, but drop a trailing newline.
        self.password = env("MATRIX_PASSWORD")
            .map(|password| Secret::from(password.trim_end_matches(['\r', '\n']).to_owned()))
            .or(self.password.take())
            .filter(|password| !password.expose().is_empty());
    }
}

#[cfg(feature = "matrix")]
impl Matrix {
    /// Names whatever is missing or malformed.
    pub fn check(&self) -> Result<()> {
        let mut missing = Vec::new();
        if self.homeserver.is_none() {
            missing.push("`homeserver` (MATRIX_HOMESERVER)");
        }
        if self.user.is_none() {
            missing.push("`user` (MATRIX_USER)");
        }
        if !self.has_credential() {
            missing.push("`password` (MATRIX_PASSWORD) or `token` (MATRIX_TOKEN)");
        }
        ensure!(
            missing.is_empty(),
            "Matrix is only half set up: [matrix] also needs {}",
            missing.join(", and ")
        );
        ensure!(
            !self.prefix().is_empty() && !self.prefix().starts_with('/'),
            "`prefix` in [matrix] may not be empty or begin with `/`, which clients keep for \
             themselves. Try \"!chess\""
        );
        for entry in self.allow.iter().flatten().map(|entry| entry.trim()) {
            let server = match entry.strip_prefix('@') {
                Some(user) => user.split_once(':').map_or("", |(_, server)| server),
                None => entry,
            };
            let fits = |c: char| c.is_ascii_alphanumeric() || "-.:[]".contains(c);
            ensure!(
                !server.is_empty() && server.chars().all(fits),
                "`allow` in [matrix] lists \"{entry}\", which is neither a user like \
                 \"@ann:example.org\" nor a server like \"example.org\""
            );
        }
        Ok(())
    }

    /// Whether the user with this full id may invite us.
    pub fn allows(&self, user: &str) -> bool {
        let server = user.split_once(':').map_or("", |(_, server)| server);
        self.allow.as_ref().is_none_or(|allowed| {
            let mut entries = allowed.iter().map(|entry| entry.trim());
            entries.any(|entry| entry == user || entry.eq_ignore_ascii_case(server))
        })
    }
}

#[cfg(all(test, feature = "matrix"))]
mod tests {
    use super::*;

    const WHOLE: &str = "homeserver = 'example.org'\nuser = 'chess'\ntoken = 'hush'\n";

    fn read(text: &str) -> Matrix {
        let mut config: Matrix = toml::from_str(text).unwrap();
        config.apply_env(|_| None);
        config
    }

    #[test]
    fn a_half_filled_set_up_names_what_it_lacks() {
        let half = read("user = 'chess'\npassword = ''");
        assert!(half.is_set_up());
        let error = half.check().unwrap_err().to_string();
        assert!(error.contains("MATRIX_HOMESERVER") && error.contains("MATRIX_PASSWORD"));
        assert!(!error.contains("MATRIX_USER"));
        assert!(read(WHOLE).check().is_ok());
        assert!(!read("homeserver = ' '\nprefix = '!c'").is_set_up());
    }

    #[test]
    fn a_prefix_or_an_allow_list_that_cannot_work_is_refused() {
        for bad in [
            "prefix = '/chess'",
            "prefix = ' '",
            "allow = ['@ann']",
            "allow = ['https://example.org']",
        ] {
            assert!(read(&format!("{WHOLE}{bad}")).check().is_err(), "{bad}");
        }
    }

    #[test]
    fn a_misspelt_choice_of_commands_is_refused_and_not_taken_for_all() {
        assert_eq!(read("").accept_commands, AcceptCommands::All);
        let strict = read("accept_commands = 'cross-signed'");
        assert_eq!(strict.accept_commands, AcceptCommands::CrossSigned);
        let error = toml::from_str::<Matrix>("accept_commands = 'signed'").unwrap_err();
        assert!(error.to_string().contains("`cross-signed`"), "{error}");
    }

    #[test]
    fn the_allow_list_takes_whole_users_and_whole_servers() {
        let config = read("allow = ['@ann:a.org', 'Club.org']");
        let users = ["@ann:a.org", "@b:club.org", "@b:a.org", "@b:myclub.org"];
        assert_eq!(
            users.map(|user| config.allows(user)),
            [true, true, false, false]
        );
        assert!(read("").allows("@b:a.org"));
        assert!(!read("allow = []").allows("@b:a.org"));
    }
}
