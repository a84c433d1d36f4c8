//! The Discord check of `rookery doctor`. Its calls change nothing.

use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use serde::de::DeserializeOwned;

use super::api::{Api, ApiCall, Route};
use super::gateway::{GatewayInfo, Socket};
use super::register::{Application, ENDPOINT_URL_IS_SET};
use crate::config;

const TIMEOUT: Duration = Duration::from_secs(10);

/// Describes the application that the token belongs to. An error says what to fix.
pub async fn check(config: &config::Discord) -> Result<String> {
    let api = Api::new(config)?;
    let application: Application = fetch_once(&api, Route::application()).await?;
    ensure!(!application.has_endpoint_url(), ENDPOINT_URL_IS_SET);
    let gateway: GatewayInfo = fetch_once(&api, Route::gateway()).await?;
    gateway.ensure_trusted(&api)?;
    // It does not log in, which would take commands away from a bot that is running.
    let socket = Socket::open(&api, &gateway.url).await.map_err(|cause| {
        anyhow!(
            "the token is accepted, but the gateway does not open: {cause}. Check that the network \
             and any proxy allow a WebSocket to {}",
            gateway.url
        )
    })?;
    socket.close().await;
    let user_install = if application.has_user_install() {
        "on"
    } else {
        "off"
    };
    Ok(format!(
        "the token is accepted, for application {}, and the gateway answers; shards: {}, logins \
         left today: {}, user install: {user_install}",
        application.id, gateway.shards, gateway.logins.remaining
    ))
}

async fn fetch_once<T: DeserializeOwned>(api: &Api, route: Route) -> Result<T> {
    let cause = match tokio::time::timeout(TIMEOUT, api.fetch(ApiCall::get(route))).await {
        Ok(Err(error)) if error.is_transient() => error.to_string(),
        Ok(result) => return Ok(result?),
        Err(_) => format!("Discord did not answer in {} seconds", TIMEOUT.as_secs()),
    };
    Err(anyhow!(
        "{cause}. Check the network, and `api_url` in [discord] if it is set, and try again"
    ))
}
