//! Tokens and passwords, kept out of every log.

use std::fmt;

use serde::Deserialize;

/// It has no `Display`, and its `Debug` shows nothing.
#[derive(Clone, PartialEq, Deserialize)]
pub struct Secret(String);

impl Secret {
    pub fn expose(&self) -> &str {
        &self.0
    }
}

impl From<String> for Secret {
    fn from(secret: String) -> Self {
        Self(secret)
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Secret(…)")
    }
}

/// Takes the value out of serde's "invalid type: string "…", expected …", since a secret that
/// was put in the wrong place is still a secret.
pub(super) fn without_values(message: &str) -> String {
    let rest = message.strip_prefix("invalid type: ");
    let Some((found, expected)) = rest.and_then(|rest| rest.rsplit_once(", expected ")) else {
        return message.to_owned();
    };
    let kind = found.split(['"', '`']).next().unwrap_or_default().trim();
    let expected = expected.replace("struct", "the table");
    format!("invalid type: {kind}, expected {expected}")
}
