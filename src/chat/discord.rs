//! The Discord adapter: interactions in over the gateway, answers and posts out over HTTP.

mod answer;
mod api;
mod commands;
mod components;
mod doctor;
mod gateway;
mod incoming;
mod markdown;
mod page;
mod permissions;
mod queue;
mod sender;

use std::io::Write;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use serde::Deserialize;
use serde_json::json;
use serenity::http::Route;
use serenity::model::id::ApplicationId;
use tokio::sync::mpsc;

use self::api::{Api, ApiCall};
pub use self::doctor::check;
use self::queue::InteractionQueue;
use self::sender::DiscordSender;
use crate::config;
use crate::protocol::Platform;
use crate::runtime::{Hub, Stop};

const ENDPOINT_URL_IS_SET: &str = "Discord sends this application's commands elsewhere: clear its \
    Interactions Endpoint URL in the Developer Portal";

/// Serves Discord until `stop`. An error is one that only the operator can fix.
pub async fn run(config: config::Discord, hub: Hub, stop: Stop) -> Result<()> {
    let api = Arc::new(Api::new(&config)?);
    tokio::select! {
        registered = register(&api, &hub) => registered?,
        () = stop.requested() => return Ok(()),
    }

    let sender = Arc::new(DiscordSender::new(Arc::clone(&api)));
    let queue = InteractionQueue::new(Arc::clone(&api), Arc::clone(&sender), hub.clone());
    let (interactions, incoming) = mpsc::unbounded_channel();
    // The parts stop in order (interactions, then posts, then the gateway), so that every accepted
    // command is answered and its posts are sent.
    let [closing, answered, drained]: [Stop; 3] = Default::default();
    let (gateway_result, token_result, (), ()) = tokio::join!(
        async {
            let gateway_result = gateway::listen(&api, &hub, interactions, &drained).await;
            closing.request();
            gateway_result
        },
        async {
            let token_result = tokio::select! {
                () = stop.requested() => Ok(()),
                () = closing.requested() => Ok(()),
                () = api.token_refused() => Err(anyhow!(api::WRONG_TOKEN)),
            };
            closing.request();
            token_result
        },
        queue.serve(incoming, &closing, &answered),
        async {
            hub.deliver(Platform::Discord, sender, answered.clone())
                .await;
            drained.request();
        },
    );
    gateway_result.and(token_result)
}

#[derive(Deserialize)]
struct Application {
    id: ApplicationId,
    interactions_endpoint_url: Option<String>,
}

impl Application {
    fn has_endpoint_url(&self) -> bool {
        (self.interactions_endpoint_url.as_ref()).is_some_and(|url| !url.is_empty())
    }
}

/// Checks the token, registers the commands and prints the invite link.
async fn register(api: &Api, hub: &Hub) -> Result<()> {
    let application: Application = api
        .fetch_retrying(ApiCall::get(Route::Oauth2ApplicationCurrent))
        .await?;
    if application.has_endpoint_url() {
        tracing::warn!("{ENDPOINT_URL_IS_SET}");
    }

    let application_id = application.id;
    let commands: Vec<_> = hub.commands().map(commands::declare).collect();
    let put = ApiCall::put(Route::Commands { application_id }, json!(commands));
    (api.fetch_retrying::<serde::de::IgnoredAny>(put).await)
        .context("cannot register the slash commands")?;

    let link = permissions::invite_link(application_id);
    // Keep running even if standard output is closed.
    let _ = writeln!(std::io::stdout(), "Add the bot to a Discord server: {link}");
    Ok(())
}
