//! The latest uploads, so that an event that is held up by a rate limit does not upload its file
//! again with each try.

use std::collections::VecDeque;
use std::sync::Mutex;

use matrix_sdk::Room;
use serde_json::Value;
use sha2::{Digest, Sha256};
use tokio::time::Instant;

use super::files;
use crate::runtime::{Failure, locked};
use crate::time::HOUR;

const MOST_KEPT: usize = 64;

struct Upload {
    /// A hash of the room, the name and the bytes.
    hash: [u8; 32],
    at: Instant,
    content: Value,
}

#[derive(Default)]
pub struct Uploads(Mutex<VecDeque<Upload>>);

impl Uploads {
    /// See [`files::upload`].
    pub async fn upload(
        &self,
        room: &Room,
        name: &str,
        media_type: &str,
        bytes: &[u8],
    ) -> Result<Option<Value>, Failure> {
        let encrypted = room.encryption_state().is_encrypted();
        let label = format!("{} {encrypted} {name}\n", room.room_id());
        let hash: [u8; 32] = Sha256::new_with_prefix(label)
            .chain_update(bytes)
            .finalize()
            .into();
        // A homeserver may purge older files.
        let is_same = |upload: &&Upload| upload.hash == hash && upload.at.elapsed() < HOUR;
        if let Some(upload) = locked(&self.0).iter().find(is_same) {
            return Ok(Some(upload.content.clone()));
        }
        let uploaded = files::upload(room, name, media_type, bytes).await?;
        if let Some(content) = uploaded.clone() {
            let mut uploads = locked(&self.0);
            uploads.push_front(Upload {
                hash,
                at: Instant::now(),
                content,
            });
            uploads.truncate(MOST_KEPT);
        }
        Ok(uploaded)
    }
}
