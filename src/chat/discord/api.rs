//! Calls to Discord's HTTP API.

mod error;
mod hosts;
mod limiter;
mod route;
mod websocket;

use std::time::Duration;

use anyhow::{Context, ensure};
use reqwest::header::{AUTHORIZATION, CONTENT_TYPE, HeaderValue};
use reqwest::multipart::{Form, Part};
use reqwest::{Client, Method, RequestBuilder, redirect};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::Value;

pub use self::error::{Error, code};
use self::hosts::Hosts;
use self::limiter::Limiter;
pub use self::route::Route;
use super::command_ids::CommandIds;
use super::page::{Page, Upload};
use crate::config::{self, Secret};
use crate::runtime::{Backoff, Stop};

pub const WRONG_TOKEN: &str = "Discord does not accept the bot's token. Open the application at \
    https://discord.com/developers/applications, choose Bot, then Reset Token, and put the new \
    token in DISCORD_TOKEN or in `token` under [discord].";

pub const BACKOFF: Backoff = Backoff::between(Duration::from_secs(1), Duration::from_mins(1));

const USER_AGENT: &str = concat!("DiscordBot (rookery, ", env!("CARGO_PKG_VERSION"), ")");
const TIMEOUT: Duration = Duration::from_secs(20);

pub struct Api {
    client: Client,
    token: Secret,
    authorization: HeaderValue,
    pub hosts: Hosts,
    /// Empty until the commands have been registered.
    pub command_ids: CommandIds,
    limiter: Limiter,
    token_refused: Stop,
}

/// One HTTP request, which can be retried.
#[derive(Clone)]
pub struct ApiCall<'a> {
    method: Method,
    route: Route,
    query: &'static str,
    body: Option<Value>,
    uploads: &'a [Upload<'a>],
}

impl<'a> ApiCall<'a> {
    fn new(method: Method, route: Route, body: Option<Value>) -> Self {
        Self {
            method,
            route,
            query: "",
            body,
            uploads: &[],
        }
    }

    pub fn get(route: Route) -> Self {
        Self::new(Method::GET, route, None)
    }

    pub fn delete(route: Route) -> Self {
        Self::new(Method::DELETE, route, None)
    }

    pub fn post(route: Route, body: Value) -> Self {
        Self::new(Method::POST, route, Some(body))
    }

    pub fn put(route: Route, body: Value) -> Self {
        Self::new(Method::PUT, route, Some(body))
    }

    pub fn patch(route: Route, body: Value) -> Self {
        Self::new(Method::PATCH, route, Some(body))
    }

    /// `query` begins with its question mark.
    pub fn with_query(self, query: &'static str) -> Self {
        Self { query, ..self }
    }

    pub fn with_files_of(self, page: &'a Page) -> Self {
        Self {
            uploads: &page.uploads,
            ..self
        }
    }
}

impl Api {
    pub fn new(config: &config::Discord) -> anyhow::Result<Self> {
        let token = config
            .token()
            .context("Discord needs a token: set DISCORD_TOKEN")?;
        ensure!(
            token.expose().bytes().all(|byte| byte.is_ascii_graphic()),
            WRONG_TOKEN
        );
        let mut authorization = HeaderValue::try_from(format!("Bot {}", token.expose()))?;
        authorization.set_sensitive(true);

        let hosts = Hosts::new(config.api_url.as_deref())?;
        let mut client = (Client::builder().user_agent(USER_AGENT))
            // Only HTTP/1 can be upgraded to a WebSocket.
            .http1_only()
            .timeout(TIMEOUT)
            .redirect(redirect::Policy::none());
        if hosts.is_custom() {
            client = client.no_proxy();
        }
        Ok(Self {
            client: client.build()?,
            token,
            authorization,
            hosts,
            command_ids: CommandIds::default(),
            limiter: Limiter::default(),
            token_refused: Stop::default(),
        })
    }

    pub fn token(&self) -> &Secret {
        &self.token
    }

    /// Waits until Discord has rejected the token. No later call sends it.
    pub async fn token_refused(&self) {
        self.token_refused.requested().await;
    }

    /// Makes a call once, when the rate limits allow.
    pub async fn fetch<T: DeserializeOwned>(&self, call: ApiCall<'_>) -> Result<T, Error> {
        let bucket = call.route.bucket;
        let mut request = self.request(call)?;
        if let Some(bucket) = bucket {
            self.limiter.acquire(bucket).await?;
            if self.token_refused.is_requested() {
                return Err(Error::WrongToken);
            }
            request = request.header(AUTHORIZATION, self.authorization.clone());
        }

        let response = request.send().await?;
        let (status, headers) = (response.status(), response.headers().clone());
        let body = response.bytes().await?;
        let error = (!status.is_success()).then(|| Error::read(status, &headers, &body));
        self.limiter
            .record_response(bucket, status, &headers, error.as_ref());
        match error {
            Some(Error::WrongToken) if bucket.is_some() => {
                self.token_refused.request();
                Err(Error::WrongToken)
            }
            Some(error) => Err(error),
            None => serde_json::from_slice(if body.is_empty() { b"null" } else { &body })
                .map_err(|_| Error::Unreachable("its answer cannot be read".into())),
        }
    }

    /// Like [`Self::fetch`], but ignores the response body.
    pub async fn send(&self, call: ApiCall<'_>) -> Result<(), Error> {
        self.fetch::<IgnoredAny>(call).await.map(drop)
    }

    /// Makes a call, and retries it for as long as the errors are transient.
    pub async fn fetch_retrying<T: DeserializeOwned>(&self, call: ApiCall<'_>) -> Result<T, Error> {
        let mut backoff = BACKOFF;
        loop {
            match self.fetch(call.clone()).await {
                Err(error) if error.is_transient() => {
                    let wait = error.retry_after().unwrap_or_else(|| backoff.next());
                    tracing::warn!("{error}; trying again in {:.1} s", wait.as_secs_f32());
                    tokio::time::sleep(wait).await;
                }
                result => return result,
            }
        }
    }

    /// Fetches an attachment, or `None` if it is over `largest` bytes.
    pub async fn download(&self, url: &str, largest: usize) -> anyhow::Result<Option<Vec<u8>>> {
        ensure!(
            self.hosts.has_attachment_at(url),
            "it is not on one of Discord's hosts"
        );
        let mut response = self.client.get(url).send().await.map_err(Error::from)?;
        let status = response.status();
        ensure!(status.is_success(), "Discord answered {status}");
        let mut bytes = Vec::new();
        while let Some(chunk) = response.chunk().await.map_err(Error::from)? {
            if bytes.len() + chunk.len() > largest {
                return Ok(None);
            }
            bytes.extend(chunk);
        }
        Ok(Some(bytes))
    }

    fn request(&self, call: ApiCall) -> Result<RequestBuilder, Error> {
        let url = self.hosts.url_of(&call.route) + call.query;
        let request = self.client.request(call.method, url);
        Ok(match call.body {
            None => request,
            Some(body) if call.uploads.is_empty() => request
                .header(CONTENT_TYPE, "application/json")
                .body(body.to_string()),
            Some(body) => {
                let mut form = Form::new().text("payload_json", body.to_string());
                for (index, upload) in call.uploads.iter().enumerate() {
                    let file = Part::bytes(upload.bytes.to_vec()).file_name(upload.name.to_owned());
                    form = form.part(format!("files[{index}]"), file.mime_str(upload.media_type)?);
                }
                request.multipart(form)
            }
        })
    }
}
