//! The Matrix adapter: rooms' timelines in, as requests; answers and posts out, as events.
//!
//! [`sync`] only hands out what arrives. Each room has one task that reads it from a cursor of our
//! own ([`room`]) and one that speaks in it ([`voice`]), so no room waits for another and no
//! command waits for an answer.

mod bot;
mod compose;
mod direct;
mod edit;
mod files;
mod lanes;
mod markup;
mod notes;
mod reading;
mod room;
mod sender;
mod session;
mod sync;
mod trouble;
mod turnstile;
mod voice;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use bot::Bot;
use matrix_sdk::Client;
use sender::Postman;
use session::Account;
use trouble::{BACKOFF, Revoked};

use crate::config;
use crate::protocol::Platform;
use crate::runtime::{Hub, Stop};

/// How long each stage of a shutdown may take.
const DRAIN: Duration = Duration::from_secs(5);

/// Serves Matrix until `stop`. An error is one that only the operator can put right.
pub async fn run(config: config::Matrix, data_folder: PathBuf, hub: Hub, stop: Stop) -> Result<()> {
    config.check()?;
    let account = Account::new(config, &data_folder);
    account.create_folder()?;
    let mut backoff = BACKOFF;
    loop {
        let client = tokio::select! {
            client = account.connect() => client?,
            () = stop.requested() => return Ok(()),
        };
        let Some(revoked) = serve(client, &account.config, &hub, &stop).await else {
            return Ok(());
        };
        account.give_up_session(revoked)?;
        tokio::select! {
            () = backoff.wait() => {}
            () = stop.requested() => return Ok(()),
        }
    }
}

/// Says who the settings make us, and changes nothing. An error says what to mend.
pub async fn check(config: config::Matrix, data_folder: &Path) -> Result<String> {
    config.check()?;
    Account::new(config, data_folder).check().await
}

/// Serves one session, until `stop` or until the homeserver ends it.
async fn serve(client: Client, config: &config::Matrix, hub: &Hub, stop: &Stop) -> Option<Revoked> {
    let bot = Bot::new(client, config.clone(), hub.clone());
    let posts_stop = Stop::default();
    let postman = Arc::new(Postman(Arc::clone(&bot)));
    let posts = hub.deliver(Platform::Matrix, postman, posts_stop.clone());
    let rest = async {
        let revoked = sync::follow(&bot, stop).await;
        // Commands first, since they make answers and posts.
        bot.stop.request();
        bot.rooms.close(DRAIN).await;
        posts_stop.request();
        bot.voices.close(DRAIN).await;
        revoked
    };
    tokio::join!(rest, posts).0
}
