//! Files to and from the homeserver, encrypted where their room is.

use std::io::Read;
use std::time::Duration;

use anyhow::{Context, Result};
use matrix_sdk::reqwest::Url;
use matrix_sdk::ruma::events::room::MediaSource;
use matrix_sdk::{Client, Error, Room};
use matrix_sdk_base::crypto::AttachmentDecryptor;
use serde_json::{Value, json};

use super::errors;
use super::event::Attachment;
use crate::protocol::{Code, File, Refusal, text};
use crate::runtime::Failure;

/// Short, since the room's other commands wait for a download.
const DOWNLOAD_TIMEOUT: Duration = Duration::from_secs(20);

/// The fields of an event that carries these bytes, or `None` if the homeserver refuses them.
pub async fn upload(
    room: &Room,
    name: &str,
    media_type: &str,
    bytes: &[u8],
) -> Result<Option<Value>, Failure> {
    let encryption = room.latest_encryption_state().await;
    let (client, mut reader) = (room.client(), bytes);
    let uploaded = if encryption.map_err(errors::failure)?.is_encrypted() {
        let file = client.upload_encrypted_file(&mut reader).await;
        file.map(|file| json!({"file": file}))
    } else {
        let media_type = media_type.parse().unwrap_or(mime::TEXT_PLAIN);
        let upload = client.media().upload(&media_type, bytes.to_vec(), None);
        upload.await.map(|it| json!({"url": it.content_uri}))
    };
    let mut content = match uploaded {
        Ok(content) => content,
        // A media store that is full or broken answers 500 while messages still get through.
        Err(error)
            if matches!(error, Error::Media(_))
                || errors::is_permanent(&error)
                || matches!(errors::status(&error), Some(500 | 507)) =>
        {
            let cause = errors::cause(&error);
            tracing::warn!(
                "the homeserver refused {name}, so it goes as text. Check its limits on uploads: \
                 {cause}"
            );
            return Ok(None);
        }
        Err(error) => return Err(errors::failure(error)),
    };
    content["filename"] = json!(name);
    content["info"] = json!({"mimetype": media_type, "size": bytes.len()});
    content["msgtype"] = json!("m.file");
    if let Some((width, height)) = picture_size(bytes) {
        content["msgtype"] = json!("m.image");
        content["info"]["w"] = json!(width);
        content["info"]["h"] = json!(height);
    }
    Ok(Some(content))
}

fn picture_size(bytes: &[u8]) -> Option<(u32, u32)> {
    if let Ok(gif) = gif::Decoder::new(bytes) {
        return Some((gif.width().into(), gif.height().into()));
    }
    let mut png = png::Decoder::new(std::io::Cursor::new(bytes));
    Some(png.read_header_info().ok()?.size())
}

pub async fn fetch(client: &Client, attachment: Attachment) -> Result<File, Refusal> {
    let Attachment { name, size, source } = attachment;
    if size.is_some_and(|size| size > File::LARGEST as u64) {
        return Err(File::too_large());
    }
    match download(client, source).await {
        Ok(Some(bytes)) => Ok(File { name, bytes }),
        Ok(None) => Err(File::too_large()),
        Err(error) => {
            tracing::info!("cannot fetch an attached file: {error:#}");
            let advice = text!("I couldn't fetch that file from the homeserver. Send it again.");
            Err(Refusal::new(Code::BadArgument, advice))
        }
    }
}

/// `None` if it is too large. The SDK would read all of it before we could tell.
async fn download(client: &Client, source: MediaSource) -> Result<Option<Vec<u8>>> {
    let (server, id) = match &source {
        MediaSource::Plain(uri) => uri.parts()?,
        MediaSource::Encrypted(file) => file.url.parts()?,
    };
    let token = client.access_token().context("we are not signed in")?;
    let get = |api: &[&str]| {
        let url = endpoint(client, &[api, &["download", server.as_str(), id]].concat());
        let request = client.http_client().get(url).bearer_auth(&token);
        request.timeout(DOWNLOAD_TIMEOUT).send()
    };
    let mut response = get(&["client", "v1", "media"]).await?;
    if matches!(response.status().as_u16(), 400 | 404 | 405) {
        // The endpoint before Matrix 1.11.
        response = get(&["media", "v3"]).await?;
    }
    let (mut response, mut bytes) = (response.error_for_status()?, Vec::new());
    while let Some(chunk) = response.chunk().await? {
        bytes.extend_from_slice(&chunk);
        if bytes.len() > File::LARGEST {
            return Ok(None);
        }
    }
    let MediaSource::Encrypted(file) = source else {
        return Ok(Some(bytes));
    };
    let (mut encrypted, mut decrypted) = (bytes.as_slice(), Vec::new());
    AttachmentDecryptor::new(&mut encrypted, (*file).into())?.read_to_end(&mut decrypted)?;
    Ok(Some(decrypted))
}

/// The address of `/_matrix/<path>` on our homeserver.
pub fn endpoint(client: &Client, path: &[&str]) -> Url {
    let mut url = client.homeserver();
    if let Ok(mut segments) = url.path_segments_mut() {
        segments.pop_if_empty().push("_matrix").extend(path);
    }
    url
}
