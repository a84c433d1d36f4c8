//! Why a call to Discord failed. The messages leave out URLs, which may contain tokens.

use std::time::Duration;

use reqwest::StatusCode;
use reqwest::header::{HeaderMap, RETRY_AFTER};
use serde::Deserialize;

/// The codes in Discord's error bodies that we act on.
pub mod code {
    pub const UNKNOWN_CHANNEL: u32 = 10003;
    pub const UNKNOWN_MEMBER: u32 = 10007;
    pub const UNKNOWN_MESSAGE: u32 = 10008;
    pub const UNKNOWN_USER: u32 = 10013;
    pub const UNKNOWN_WEBHOOK: u32 = 10015;
    pub const TOO_MANY_EDITS: u32 = 30046;
    pub const DIRECT_MESSAGES_TOO_FAST: u32 = 40003;
    pub const ALREADY_ACKNOWLEDGED: u32 = 40060;
    pub const TOO_MANY_FOLLOW_UPS: u32 = 40094;
    pub const MISSING_ACCESS: u32 = 50001;
    pub const CANNOT_MESSAGE_USER: u32 = 50007;
    pub const NOT_A_TEXT_CHANNEL: u32 = 50008;
    pub const MISSING_PERMISSIONS: u32 = 50013;
    pub const INVALID_WEBHOOK_TOKEN: u32 = 50027;
    pub const THREAD_ARCHIVED: u32 = 50083;
    pub const ENTRY_POINT_MISSING: u32 = 50240;
    pub const NO_MUTUAL_SERVER: u32 = 50278;
    pub const ALREADY_HAS_THREAD: u32 = 160_004;
    pub const THREAD_LOCKED: u32 = 160_005;
    pub const BLOCKED_BY_AUTOMOD: u32 = 200_000;
    pub const UPLOADS_LIMITED: u32 = 400_001;
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Error {
    #[error("Discord cannot be reached: {0}")]
    Unreachable(String),
    #[error("Discord asks us to slow down")]
    RateLimited { wait: Duration, global: bool },
    #[error("{}", super::WRONG_TOKEN)]
    WrongToken,
    #[error("Discord says \"{message}\" (error {code})")]
    Refused {
        status: StatusCode,
        code: u32,
        message: String,
    },
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Body {
    code: Option<u32>,
    message: String,
    /// Which fields of a bad request are at fault.
    errors: Option<serde_json::Value>,
    retry_after: Option<f64>,
    global: bool,
}

impl Error {
    pub(super) fn read(status: StatusCode, headers: &HeaderMap, body: &[u8]) -> Self {
        let refused = |code, message| Self::Refused {
            status,
            code,
            message,
        };
        let body: Body = serde_json::from_slice(body).unwrap_or_default();
        match (status, body.code) {
            (StatusCode::TOO_MANY_REQUESTS, _) => Self::RateLimited {
                // The body's figure is exact, where the header's is rounded up.
                wait: (body.retry_after.and_then(seconds))
                    .or_else(|| header_seconds(headers, RETRY_AFTER.as_str()))
                    .unwrap_or(Duration::from_secs(5)),
                global: body.global || headers.contains_key("x-ratelimit-global"),
            },
            (StatusCode::UNAUTHORIZED, code) if code != Some(code::INVALID_WEBHOOK_TOKEN) => {
                Self::WrongToken
            }
            (_, Some(code)) if status.is_client_error() => {
                let details = body.errors.map(|errors| format!(": {errors}"));
                refused(code, body.message + details.unwrap_or_default().as_str())
            }
            (StatusCode::PAYLOAD_TOO_LARGE, None) => refused(0, status.to_string()),
            // Without one of Discord's error codes, the response probably came from a proxy.
            _ => Self::Unreachable(format!("the answer was {status}")),
        }
    }

    pub fn code(&self) -> Option<u32> {
        match self {
            Self::Refused { code, .. } => Some(*code),
            _ => None,
        }
    }

    /// Whether the same message may get through with no files.
    pub fn forbids_files(&self) -> bool {
        matches!(
            self.code(),
            Some(code::MISSING_PERMISSIONS | code::UPLOADS_LIMITED)
        )
    }

    /// Whether the same call may well succeed later.
    pub fn is_transient(&self) -> bool {
        matches!(self, Self::Unreachable(_) | Self::RateLimited { .. })
    }

    /// How long Discord asked us to wait.
    pub fn retry_after(&self) -> Option<Duration> {
        match self {
            Self::RateLimited { wait, .. } => Some(*wait),
            _ => None,
        }
    }
}

impl From<reqwest::Error> for Error {
    fn from(error: reqwest::Error) -> Self {
        let error = anyhow::Error::from(error.without_url());
        Self::Unreachable(error.root_cause().to_string())
    }
}

pub fn header_seconds(headers: &HeaderMap, name: &str) -> Option<Duration> {
    seconds(headers.get(name)?.to_str().ok()?.parse().ok()?)
}

/// A wait that Discord gives in seconds, capped at a day.
fn seconds(seconds: f64) -> Option<Duration> {
    let wait = Duration::try_from_secs_f64(seconds).ok()?;
    Some(wait.min(Duration::from_hours(24)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(status: u16, body: &str) -> Error {
        let headers = HeaderMap::from_iter([(RETRY_AFTER, 2.into())]);
        Error::read(status.try_into().unwrap(), &headers, body.as_bytes())
    }

    #[test]
    fn a_429_waits_as_its_body_or_else_its_header_says() {
        for (body, millis) in [
            (r#"{"retry_after":1.25}"#, 1250),
            ("<html>", 2000),
            (r#"{"retry_after":-1}"#, 2000),
        ] {
            let wait = read(429, body).retry_after();
            assert_eq!(wait, Some(Duration::from_millis(millis)));
        }
    }

    #[test]
    fn an_expired_interaction_is_not_a_wrong_token() {
        assert_eq!(read(401, r#"{"code":0}"#), Error::WrongToken);
        assert_eq!(read(401, r#"{"code":50027}"#).code(), Some(50027));
    }

    #[test]
    fn only_discords_own_refusal_is_final() {
        assert!(read(403, "<html>blocked</html>").is_transient());
        assert!(read(500, r#"{"code":0}"#).is_transient());
        assert!(!read(403, r#"{"code":50013}"#).is_transient());
        assert!(!read(413, "").is_transient());
    }
}
