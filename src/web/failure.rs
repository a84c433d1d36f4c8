//! Why a request was not served, with what the visitor can do about it.

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    /// Also for what exists but is not this visitor's to see, so that the two cannot be told apart.
    NotFound,
    SignedOut,
    OtherOrigin,
    Unreadable,
    TooLarge,
    TooFast,
    TooManyStreams,
    Internal,
}

impl Failure {
    pub fn status(self) -> StatusCode {
        match self {
            Self::NotFound => StatusCode::NOT_FOUND,
            Self::SignedOut => StatusCode::UNAUTHORIZED,
            Self::OtherOrigin => StatusCode::FORBIDDEN,
            Self::Unreadable => StatusCode::BAD_REQUEST,
            Self::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Self::TooFast | Self::TooManyStreams => StatusCode::TOO_MANY_REQUESTS,
            Self::Internal => StatusCode::SERVICE_UNAVAILABLE,
        }
    }

    pub fn heading(self) -> &'static str {
        match self {
            Self::NotFound => "This page is private, or does not exist",
            Self::SignedOut => "You are not signed in",
            Self::TooFast | Self::TooManyStreams => "Too many requests",
            Self::OtherOrigin | Self::Unreadable | Self::TooLarge | Self::Internal => {
                "That did not work"
            }
        }
    }

    pub fn advice(self) -> &'static str {
        match self {
            Self::NotFound => {
                "A club's page may have a new address: ask the bot with the command web. \
                 A private game shows only to its players, once they are signed in."
            }
            Self::SignedOut => "Ask the bot for a link to sign in: send it the command web.",
            Self::OtherOrigin => {
                "That request did not come from this site's own address. Open the link from chat."
            }
            Self::Unreadable => "That request could not be read. Reload the page and try again.",
            Self::TooLarge => "That is too long. Send something shorter.",
            Self::TooFast => "Wait a few seconds, then try again.",
            Self::TooManyStreams => "Too many boards are open. Close some, then try again.",
            Self::Internal => "Something went wrong on our side. Try again in a moment.",
        }
    }

    /// Whether signing in might help.
    pub fn suggests_signing_in(self) -> bool {
        matches!(self, Self::NotFound | Self::SignedOut)
    }
}

impl<E: Into<anyhow::Error>> From<E> for Failure {
    fn from(fault: E) -> Self {
        tracing::error!("cannot serve a web request: {:#}", fault.into());
        Self::Internal
    }
}

/// Plain text. `guard` turns it into a page for a browser that asked for one.
impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        (self.status(), axum::Extension(self), self.advice()).into_response()
    }
}
