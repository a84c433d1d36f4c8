//! The Discord check of `rookery doctor`. Its calls change nothing.

use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use serde::de::DeserializeOwned;
use serenity::http::Route;
use serenity::model::gateway::BotGateway;

use super::api::{Api, ApiCall};
use super::{Application, ENDPOINT_URL_IS_SET, gateway};
use crate::config;

const TIMEOUT: Duration = Duration::from_secs(10);

/// Describes the application that the token belongs to. An error says what to fix.
pub async fn check(config: &config::Discord) -> Result<String> {
    let api = Api::new(config)?;
    let application: Application = fetch_once(&api, Route::Oauth2ApplicationCurrent).await?;
    ensure!(!application.has_endpoint_url(), ENDPOINT_URL_IS_SET);
    let gateway: BotGateway = fetch_once(&api, Route::GatewayBot).await?;
    gateway::ensure_trusted(&api, &gateway)?;
    Ok(format!(
        "the token is accepted, for application {}; shards: {}, logins left today: {}",
        application.id, gateway.shards, gateway.session_start_limit.remaining
    ))
}

async fn fetch_once<T: DeserializeOwned>(api: &Api, route: Route<'_>) -> Result<T> {
    let cause = match tokio::time::timeout(TIMEOUT, api.fetch(ApiCall::get(route))).await {
        Ok(Err(error)) if error.is_transient() => error.to_string(),
        Ok(result) => return Ok(result?),
        Err(_) => format!("Discord did not answer in {} seconds", TIMEOUT.as_secs()),
    };
    Err(anyhow!(
        "{cause}. Check the network, and `api_url` in [discord] if it is set, and try again"
    ))
}
