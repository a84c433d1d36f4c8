//! The Discord adapter: interactions in over the gateway, answers and posts out over HTTP.

mod answer;
mod api;
mod audiences;
mod command_ids;
mod commands;
mod components;
mod doctor;
mod edit;
mod follow_ups;
mod gateway;
mod grants;
mod id;
mod incoming;
mod json;
mod kinds;
mod markdown;
mod modal;
mod page;
mod permissions;
mod queue;
mod register;
mod roles;
mod sender;
mod servers;

use std::sync::Arc;

use anyhow::{Result, anyhow};
use tokio::sync::mpsc;

use self::api::Api;
use self::command_ids::CommandIds;
pub use self::doctor::check;
use self::gateway::Listeners;
use self::queue::InteractionQueue;
use self::sender::DiscordSender;
use crate::config;
use crate::protocol::Platform;
use crate::runtime::{Hub, Stop};

/// Serves Discord until `stop`. An error is one that only the operator can fix.
pub async fn run(config: config::Discord, hub: Hub, stop: Stop) -> Result<()> {
    let mut api = Api::new(&config)?;
    let registered = tokio::select! {
        registered = register::register(&api, &hub) => registered?,
        () = stop.requested() => return Ok(()),
    };
    api.command_ids = CommandIds::new(&registered);
    let api = Arc::new(api);

    let sender = Arc::new(DiscordSender::new(Arc::clone(&api), hub.clone()));
    let queue = InteractionQueue::new(Arc::clone(&api), Arc::clone(&sender), hub.clone());
    let (interactions, incoming) = mpsc::unbounded_channel();
    let (others, other_events) = mpsc::unbounded_channel();
    let listeners = Listeners {
        interactions,
        others,
    };
    // The parts stop in order (interactions, then posts, then the gateway), so that every accepted
    // command is answered and its posts are sent.
    let [closing, answered, drained]: [Stop; 3] = Default::default();
    let (gateway_result, token_result, (), (), ()) = tokio::join!(
        async {
            let gateway_result = gateway::listen(&api, &hub, listeners, &drained).await;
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
            tokio::select! {
                () = servers::follow(other_events, &api, &hub) => {}
                () = roles::follow(&api, &hub) => {}
                () = drained.requested() => {}
            }
        },
        async {
            hub.deliver(Platform::Discord, sender, answered.clone())
                .await;
            drained.request();
        },
    );
    gateway_result.and(token_result)
}
