//! Signing in and out, and the cookie that says who a visitor is.

use std::sync::Arc;
use std::time::Duration;

use askama::Template;
use axum::extract::{Request, State};
use axum::http::header::{COOKIE, SET_COOKIE};
use axum::http::{HeaderMap, HeaderValue};
use axum::middleware::Next;
use axum::response::{Html, IntoResponse, Response};
use axum::{Extension, Json};
use cookie::{Cookie, SameSite};
use serde::{Deserialize, Serialize};

use super::failure::Failure;
use super::guard::Body;
use super::layout::Layout;
use super::site::{Priority, Site};
use crate::runtime::sessions::{self, LONGEST_DISUSE, Session};

/// Whoever is signed in, if anyone.
pub type Visitor = Extension<Option<Session>>;

impl Site {
    fn is_https(&self) -> bool {
        self.url.starts_with("https:")
    }

    /// The prefix stops another host of the same domain from setting it.
    fn cookie_name(&self) -> &'static str {
        match self.is_https() {
            true => "__Host-rookery",
            false => "rookery",
        }
    }

    fn cookie(&self, token: &str, lifetime: Duration) -> Result<HeaderValue, Failure> {
        let cookie = Cookie::build((self.cookie_name(), token))
            .path("/")
            .http_only(true)
            .same_site(SameSite::Lax)
            .secure(self.is_https())
            .max_age(lifetime.try_into()?);
        Ok(cookie.to_string().try_into()?)
    }

    fn token_in(&self, headers: &HeaderMap) -> Option<String> {
        let lines = headers.get_all(COOKIE).into_iter();
        let mut cookies = lines
            .flat_map(|it| it.to_str())
            .flat_map(Cookie::split_parse)
            .flatten();
        let ours = cookies.find(|cookie| cookie.name() == self.cookie_name())?;
        Some(ours.value().into())
    }
}

/// Gives each handler its [`Visitor`], and keeps a session that is in use from expiring.
pub async fn identify(
    State(site): State<Arc<Site>>,
    mut request: Request,
    next: Next,
) -> Result<Response, Failure> {
    let is_asset = request.uri().path().starts_with("/static/");
    let (mut session, mut renewed) = (None, None);
    if let Some(token) = site.token_in(request.headers()).filter(|_| !is_asset) {
        let given = token.clone();
        let found = site.read(Priority::Players, move |cx, _| {
            Ok(Session::with_token(cx, &given)?)
        });
        session = found.await?;
        // A page can still be read while the database cannot be written to.
        if let Some(session) = &session
            && site.hub.renew(session).await.unwrap_or(false)
        {
            renewed = Some(site.cookie(&token, LONGEST_DISUSE)?);
        }
    }
    request.extensions_mut().insert(session);
    let mut response = next.run(request).await;
    if let Some(cookie) = renewed {
        response.headers_mut().entry(SET_COOKIE).or_insert(cookie);
    }
    Ok(response)
}

#[derive(Template)]
#[template(path = "sign_in.html")]
struct SignInPage<'a> {
    layout: Layout<'a>,
}

pub async fn page(State(site): State<Arc<Site>>) -> Html<String> {
    let layout = Layout::plain(&site, "Sign in");
    Html(SignInPage { layout }.to_string())
}

#[derive(Deserialize)]
pub struct Link {
    token: String,
    /// The visitor has agreed to end another player's session.
    #[serde(default)]
    replace: bool,
}

#[derive(Serialize)]
#[serde(tag = "result", rename_all = "snake_case")]
enum Exchange {
    SignedIn,
    /// The link is not spent.
    Ask {
        question: String,
    },
    Spent {
        has_session: bool,
    },
}

pub async fn exchange(
    State(site): State<Arc<Site>>,
    Extension(session): Visitor,
    Body(link): Body<Link>,
) -> Result<Response, Failure> {
    let spent = Json(Exchange::Spent {
        has_session: session.is_some(),
    });
    let spent = (axum::http::StatusCode::GONE, spent).into_response();
    // Looked up first, so that a guess never costs a write.
    let token = link.token.clone();
    let owner = site.read(Priority::Players, move |cx, _| {
        Ok(sessions::owner_of_link(cx, &token)?)
    });
    let Some(owner) = owner.await? else {
        return Ok(spent);
    };
    if let Some(other) = session
        .as_ref()
        .filter(|it| it.player.id != owner.id && !link.replace)
    {
        let (other, owner) = (&other.player.name, owner.name);
        let question = format!("This browser is signed in as {other}. Sign in as {owner} instead?");
        return Ok(Json(Exchange::Ask { question }).into_response());
    }
    let Some(token) = site.hub.sign_in(link.token, session).await? else {
        return Ok(spent);
    };
    let cookie = [(SET_COOKIE, site.cookie(&token, LONGEST_DISUSE)?)];
    Ok((cookie, Json(Exchange::SignedIn)).into_response())
}

pub async fn sign_out(
    State(site): State<Arc<Site>>,
    Extension(session): Visitor,
) -> Result<impl IntoResponse, Failure> {
    site.hub
        .sign_out(session.ok_or(Failure::SignedOut)?)
        .await?;
    Ok(([(SET_COOKIE, site.cookie("", Duration::ZERO)?)], Json(())))
}
