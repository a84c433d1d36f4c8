//! What an account keeps in the data folder: its session, and a store of keys for each device.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use matrix_sdk::SessionMeta;
use matrix_sdk::authentication::matrix::MatrixSession;
use serde::{Deserialize, Serialize};

use super::Account;
use crate::chat::matrix::errors::Revoked;

#[derive(Serialize, Deserialize)]
struct Saved {
    /// As configured, so that a token is never sent to another server.
    homeserver: String,
    /// Its token is empty once it has expired.
    session: MatrixSession,
}

impl Account {
    pub fn create_folder(&self) -> Result<()> {
        let mut builder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        (builder.recursive(true).create(&self.folder))
            .with_context(|| format!("cannot create {}", self.folder.display()))
    }

    /// Forgets the token, and the device too if that is gone.
    pub(super) fn discard(&self, revoked: Revoked) -> Result<()> {
        let Some(mut session) = self.saved()? else {
            return Ok(());
        };
        if revoked.soft {
            session.tokens.access_token.clear();
            return self.save(session);
        }
        fs::remove_file(self.session_file()).context("cannot remove the old Matrix session")?;
        // The device is gone, and its keys are of no more use. If they stay, they do no harm.
        let _ = fs::remove_dir_all(self.store(&session.meta));
        Ok(())
    }

    pub(super) fn saved(&self) -> Result<Option<MatrixSession>> {
        let file = self.session_file();
        let saved: Saved = match fs::read(&file) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            Err(error) => bail!("cannot read {}: {error}", file.display()),
            Ok(json) => serde_json::from_slice(&json).map_err(|_| {
                anyhow!("{} is damaged. Delete it to sign in afresh", file.display())
            })?,
        };
        let is_current = saved.homeserver == self.homeserver && self.is_user(&saved.session.meta);
        Ok(is_current.then_some(saved.session))
    }

    pub(super) fn save(&self, session: MatrixSession) -> Result<()> {
        let saved = Saved {
            homeserver: self.homeserver.clone(),
            session,
        };
        write_private(&self.session_file(), &serde_json::to_string(&saved)?)
    }

    fn session_file(&self) -> PathBuf {
        self.folder.join("session.json")
    }

    pub(super) fn store(&self, meta: &SessionMeta) -> PathBuf {
        self.folder
            .join(Self::store_name(meta, meta.device_id.as_str()))
    }

    pub(super) fn store_name(meta: &SessionMeta, device: &str) -> String {
        let name = format!("{}-{device}", meta.user_id.localpart());
        name.replace(|c: char| !c.is_ascii_alphanumeric(), "-")
    }
}

/// Writes a file that only its owner can read, wholly or not at all.
pub fn write_private(path: &Path, text: &str) -> Result<()> {
    let temporary = path.with_extension("new");
    let mut options = fs::OpenOptions::new();
    options.write(true).create(true).truncate(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let write = || {
        let mut file = options.open(&temporary)?;
        file.write_all(text.as_bytes())?;
        file.sync_all()?;
        fs::rename(&temporary, path)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
