//! Whether an event is meant for us, and what it asks for.

use anyhow::Result;
use matrix_sdk::Room;
use matrix_sdk::ruma::OwnedEventId;

use super::RoomReader;
use crate::chat::matrix::event::{Content, Event, Names, without_prefix};
use crate::chat::matrix::memos::{Correctable, MessageMeta};
use crate::chat::matrix::{direct, trust};
use crate::chess::notation::{Letters, is_plain_move};
use crate::config::AcceptCommands;
use crate::protocol::{Code, GameId, Input, Refusal, text};

/// What an event asks for, before its sender and venue are looked up.
pub struct PendingRequest {
    pub input: Result<Input, Refusal>,
    pub about: Option<GameId>,
    pub thread: Option<OwnedEventId>,
    /// The message that an answer replies to.
    pub reply_to: OwnedEventId,
}

/// How a line speaks of us.
enum Addressed<'a> {
    Command(&'a str),
    Mention,
    No,
}

impl RoomReader {
    pub(super) async fn pending(
        &self,
        room: &Room,
        event: &Event,
    ) -> Result<Option<PendingRequest>> {
        match &event.content {
            Content::Line(line) => self.read_line(room, event, line).await,
            Content::Edit { of, line } => self.read_edit(room, event, of, line).await,
            Content::Reaction { on, yes } => self.read_reaction(room, event, on, *yes).await,
            _ => Ok(None),
        }
    }

    async fn read_line(
        &self,
        room: &Room,
        event: &Event,
        line: &str,
    ) -> Result<Option<PendingRequest>> {
        let replied = self.message_meta(event.reply_to.as_ref()).await?;
        let (in_game_thread, root) = match &event.thread {
            Some(root) if self.bot.memos.is_game_thread(root).await? => (true, None),
            root => (false, self.message_meta(root.as_ref()).await?),
        };
        // A thread started on one of our messages counts as a reply to that message.
        let replies_to_other =
            event.reply_to.is_some() && event.reply_to != event.thread && replied.is_none();
        let ours = replied.or(root);
        let is_near_game = (ours.is_some() || in_game_thread) && !replies_to_other;
        let input = match self.addressed(room, event, line).await? {
            Addressed::Command(command) => Some(self.trusted_command(room, event, command).await?),
            Addressed::Mention => Some(Err(how_to_get_help())),
            Addressed::No if is_near_game => self.trusted_talk(room, event, line).await?,
            Addressed::No => None,
        };
        Ok(input.map(|input| PendingRequest {
            input,
            about: ours.and_then(|meta| meta.game),
            thread: event.thread.clone(),
            reply_to: event.id.clone(),
        }))
    }

    async fn read_edit(
        &self,
        room: &Room,
        event: &Event,
        of: &OwnedEventId,
        line: &str,
    ) -> Result<Option<PendingRequest>> {
        let found = self.bot.memos.correctable(&self.id, &event.sender, of);
        let Some(Correctable { refused, thread }) = found.await? else {
            return Ok(None);
        };
        let input = match self.addressed(room, event, line).await? {
            Addressed::Command(command) => Some(self.trusted_command(room, event, command).await?),
            Addressed::Mention | Addressed::No => self.trusted_talk(room, event, line).await?,
        };
        Ok(input.map(|input| PendingRequest {
            about: Some(refused.game),
            input: input.map(|input| Input::Correction {
                of: refused,
                input: Box::new(input),
            }),
            thread,
            // An edit cannot be replied to.
            reply_to: of.clone(),
        }))
    }

    async fn read_reaction(
        &self,
        room: &Room,
        event: &Event,
        on: &OwnedEventId,
        yes: bool,
    ) -> Result<Option<PendingRequest>> {
        let may_press =
            |meta: &MessageMeta| (meta.asked.as_ref()).is_none_or(|asked| *asked == event.sender);
        let Some(meta) = self.bot.memos.message_meta(on).await?.filter(may_press) else {
            return Ok(None);
        };
        let Some(button) = (if yes { meta.yes } else { meta.no }) else {
            return Ok(None);
        };
        let refusal = trust::refusal(&self.bot, room, event).await?;
        Ok(Some(PendingRequest {
            input: refusal.map_or(Ok(Input::Press(button)), Err),
            about: meta.game,
            thread: meta.thread,
            reply_to: on.clone(),
        }))
    }

    async fn message_meta(&self, event: Option<&OwnedEventId>) -> Result<Option<MessageMeta>> {
        match event {
            Some(event) => self.bot.memos.message_meta(event).await,
            None => Ok(None),
        }
    }

    async fn addressed<'a>(
        &self,
        room: &Room,
        event: &Event,
        line: &'a str,
    ) -> Result<Addressed<'a>> {
        let prefix = self.bot.config.prefix();
        if let Some(command) = without_prefix(line, prefix) {
            return Ok(Addressed::Command(command));
        }
        let us = room.get_member_no_sync(&self.bot.id).await?;
        let us = us.filter(|us| !us.name_ambiguous());
        let names = Names {
            id: &self.bot.id,
            shown: us.as_ref().map(|us| us.name()).filter(|it| !it.is_empty()),
        };
        Ok(match names.command(line, |rest| self.is_command(rest)) {
            Some(rest) => Addressed::Command(without_prefix(rest, prefix).unwrap_or(rest)),
            None if direct::is_with(&self.bot, room, &event.sender).await? => {
                Addressed::Command(line)
            }
            None if names.are_in(line) || event.mentions.contains(&self.bot.id) => {
                Addressed::Mention
            }
            None => Addressed::No,
        })
    }

    /// An empty line counts, since it asks for help.
    fn is_command(&self, line: &str) -> bool {
        line.split_whitespace().next().is_none_or(|word| {
            could_be_move(line)
                || (self.bot.hub.commands())
                    .any(|it| it.name.eq_ignore_ascii_case(word) || it.has_alias(line.trim()))
        })
    }

    async fn trusted_command(
        &self,
        room: &Room,
        event: &Event,
        command: &str,
    ) -> Result<Result<Input, Refusal>> {
        match trust::refusal(&self.bot, room, event).await? {
            Some(refusal) => Ok(Err(refusal)),
            None => self.command(room, event, command).await,
        }
    }

    async fn trusted_talk(
        &self,
        room: &Room,
        event: &Event,
        line: &str,
    ) -> Result<Option<Result<Input, Refusal>>> {
        // Talk that is not a move needs no answer, even if we do not trust it.
        if self.bot.config.accept_commands != AcceptCommands::All && !could_be_move(line) {
            return Ok(None);
        }
        let refusal = trust::refusal(&self.bot, room, event).await?;
        Ok(Some(
            refusal.map_or_else(|| Ok(Input::Talk(line.to_owned())), Err),
        ))
    }
}

fn could_be_move(line: &str) -> bool {
    (Letters::ALL.into_iter()).any(|letters| is_plain_move(line, letters))
}

/// The answer to a mention that is no command.
fn how_to_get_help() -> Refusal {
    let advice = text!("I look after games of chess. `/help` shows how to start one.");
    Refusal::new(Code::UnknownCommand, advice)
}
