//! What the homeserver's errors mean for us, and how long to wait after one.

use std::time::Duration;

use matrix_sdk::Error;
use matrix_sdk::ruma::api::error::{ErrorKind, RetryAfter};

use crate::runtime::{Backoff, Failure};

/// The longest wait is short, so that play resumes soon after the homeserver does.
pub const BACKOFF: Backoff = Backoff::between(Duration::from_millis(500), Duration::from_secs(15));

/// The homeserver no longer accepts our token.
#[derive(Clone, Copy, Debug)]
pub struct Revoked {
    /// The device and its keys still exist.
    pub soft: bool,
}

pub fn revoked(error: &Error) -> Option<Revoked> {
    match error.client_api_error_kind()? {
        ErrorKind::UnknownToken(data) => Some(Revoked {
            soft: data.soft_logout,
        }),
        _ => None,
    }
}

/// How long to wait, if this is a rate limit.
pub fn rate_limit(error: &Error) -> Option<Duration> {
    let requested = match error.client_api_error_kind() {
        Some(ErrorKind::LimitExceeded(limit)) => limit.retry_after,
        _ if status(error) == Some(429) => None,
        _ => return None,
    };
    let wait = match requested {
        Some(RetryAfter::Delay(delay)) => delay,
        // A date is by the homeserver's clock, which need not agree with ours.
        Some(RetryAfter::DateTime(_)) | None => Duration::from_secs(5),
    };
    Some(wait.clamp(Duration::from_millis(100), Duration::from_mins(10)))
}

pub fn status(error: &Error) -> Option<u16> {
    Some(error.as_client_api_error()?.status_code.as_u16())
}

/// Whether the homeserver itself refused the request, and would do so again. A proxy's error
/// page has no Matrix error code, so it does not count.
pub fn is_permanent(error: &Error) -> bool {
    let from_homeserver = error.client_api_error_kind().is_some();
    match status(error) {
        Some(401 | 408 | 429) => false,
        Some(413) => true,
        Some(400..500) => from_homeserver,
        _ => false,
    }
}

/// What a failure to send means for the message.
pub fn failure(error: impl Into<Error>) -> Failure {
    let error = error.into();
    match status(&error) {
        _ if matches!(error, Error::WrongRoomState(_)) => not_in_room(),
        Some(403 | 404) if is_permanent(&error) => {
            Failure::Refused(format!("I may not post there ({})", cause(&error)))
        }
        _ if is_permanent(&error) => Failure::Rejected(cause(&error)),
        _ => Failure::Later {
            reason: cause(&error),
            wait: rate_limit(&error),
        },
    }
}

pub const NOT_IN_ROOM: &str = "I am not in that room; invite me back";

pub fn not_in_room() -> Failure {
    Failure::Refused(NOT_IN_ROOM.into())
}

/// The homeserver's message, or else the root cause, such as "Connection refused".
pub fn cause(error: &Error) -> String {
    if let Some(answer) = error.as_client_api_error() {
        return answer.to_string();
    }
    let mut root: &dyn std::error::Error = error;
    while let Some(source) = root.source() {
        root = source;
    }
    root.to_string()
}
