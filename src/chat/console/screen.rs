//! Where the console's messages go: files on the disk, and a list for the next response.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result};

use super::buttons::{Buttons, MEMO_PREFIX};
use super::line::{UserLine, bad_argument, venue};
use super::output::{ShownButton, ShownMessage};
use super::{PLATFORM, logged};
use crate::protocol::{Memo, Mention, Person, Refusal, Text, Venue, text};
use crate::runtime::{
    Delivery, Destination, Failure, Hub, Picture, Receipt, RenderedMessage, Sender, locked,
};

pub struct Screen {
    hub: Hub,
    folder: PathBuf,
    state: Mutex<State>,
}

struct State {
    shown: Vec<ShownMessage>,
    buttons: Buttons,
    last_file: u64,
}

impl Screen {
    pub async fn open(data: &Path, hub: &Hub) -> Result<Self> {
        let folder = data.join("files");
        let files = std::fs::create_dir_all(&folder).and_then(|()| folder.read_dir());
        let files = files.with_context(|| format!("cannot use {}", folder.display()))?;
        let number =
            |name: std::ffi::OsString| name.to_str()?.split(['.', '-']).next()?.parse().ok();
        let last_file = files
            .filter_map(|file| number(file.ok()?.file_name()))
            .max()
            .unwrap_or(0);
        let buttons = Buttons::restore(hub.recall_all(PLATFORM, MEMO_PREFIX.into()).await?);
        Ok(Self {
            hub: hub.clone(),
            folder,
            state: Mutex::new(State {
                shown: Vec::new(),
                buttons,
                last_file,
            }),
        })
    }

    /// Shows an answer to the speaker alone.
    pub async fn answer(&self, user_line: &UserLine, rendered: RenderedMessage) {
        let reader = (!user_line.is_nobody()).then_some(&user_line.sender);
        let memos = self.show(&user_line.venue.address.channel, reader, rendered);
        if !memos.is_empty() {
            logged(self.hub.remember(PLATFORM, memos).await);
        }
    }

    pub fn take(&self) -> Vec<ShownMessage> {
        std::mem::take(&mut locked(&self.state).shown)
    }

    /// The id of the button that `name` is the label or the id of, and where it is pressed.
    pub fn find_button(
        &self,
        name: &str,
        person: &Person,
        here: &Venue,
    ) -> Result<(String, Venue), Refusal> {
        let state = locked(&self.state);
        match state.buttons.find(name, &person.id, &here.address.channel) {
            Some(button) => Ok((button.id.clone(), venue(&button.channel))),
            None if name.contains(':') || self.hub.commands().any(|spec| spec.name == name) => {
                Ok((name.to_owned(), here.clone()))
            }
            None => Err(bad_argument(text!(
                "You have not been shown a button called `{}`.",
                Text::quoted(name)
            ))),
        }
    }

    fn show(
        &self,
        channel: &str,
        reader: Option<&Person>,
        RenderedMessage { message, picture }: RenderedMessage,
    ) -> Vec<Memo> {
        let mut state = locked(&self.state);
        let board = picture.as_ref().and_then(|picture| {
            let suffix = picture.media_type().replace("image/", ".");
            self.save(&mut state, &suffix, picture.bytes.as_deref()?)
        });
        let document = (message.document.as_ref()).and_then(|document| {
            let suffix = format!("-{}", document.name);
            self.save(&mut state, &suffix, document.content.as_bytes())
        });
        let mut text = message.text;
        let unsaved = picture.as_ref().filter(|_| board.is_none());
        text.push(unsaved.map(Picture::fallback_text));

        let choices = message.menu.into_iter().flat_map(|menu| menu.choices);
        let buttons = choices.chain(message.buttons);
        let buttons: Vec<_> = buttons.filter(|button| !button.asks).collect();
        let (reader_id, now) = (reader.map(|reader| reader.id.as_str()), self.hub.now());
        let memos = buttons
            .iter()
            .map(|button| state.buttons.record(button, channel, reader_id, now))
            .collect();
        let to = reader
            .map(|reader| reader.name.as_str())
            .or(channel.strip_prefix("dm/"));
        state.shown.push(ShownMessage {
            channel: channel.to_owned(),
            to: to.map(str::to_owned),
            text: text.plain(),
            pings: text.pings().filter_map(pinged_name).collect(),
            files: board.into_iter().chain(document).collect(),
            alt: picture.as_ref().map(|picture| picture.alt.clone()),
            buttons: buttons
                .into_iter()
                .map(|button| ShownButton {
                    label: button.label,
                    id: button.id,
                })
                .collect(),
            picture,
        });
        memos
    }

    fn save(&self, state: &mut State, suffix: &str, bytes: &[u8]) -> Option<String> {
        state.last_file += 1;
        let path = self.folder.join(format!("{}{suffix}", state.last_file));
        let saved = std::fs::write(&path, bytes)
            .with_context(|| format!("cannot write {}", path.display()));
        logged(saved).map(|()| path.display().to_string())
    }
}

/// The name to show for a ping: the display name, unless it differs from the console's id.
fn pinged_name(ping: &Mention) -> Option<String> {
    let id = ping.on(PLATFORM)?;
    let is_same = ping.name.to_lowercase() == id;
    Some(if is_same { &ping.name } else { id }.to_owned())
}

impl Sender for Screen {
    async fn send(&self, delivery: Delivery) -> Result<Receipt, Failure> {
        let channel = match delivery.to {
            Destination::Place(address) | Destination::NewThread { address, .. } => address.channel,
            Destination::Person(id) => format!("dm/{id}"),
        };
        Ok(Receipt {
            memos: self.show(&channel, None, delivery.rendered),
            ..Receipt::default()
        })
    }
}
