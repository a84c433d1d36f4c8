//! Signing in with keys that were restored from a backup.
//!
//! The device may have been used after they were copied. It would then encrypt with ratchet steps
//! that it has used before, and lack the one-time keys and room keys that others think it has. So
//! where we can, we keep its room keys and carry on as a new device.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use matrix_sdk::{Client, SessionMeta, SqliteCryptoStore};
use matrix_sdk_base::crypto::store::CryptoStore;

use super::Account;
use crate::chat::matrix::{errors, sync};

/// The file that a restore leaves in each device's store.
const RESTORED_MARKER: &str = "restored";
/// Each sync brings only so many of the keys that were sent while we were away.
const MAX_SYNCS: usize = 100;

impl Account {
    pub(super) fn is_restored(&self, meta: &SessionMeta) -> bool {
        self.store(meta).join(RESTORED_MARKER).exists()
    }

    /// Collects the keys that wait for the device of `old`, and saves a new session in its place.
    pub(super) async fn replace_device(&self, old: Client, anonymous: &Client) -> Result<()> {
        for _ in 0..MAX_SYNCS {
            match old.sync_once(sync::settings(false)).await {
                Ok(response) if !response.to_device.is_empty() => {}
                Err(error) if errors::revoked(&error).is_none() => return Err(error.into()),
                _ => break,
            }
        }
        self.log_in(anonymous, None).await?;
        // If it stays signed in, it only receives keys that nobody reads.
        let _ = old.matrix_auth().logout().await;
        tracing::info!("our Matrix keys came from a backup, so a new device takes over");
        Ok(())
    }

    /// Moves the room keys of this user's restored devices to the store of `meta`.
    pub(super) async fn inherit_room_keys(&self, meta: &SessionMeta) {
        let (own, prefix) = (self.store(meta), Self::store_name(meta, ""));
        let entries = self.folder.read_dir().into_iter().flatten().flatten();
        let stores: Vec<PathBuf> = entries
            .filter(|entry| entry.file_name().to_string_lossy().starts_with(&prefix))
            .map(|entry| entry.path())
            .filter(|store| *store != own && store.join(RESTORED_MARKER).exists())
            .collect();
        for store in stores {
            if let Err(error) = move_room_keys(&store, &own).await {
                let store = store.display();
                tracing::warn!(%store, "cannot take over a restored device's keys: {error:#}");
            }
        }
    }

    /// A token is tied to its device, so only our outgoing room keys can be replaced.
    pub(super) async fn keep_device(&self, client: &Client, meta: &SessionMeta) -> Result<()> {
        for room in client.joined_rooms() {
            room.discard_room_key().await?;
        }
        tracing::warn!(
            "our Matrix keys came from a backup. If the bot ran on after it was made, messages in \
             encrypted rooms may be unreadable: give a `token` from a fresh login, or a password"
        );
        fs::remove_file(self.store(meta).join(RESTORED_MARKER))
            .context("cannot write to the Matrix keys")
    }
}

async fn move_room_keys(from: &Path, to: &Path) -> Result<()> {
    let old = SqliteCryptoStore::open(from, None).await?;
    let keys = old.get_inbound_group_sessions().await?;
    let new = SqliteCryptoStore::open(to, None).await?;
    new.save_inbound_group_sessions(keys, None).await?;
    drop(old);
    Ok(fs::remove_dir_all(from)?)
}
