//! The checks and the headers that apply to every route.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use askama::Template;
use axum::extract::rejection::JsonRejection;
use axum::extract::{ConnectInfo, FromRequest, Request, State};
use axum::http::header::{ACCEPT, ORIGIN};
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::{Html, IntoResponse, Response};
use serde::de::DeserializeOwned;

use super::failure::Failure;
use super::layout::Layout;
use super::limits::Client;
use super::site::Site;

pub const LARGEST_BODY: usize = 4 * 1024;
const BODY_TIMEOUT: Duration = Duration::from_secs(10);

/// A route may set one of these differently.
const HEADERS: [(&str, &str); 7] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
         connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("referrer-policy", "no-referrer"),
    ("x-frame-options", "DENY"),
    ("x-content-type-options", "nosniff"),
    ("x-robots-tag", "noindex, nofollow"),
    ("cross-origin-resource-policy", "same-origin"),
    ("cache-control", "no-store"),
];

#[derive(Template)]
#[template(path = "failure.html")]
struct FailurePage<'a> {
    layout: Layout<'a>,
    failure: Failure,
}

pub async fn check(
    State(site): State<Arc<Site>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    mut request: Request,
    next: Next,
) -> Response {
    let headers = request.headers();
    let client = Client::of(peer.ip(), headers);
    let is_own_origin = headers.get(ORIGIN).is_some_and(|it| *it == *site.url);
    let wants_a_page =
        (headers.get(ACCEPT)).is_some_and(|it| it.as_bytes().starts_with(b"text/html"));

    let mut response = if !site.limits.admits_request(client) {
        Failure::TooFast.into_response()
    } else if !request.method().is_safe() && !is_own_origin {
        Failure::OtherOrigin.into_response()
    } else {
        request.extensions_mut().insert(client);
        next.run(request).await
    };
    if let Some(&failure) = response
        .extensions()
        .get::<Failure>()
        .filter(|_| wants_a_page)
    {
        let layout = Layout::plain(&site, failure.heading());
        let page = FailurePage { layout, failure }.to_string();
        response = (failure.status(), Html(page)).into_response();
    }
    for (name, value) in HEADERS {
        let header = response.headers_mut().entry(name);
        header.or_insert(HeaderValue::from_static(value));
    }
    response
}

/// A request's JSON, which must be small and arrive promptly.
pub struct Body<T>(pub T);

impl<S: Send + Sync, T: DeserializeOwned> FromRequest<S> for Body<T> {
    type Rejection = Failure;

    async fn from_request(request: Request, state: &S) -> Result<Self, Failure> {
        let is_too_large = |it: &JsonRejection| it.status() == StatusCode::PAYLOAD_TOO_LARGE;
        match tokio::time::timeout(BODY_TIMEOUT, axum::Json::from_request(request, state)).await {
            Ok(Ok(axum::Json(body))) => Ok(Self(body)),
            Ok(Err(rejection)) if is_too_large(&rejection) => Err(Failure::TooLarge),
            _ => Err(Failure::Unreadable),
        }
    }
}
