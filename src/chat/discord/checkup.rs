//! Asking Discord whether the settings would work, with calls that change nothing.

use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use serde::de::DeserializeOwned;
use serenity::http::Route;
use serenity::model::gateway::BotGateway;

use super::api::{Api, Call};
use super::{Application, SENT_ELSEWHERE, gateway};
use crate::config;

const DEADLINE: Duration = Duration::from_secs(10);

/// Says who the token makes us. An error says what to mend.
pub async fn check(config: &config::Discord) -> Result<String> {
    let api = Api::new(config)?;
    let application: Application = ask(&api, Route::Oauth2ApplicationCurrent).await?;
    ensure!(!application.is_served_elsewhere(), SENT_ELSEWHERE);
    let gateway: BotGateway = ask(&api, Route::GatewayBot).await?;
    gateway::ensure_trusted(&api, &gateway)?;
    Ok(format!(
        "the token is accepted, for application {}; shards: {}, logins left today: {}",
        application.id, gateway.shards, gateway.session_start_limit.remaining
    ))
}

async fn ask<T: DeserializeOwned>(api: &Api, route: Route<'_>) -> Result<T> {
    let cause = match tokio::time::timeout(DEADLINE, api.fetch(Call::get(route))).await {
        Ok(Err(error)) if error.is_passing() => error.to_string(),
        Ok(settled) => return Ok(settled?),
        Err(_) => format!("Discord did not answer in {} seconds", DEADLINE.as_secs()),
    };
    Err(anyhow!(
        "{cause}. Check the network, and `api_url` in [discord] if it is set, and try again"
    ))
}
