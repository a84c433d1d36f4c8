//! From an event to a request, if it is meant for us, and from the reply to an answer.

use anyhow::Result;
use matrix_sdk::room::RoomMember;
use matrix_sdk::ruma::events::MessageLikeEventType;
use matrix_sdk::ruma::{OwnedEventId, UserId, int};
use matrix_sdk::{Room, RoomMemberships};

use super::{Arrival, RoomReader};
use crate::chat::matrix::errors::{self, BACKOFF};
use crate::chat::matrix::event::{Attachment, Content, Event, without_prefix};
use crate::chat::matrix::memos::MessageMeta;
use crate::chat::matrix::queues::{Asker, Outgoing};
use crate::chat::matrix::{answers, direct, files};
use crate::protocol::{
    Address, Code, Directory, GameId, Input, Kind, MissingPermission, Person, Platform, Refusal,
    Request, Venue, text,
};
use crate::runtime::Reply;

/// In a room of up to this many, any member may be suggested for a mistyped name.
const SMALL_ROOM: usize = 50;
/// How often a failing command is tried while the database works.
const SUBMIT_TRIES: u32 = 3;

/// What an event asks for, before its sender and venue are looked up.
struct PendingRequest {
    input: Result<Input, Refusal>,
    about: Option<GameId>,
    thread: Option<OwnedEventId>,
    /// The message that an answer replies to.
    reply_to: OwnedEventId,
}

impl RoomReader {
    pub(super) async fn handle_event(
        &mut self,
        room: &Room,
        event: Event,
        arrival: Arrival,
    ) -> Result<()> {
        let pending = match &event.content {
            Content::BotMessage(meta) if event.sender == self.bot.id => {
                let memo = meta.memo(&event.id, arrival.received);
                return self.bot.memos.write(vec![memo]).await;
            }
            _ if event.sender == self.bot.id => None,
            Content::Line(line) => self.read_line(room, &event, line).await?,
            Content::Reaction { on, yes } => self.read_reaction(&event.sender, on, *yes).await?,
            _ => None,
        };
        let Some(pending) = pending else {
            return Ok(());
        };
        self.bot.backlog_order.wait(&self.id, event.sent).await;
        let sender = self.person(room, &event.sender).await?;
        let levels = room.power_levels_or_default().await;
        let mut venue = self.venue(room, &event.sender).await?;
        venue.address.thread = pending.thread.as_ref().map(ToString::to_string);
        if !levels.user_can_send_message(&self.bot.id, MessageLikeEventType::RoomMessage) {
            venue.missing_permissions.push(MissingPermission {
                advice: None,
                permission: "Send messages",
                fallback: None,
            });
        }
        let pressed = matches!(pending.input, Ok(Input::Press(_)));
        let name = pressed.then(|| sender.name.clone());

        let mut memos = vec![self.mark_done(&event.id)];
        memos.extend(self.drop_earlier(&event));
        let reply = match pending.input {
            Ok(input) => {
                let request = Request {
                    platform: Platform::Matrix,
                    event: Some(event.id.to_string()),
                    received: arrival.received,
                    backlog: arrival.backlog,
                    sender,
                    admin: levels.for_user(&event.sender) >= int!(50),
                    venue,
                    about: pending.about,
                    input,
                    memos,
                };
                self.submit(request).await?
            }
            Err(refusal) => {
                self.bot.memos.write(memos).await?;
                self.bot.hub.refuse(refusal).await
            }
        };
        for (index, mut rendered) in reply.answers.into_iter().enumerate() {
            // A reaction cannot be replied to, so the answer has to say whom it is for.
            if let Some(name) = name.as_ref().filter(|_| !rendered.message.secret) {
                rendered.message.text = text!("{}: {}", name, rendered.message.text);
            }
            let asker = Asker {
                user: event.sender.clone(),
                event: pending.reply_to.clone(),
                thread: pending.thread.clone(),
            };
            // A homeserver drops a second message with the same key.
            let key = format!("{}{}", event.id, "+".repeat(index));
            let answer = Outgoing::message(rendered, Some(asker), key);
            answers::queue(&self.bot, &self.id, answer);
        }
        Ok(())
    }

    /// Fails, and so leaves the event to be read again, while the database cannot be written to.
    async fn submit(&self, mut request: Request) -> Result<Reply> {
        let (mut backoff, mut tries) = (BACKOFF, 1);
        let mut reply = self.bot.hub.submit(request.clone()).await;
        request.backlog = true;
        while reply.error == Some(Code::Internal) && tries < SUBMIT_TRIES {
            backoff.wait().await;
            // This empty write fails if the database is down, so that such a try is not counted.
            self.bot.memos.write(Vec::new()).await?;
            reply = self.bot.hub.submit(request.clone()).await;
            tries += 1;
        }
        // These errors may have stored no cursor. Store it, since the sender is told to try again.
        if matches!(reply.error, Some(Code::Internal | Code::Limit)) {
            self.bot.memos.write(request.memos).await?;
        }
        Ok(reply)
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
        let command = match without_prefix(line, self.bot.config.prefix()) {
            None if direct::is_with(&self.bot, room, &event.sender).await? => Some(line),
            command => command,
        };
        let input = match command {
            Some(command) => self.command(room, event, command).await?,
            None if (ours.is_some() || in_game_thread) && !replies_to_other => {
                Ok(Input::Talk(line.to_owned()))
            }
            None => return Ok(None),
        };
        Ok(Some(PendingRequest {
            input,
            about: ours.and_then(|meta| meta.game),
            thread: event.thread.clone(),
            reply_to: event.id.clone(),
        }))
    }

