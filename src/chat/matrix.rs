//! The Matrix adapter: rooms' timelines in, as requests; answers and posts out, as events.
//!
//! [`sync`] only queues what arrives. Each room has one task that reads it from a cursor of our
//! own ([`room`]) and one that sends answers to it ([`answers`]), so no room waits for another and
//! no command waits for an answer.

mod answers;
mod backlog;
mod bot;
mod compose;
mod direct;
mod edit;
mod errors;
mod event;
mod files;
mod markup;
mod memos;
mod queues;
mod retries;
mod room;
mod sender;
mod session;
mod sync;
mod trust;
mod uploads;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use bot::Bot;
use errors::{BACKOFF, Revoked};
use matrix_sdk::Client;
use sender::MatrixSender;
use session::Account;

use crate::config;
use crate::protocol::Platform;
use crate::runtime::{Hub, Stop};

/// How long each stage of a shutdown may take.
const DRAIN_TIMEOUT: Duration = Duration::from_secs(5);

/// Serves Matrix until `stop`. An error is one that only the operator can fix.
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
        account.prepare_new_login(revoked)?;
        tokio::select! {
            () = backoff.wait() => {}
            () = stop.requested() => return Ok(()),
        }
    }
}

/// Says which account the settings sign in to, and changes nothing. An error says what to fix.
pub async fn check(config: config::Matrix, data_folder: &Path) -> Result<String> {
    config.check()?;
    Account::new(config, data_folder).check().await
}

/// Serves one session, until `stop` or until the homeserver ends it.
async fn serve(client: Client, config: &config::Matrix, hub: &Hub, stop: &Stop) -> Option<Revoked> {
    let bot = Bot::new(client, config.clone(), hub.clone());
    let posts_stop = Stop::default();
    let sender = Arc::new(MatrixSender(Arc::clone(&bot)));
    let posts = hub.deliver(Platform::Matrix, sender, posts_stop.clone());
    let commands = async {
        let revoked = sync::run(&bot, stop).await;
        // Commands stop first, since they make answers and posts.
        bot.stop.request();
        bot.incoming.close(DRAIN_TIMEOUT).await;
        posts_stop.request();
        bot.secrets.close(DRAIN_TIMEOUT).await;
        bot.outgoing.close(DRAIN_TIMEOUT).await;
        revoked
    };
    tokio::join!(commands, posts).0
}
