//! Checking the token and registering the commands, at the start.

use std::io::Write;

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::{Value, json};

use super::api::{Api, ApiCall, Route, code};
use super::id::Id;
use super::kinds::command::ENTRY_POINT;
use super::{commands, permissions};
use crate::runtime::Hub;

pub const ENDPOINT_URL_IS_SET: &str = "Discord sends this application's commands elsewhere: clear \
    its Interactions Endpoint URL in the Developer Portal";

#[derive(Deserialize)]
pub struct Application {
    pub id: Id,
    interactions_endpoint_url: Option<String>,
    #[serde(default)]
    integration_types_config: Value,
}

impl Application {
    pub fn has_endpoint_url(&self) -> bool {
        (self.interactions_endpoint_url.as_ref()).is_some_and(|url| !url.is_empty())
    }

    /// Whether people may add it to their own accounts.
    pub fn has_user_install(&self) -> bool {
        self.integration_types_config.get("1").is_some()
    }
}

/// Registers the commands, and prints the links that add the bot. Gives the registered commands.
pub async fn register(api: &Api, hub: &Hub) -> Result<Vec<Value>> {
    let application: Application = api
        .fetch_retrying(ApiCall::get(Route::application()))
        .await?;
    if application.has_endpoint_url() {
        tracing::warn!("{ENDPOINT_URL_IS_SET}");
    }
    let (application_id, user_install) = (application.id, application.has_user_install());
    let declare = |command| commands::declare_all(command, user_install);
    let ours = hub.commands().flat_map(declare);
    let registered = (overwrite(api, application_id, ours.collect()).await)
        .context("cannot register the slash commands")?;

    let link = permissions::invite_link(application_id);
    // Keep running even if standard output is closed.
    let _ = writeln!(std::io::stdout(), "Add the bot to a Discord server: {link}");
    if user_install {
        let link = permissions::user_install_link(application_id);
        let _ = writeln!(std::io::stdout(), "Add it to your own account: {link}");
    }
    Ok(registered)
}

/// An application with Activities has an entry point, which a new list must include.
async fn overwrite(api: &Api, application_id: Id, mut commands: Vec<Value>) -> Result<Vec<Value>> {
    let route = Route::commands(application_id);
    match (api.fetch_retrying(ApiCall::put(route.clone(), json!(commands)))).await {
        Err(error) if error.code() == Some(code::ENTRY_POINT_MISSING) => {}
        registered => return Ok(registered?),
    }
    let list = ApiCall::get(route.clone()).with_query("?with_localizations=true");
    let present: Vec<Value> = api.fetch_retrying(list).await?;
    commands.extend(present.into_iter().filter(|it| it["type"] == ENTRY_POINT));
    Ok((api.fetch_retrying(ApiCall::put(route, json!(commands)))).await?)
}
