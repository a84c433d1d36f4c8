//! From an event that is meant for us to a request, and from the reply to an answer.

use anyhow::Result;
use matrix_sdk::room::RoomMember;
use matrix_sdk::ruma::events::MessageLikeEventType;
use matrix_sdk::ruma::{OwnedEventId, UserId, int};
use matrix_sdk::{Room, RoomMemberships};

use super::{Arrival, RoomReader};
use crate::chat::matrix::errors::{self, BACKOFF};
use crate::chat::matrix::event::{Attachment, Content, Event};
use crate::chat::matrix::memos::Correctable;
use crate::chat::matrix::queues::{Asker, Outgoing};
use crate::chat::matrix::{answers, direct, files};
use crate::protocol::{
    Address, Code, Directory, Input, Kind, MissingPermission, Person, Platform, Refusal, Request,
    Venue, text,
};
use crate::runtime::{RenderedMessage, Reply};

/// In a room of up to this many, any member may be suggested for a mistyped name.
const SMALL_ROOM: usize = 50;
/// How often a failing command is tried while the database works.
const SUBMIT_TRIES: u32 = 3;

impl RoomReader {
    pub(super) async fn handle_event(
        &mut self,
        room: &Room,
        event: Event,
        arrival: Arrival,
    ) -> Result<()> {
        let pending = match &event.content {
            _ if event.sender != self.bot.id => self.pending(room, &event).await?,
            Content::BotMessage(meta) => {
                let memo = meta.memo(&event.id, arrival.received);
                return self.bot.memos.write(vec![memo]).await;
            }
            _ => None,
        };
        let Some(pending) = pending else {
            return Ok(());
        };
        self.bot.backlog_order.wait(&self.id, event.sent).await;
        let sender = look_up(room, &event.sender).await?;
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
        let reactor = pressed.then(|| sender.name.clone());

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
                    from_web: None,
                };
                self.submit(request).await?
            }
            Err(refusal) => {
                self.bot.memos.write(memos).await?;
                let (hub, sender) = (&self.bot.hub, event.sender.as_str());
                if !hub.may_answer(Platform::Matrix, sender, arrival.received) {
                    return Ok(());
                }
                hub.refuse(refusal).await
            }
        };
        let asker = Asker {
            user: event.sender.clone(),
            event: pending.reply_to,
            thread: pending.thread.clone(),
        };
        self.queue_answers(reply.answers, &event, &asker, reactor.as_deref());
        if let (Some(refused), Content::Line(_)) = (reply.refused_move, &event.content) {
            let correctable = Correctable {
                refused: *refused,
                thread: pending.thread,
            };
            let memo = correctable.memo(&self.id, &event.sender, &event.id, arrival.received);
            self.bot.memos.write(vec![memo]).await?;
        }
        Ok(())
    }

    /// `reactor` is the sender's name if `event` is a reaction.
    fn queue_answers(
        &self,
        all: Vec<RenderedMessage>,
        event: &Event,
        asker: &Asker,
        reactor: Option<&str>,
    ) {
        for (index, mut rendered) in all.into_iter().enumerate() {
            // A reaction cannot be replied to, so the answer has to say whom it is for.
            if let Some(name) = reactor.filter(|_| !rendered.message.secret) {
                rendered.message.text = text!("{}: {}", name, rendered.message.text);
            }
            // A homeserver drops a second message with the same key.
            let key = format!("{}{}", event.id, "+".repeat(index));
            let answer = Outgoing::message(rendered, Some(asker.clone()), key);
            answers::queue(&self.bot, &self.id, answer);
        }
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

    pub(super) async fn command(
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
        let commands = self.bot.hub.commands();
        let mut all = commands.flat_map(|spec| spec.subcommands.iter().chain([spec]));
        all.any(|spec| {
            let mut typed = command.split_whitespace();
            (spec.name.split(' '))
                .all(|word| typed.next().is_some_and(|it| it.eq_ignore_ascii_case(word)))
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
            bot: member.user_id() == self.bot.id,
            ..person(member.user_id().as_str(), member.name())
        };
        let mut people: Vec<_> = members.iter().filter(named).map(describe).collect();
        // With only one other member, a full id may name a non-member, as `block` needs.
        if direct::others(&self.bot, room).await?.len() < 2 {
            let ids = arguments
                .split_whitespace()
                .filter(|word| UserId::parse(word).is_ok());
            people.extend(ids.map(|id| person(id, id)));
        }
        Ok(people)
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

async fn look_up(room: &Room, user: &UserId) -> Result<Person> {
    let member = room.get_member(user).await?;
    let name = member.as_ref().map_or(user.localpart(), |it| it.name());
    Ok(person(user.as_str(), name))
}

fn person(id: &str, name: &str) -> Person {
    Person {
        id: id.into(),
        ..Person::named(name)
    }
}

async fn attachment_of(room: &Room, event: &OwnedEventId) -> Result<Option<Attachment>> {
    let parent = match room.event(event, None).await {
        Err(error) if errors::is_permanent(&error) => return Ok(None),
        parent => Event::parse(parent?.raw().json().get()),
    };
    Ok(parent.and_then(|parent| parent.attachment))
}
