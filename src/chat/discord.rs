//! The Discord adapter: interactions in over the gateway, answers and posts out over HTTP.

mod answer;
mod api;
mod checkup;
mod commands;
mod components;
mod desk;
mod gateway;
mod incoming;
mod markdown;
mod page;
mod permissions;
mod sender;

use std::io::Write;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use serde::Deserialize;
use serde_json::json;
use serenity::http::Route;
use serenity::model::id::ApplicationId;
use tokio::sync::mpsc;

use self::api::{Api, Call};
pub use self::checkup::check;
use self::desk::Desk;
use self::sender::Poster;
use crate::config;
use crate::protocol::Platform;
use crate::runtime::{Hub, Stop};

const SENT_ELSEWHERE: &str = "Discord sends this application's commands elsewhere: clear its \
    Interactions Endpoint URL in the Developer Portal";

/// Serves Discord until `stop`. An error is something that only the operator can put right.
pub async fn run(config: config::Discord, hub: Hub, stop: Stop) -> Result<()> {
    let api = Arc::new(Api::new(&config)?);
    tokio::select! {
        introduced = introduce(&api, &hub) => introduced?,
        () = stop.requested() => return Ok(()),
    }

    let poster = Arc::new(Poster::new(Arc::clone(&api)));
    let desk = Desk::new(Arc::clone(&api), Arc::clone(&poster), hub.clone());
    let (arrivals, queue) = mpsc::unbounded_channel();
    // Each part ends only after the one that feeds it, so that nothing accepted is left behind.
    let [closing, answered, drained]: [Stop; 3] = Default::default();
    let (listened, watched, (), ()) = tokio::join!(
        async {
            let listened = gateway::listen(&api, &hub, arrivals, &drained).await;
            closing.request();
            listened
        },
        async {
            let watched = tokio::select! {
                () = stop.requested() => Ok(()),
                () = closing.requested() => Ok(()),
                () = api.token_refused() => Err(anyhow!(api::WRONG_TOKEN)),
            };
            closing.request();
            watched
        },
        desk.serve(queue, &closing, &answered),
        async {
            hub.deliver(Platform::Discord, poster, answered.clone())
                .await;
            drained.request();
        },
    );
    listened.and(watched)
}

#[derive(Deserialize)]
struct Application {
    id: ApplicationId,
    interactions_endpoint_url: Option<String>,
}

impl Application {
    fn is_served_elsewhere(&self) -> bool {
        (self.interactions_endpoint_url.as_ref()).is_some_and(|url| !url.is_empty())
    }
}

/// Checks the token, registers the commands and prints the invite link.
async fn introduce(api: &Api, hub: &Hub) -> Result<()> {
    let application: Application = api
        .insist(Call::get(Route::Oauth2ApplicationCurrent))
        .await?;
    if application.is_served_elsewhere() {
        tracing::warn!("{SENT_ELSEWHERE}");
    }

    let application_id = application.id;
    let commands: Vec<_> = hub.commands().map(commands::declare).collect();
    let register = Call::put(Route::Commands { application_id }, json!(commands));
    (api.insist::<serde::de::IgnoredAny>(register).await)
        .context("cannot register the slash commands")?;

    let link = permissions::invite_link(application_id);
    // A closed standard output is no reason to stop.
    let _ = writeln!(std::io::stdout(), "Add the bot to a Discord server: {link}");
    Ok(())
}
