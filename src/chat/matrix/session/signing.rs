//! Cross-signing our device, without which some clients withhold their keys from it.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use matrix_sdk::encryption::CrossSigningResetAuthType;
use matrix_sdk::ruma::api::client::keys::get_keys;
use matrix_sdk::ruma::api::client::uiaa::{AuthData, Password};
use matrix_sdk::ruma::{DeviceId, UserId};
use matrix_sdk::{Client, SessionMeta};
use serde_json::Value;

use super::stored::write_private;
use crate::config;

/// Refuses a device whose keys some other program holds: we could read nothing sent to it.
pub async fn check_device_is_ours(client: &Client, meta: &SessionMeta) -> Result<()> {
    let SessionMeta { user_id, device_id } = meta;
    let mut request = get_keys::v3::Request::new();
    request.device_keys = [(user_id.clone(), vec![device_id.clone()])].into();
    let response = client.send(request).await;
    let devices = response.map_err(matrix_sdk::Error::from)?.device_keys;
    let Some(published) = devices.get(user_id).and_then(|own| own.get(device_id)) else {
        return Ok(());
    };
    let keys: Value = published.get_field("keys")?.unwrap_or_default();
    let ours = client.encryption().ed25519_key().await;
    ensure!(
        keys[format!("ed25519:{device_id}")].as_str() == ours.as_deref(),
        missing_keys_message(device_id)
    );
    Ok(())
}

pub fn missing_keys_message(device: &DeviceId) -> String {
    format!(
        "the keys of the Matrix device {device} are not in the data folder: another client has \
         used this session, or they were deleted. Give a `token` from a fresh login; with a \
         password, delete matrix/session.json in the data folder"
    )
}

/// Signs our device, or logs what to do if it cannot. Unencrypted rooms work either way.
pub async fn ensure(client: &Client, config: &config::Matrix, folder: &Path) {
    match sign(client, config, folder).await {
        Ok(()) => tracing::info!("our Matrix device is cross-signed"),
        Err(error) => tracing::warn!(
            "our Matrix device is not cross-signed, so some clients will not let it read \
             encrypted rooms: {error:#}"
        ),
    }
}

async fn sign(client: &Client, config: &config::Matrix, folder: &Path) -> Result<()> {
    let user = client.user_id().context("we are not signed in")?;
    let identity = client.encryption().request_user_identity(user).await?;
    if is_signed(client, user).await? {
        return Ok(());
    }
    let key_file = folder.join("recovery-key");
    if identity.is_some() {
        match recover(client, config, &key_file).await {
            Ok(()) if is_signed(client, user).await? => return Ok(()),
            Err(error) if !config.reset_identity => return Err(error),
            _ => {}
        }
    }
    if identity.is_none() || config.reset_identity {
        create_identity(client, user, config, &key_file).await?;
    }
    ensure!(
        is_signed(client, user).await?,
        "the account's identity did not sign it. Set `reset_identity = true` in [matrix] to \
         replace the identity"
    );
    Ok(())
}

/// Asks the homeserver, since what counts is what other people's clients are told.
async fn is_signed(client: &Client, user: &UserId) -> Result<bool> {
    client.encryption().request_user_identity(user).await?;
    let device = client.encryption().get_own_device().await?;
    Ok(device.is_some_and(|device| device.is_cross_signed_by_owner()))
}

async fn recover(client: &Client, config: &config::Matrix, key_file: &Path) -> Result<()> {
    const ADVICE: &str = "Put its recovery key in `recovery_key` in [matrix], or set \
        `reset_identity = true` to replace it";
    let configured = config.recovery_key.as_ref();
    let key = configured.map(|key| key.expose().to_owned());
    let Some(key) = key.or_else(|| std::fs::read_to_string(key_file).ok()) else {
        bail!("the account already has an identity. {ADVICE}");
    };
    if let Err(error) = client.encryption().recovery().recover(key.trim()).await {
        bail!("the recovery key did not unlock the account's identity ({error}). {ADVICE}");
    }
    Ok(())
}

/// Also saves a recovery key, so that the device which follows a revoked one can sign itself.
async fn create_identity(
    client: &Client,
    user: &UserId,
    config: &config::Matrix,
    key_file: &Path,
) -> Result<()> {
    let encryption = client.encryption();
    if let Some(challenge) = encryption.reset_cross_signing().await? {
        let auth = match (challenge.auth_type(), &config.password) {
            (CrossSigningResetAuthType::Uiaa(info), Some(password)) => {
                let mut auth = Password::new(user.to_owned().into(), password.expose().to_owned());
                auth.session = info.session.clone();
                Some(AuthData::Password(auth))
            }
            (CrossSigningResetAuthType::Uiaa(_), None) => {
                bail!("the homeserver wants `password` in [matrix] before it takes a new identity")
            }
            (CrossSigningResetAuthType::OAuth(info), _) => {
                let url = &info.approval_url;
                tracing::warn!("approve the bot's new identity within two minutes at {url}");
                None
            }
        };
        challenge.auth(auth).await?;
    }
    let storage = encryption.secret_storage();
    let store = storage.create_secret_store().await?;
    write_private(key_file, &store.secret_storage_key())?;
    tracing::info!(
        "made a cross-signing identity; its recovery key is in {}",
        key_file.display()
    );
    Ok(())
}