    async fn read_reaction(
        &self,
        by: &UserId,
        on: &OwnedEventId,
        yes: bool,
    ) -> Result<Option<PendingRequest>> {
        let meta = self.bot.memos.message_meta(on).await?;
        let may_press = |meta: &MessageMeta| meta.asked.as_ref().is_none_or(|asked| asked == by);
        Ok(meta.filter(may_press).and_then(|meta| {
            Some(PendingRequest {
                input: Ok(Input::Press(if yes { meta.yes } else { meta.no }?)),
                about: meta.game,
                thread: meta.thread,
                reply_to: on.clone(),
            })
        }))
    }

    async fn message_meta(&self, event: Option<&OwnedEventId>) -> Result<Option<MessageMeta>> {
        match event {
            Some(event) => self.bot.memos.message_meta(event).await,
            None => Ok(None),
        }
    }

    async fn command(
        &self,
        room: &Room,
        event: &Event,
        text: &str,
    ) -> Result<Result<Input, Refusal>> {
        let attachment = match (&event.attachment, &event.reply_to) {
            (None, Some(parent)) if self.takes_file(text) => attachment_of(room, parent).await?,
            (own, _) => own.clone(),
        };
        let file = match attachment {
            Some(attachment) => match files::fetch(&self.bot.client, attachment).await {
                Ok(file) => Some(file),
                Err(refusal) => return Ok(Err(refusal)),
            },
            None => None,
        };
        Ok(Ok(Input::Line {
            text: text.to_owned(),
            people: Directory::Among(self.people_in(room, text).await?),
            file,
        }))
    }

    fn takes_file(&self, command: &str) -> bool {
        let name = command.split_whitespace().next().unwrap_or_default();
        self.bot.hub.commands().any(|spec| {
            spec.name.eq_ignore_ascii_case(name)
                && spec.all_options().any(|option| option.kind == Kind::File)
        })
    }

    /// The members whom `command` could name.
    async fn people_in(&self, room: &Room, command: &str) -> Result<Vec<Person>> {
        let Some((_, arguments)) = command.split_once(char::is_whitespace) else {
            return Ok(Vec::new());
        };
        let members = room.members(RoomMemberships::ACTIVE).await?;
        let lower = arguments.to_lowercase();
        let named = |member: &&RoomMember| {
            members.len() <= SMALL_ROOM
                || arguments.contains(member.user_id().as_str())
                || lower.contains(&member.name().to_lowercase())
        };
        let describe = |member: &RoomMember| Person {
            id: member.user_id().to_string(),
            name: member.name().to_owned(),
            username: None,
            bot: member.user_id() == self.bot.id,
        };
        let mut people: Vec<_> = members.iter().filter(named).map(describe).collect();
        // With only one other member, a full id may name a non-member, as `block` needs.
        if direct::others(&self.bot, room).await?.len() < 2 {
            let ids = arguments
                .split_whitespace()
                .filter(|word| UserId::parse(word).is_ok());
            people.extend(ids.map(|id| Person {
                id: id.into(),
                name: id.into(),
                username: None,
                bot: false,
            }));
        }
        Ok(people)
    }

    async fn person(&self, room: &Room, user: &UserId) -> Result<Person> {
        let member = room.get_member(user).await?;
        let name = member.as_ref().map_or(user.localpart(), |it| it.name());
        Ok(Person {
            id: user.to_string(),
            name: name.to_owned(),
            username: None,
            bot: false,
        })
    }

    async fn venue(&self, room: &Room, sender: &UserId) -> Result<Venue> {
        let direct = direct::is_with(&self.bot, room, sender).await?;
        Ok(Venue {
            address: Address {
                community: (!direct).then(|| self.id.to_string()),
                channel: self.id.to_string(),
                thread: None,
            },
            open: !direct,
            small: direct::others(&self.bot, room).await?.len() <= 2,
            ..Venue::default()
        })
    }
}

async fn attachment_of(room: &Room, event: &OwnedEventId) -> Result<Option<Attachment>> {
    let parent = match room.event(event, None).await {
        Err(error) if errors::is_permanent(&error) => return Ok(None),
        parent => Event::parse(parent?.raw().json().get()),
    };
    Ok(parent.and_then(|parent| parent.attachment))
}
