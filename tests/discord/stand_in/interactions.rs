//! The life of an interaction: one first response in time, then edits and follow-ups.

use std::time::{Duration, Instant};

use axum::http::StatusCode;
use axum::response::IntoResponse;
use serde_json::Value;

use super::http::{Answer, Body, Refusal, ok};
use super::limits::{self, require};
use super::message::EPHEMERAL;
use super::world::{World, list};
use super::{Message, schema};

const DEADLINE: Duration = Duration::from_secs(3);
const MOST_FOLLOW_UPS: usize = 5;
const THINKING: &str = "Rookery is thinking…";

#[derive(Default)]
pub struct Interaction {
    pub id: u64,
    pub token: String,
    pub user: u64,
    pub channel: u64,
    /// As the gateway sends it.
    pub event: Value,
    /// When it first went down a socket.
    pub sent: Option<Instant>,
    /// The message that was pressed.
    pub pressed: Option<Message>,
    /// The type of the first response.
    pub response: Option<u64>,
    /// The first response was taken, but the bot was told otherwise.
    pub seemed_lost: bool,
    /// What `@original` stands for.
    pub original: Option<u64>,
    /// The bot has said that it will get back to the user, and has not yet.
    pub deferred: bool,
    /// The messages that it led to, as they were then.
    pub answers: Vec<Message>,
    pub suggestions: Vec<Value>,
    pub modal: Option<Value>,
    pub follow_ups: usize,
    /// Its 15 minutes are over.
    pub expired: bool,
}

impl World {
    pub(super) fn interaction(&self, id: u64) -> &Interaction {
        self.interactions
            .iter()
            .find(|interaction| interaction.id == id)
            .unwrap()
    }

    pub(super) fn forgive_a_second_response(&mut self, id: u64) {
        (self
            .interactions
            .iter_mut()
            .filter(|interaction| interaction.id == id))
        .for_each(|interaction| interaction.seemed_lost = true);
    }

    /// Lets 15 minutes pass for every interaction so far.
    pub fn expire_tokens(&mut self) {
        (self.interactions.iter_mut()).for_each(|interaction| interaction.expired = true);
    }

    fn by_token(&self, token: &str) -> Result<usize, String> {
        let at = self
            .interactions
            .iter()
            .position(|interaction| interaction.token == token);
        at.ok_or_else(|| "no interaction has this token".into())
    }

    fn responded(&self, token: &str) -> Result<usize, Refusal> {
        let at = self.by_token(token)?;
        require!(
            self.interactions[at].response.is_some(),
            "the first response comes first"
        );
        require!(
            self.interactions[at].modal.is_none(),
            "nothing follows a modal"
        );
        if self.interactions[at].expired {
            return Err(Refusal::Error(401, 50027));
        }
        Ok(at)
    }

    pub(super) fn respond(&mut self, id: u64, token: &str, body: &Body) -> Answer {
        let at = self.by_token(token)?;
        let interaction = &self.interactions[at];
        require!(interaction.id == id, "the token is another interaction's");
        if interaction.seemed_lost {
            return Err(Refusal::Error(400, 40060));
        }
        require!(
            interaction.response.is_none(),
            "an interaction is acknowledged only once"
        );
        require!(
            interaction
                .sent
                .is_some_and(|sent| sent.elapsed() <= DEADLINE),
            "the first response is due within 3 s"
        );

        let (asked, response) = (
            interaction.event["type"].as_u64().unwrap(),
            body.json["type"].as_u64().unwrap_or(0),
        );
        let name = match (asked, response) {
            (2 | 3, 9) => "ModalInteractionCallbackRequest",
            (2 | 3 | 5, 4 | 5) => "CreateMessageInteractionCallbackRequest",
            (3 | 5, 6 | 7) => "UpdateMessageInteractionCallbackRequest",
            (4, 8) => "ApplicationCommandAutocompleteCallbackRequest",
            _ => {
                return Err(
                    format!("response {response} does not suit interaction {asked}").into(),
                );
            }
        };
        schema::check(name, &body.json)?;

        let data = Body {
            json: body.json["data"].clone(),
            files: body.files.clone(),
        };
        let (original, deferred) = match (response, interaction.pressed.clone()) {
            (4, _) => (Some(self.answer(at, &data)?), false),
            (5, _) => {
                let thinking = Message {
                    content: THINKING.into(),
                    ..self.ephemeral(at, &data)?
                };
                self.messages.push(thinking.clone());
                (Some(thinking.id), true)
            }
            (9, _) => {
                limits::modal(&data.json)?;
                self.interactions[at].modal = Some(data.json);
                (None, false)
            }
            (6, Some(pressed)) => (Some(pressed.id), pressed.viewer.is_some()),
            (7, Some(pressed)) => (Some(self.replace(at, pressed.id, &data)?.id), false),
            _ => {
                let options = list(&interaction.event["data"]["options"]);
                let focused = options
                    .iter()
                    .find(|option| option["focused"] == true)
                    .unwrap();
                limits::choices(&data.json["choices"], &focused["type"])?;
                self.interactions[at].suggestions = list(&data.json["choices"]).to_vec();
                (None, false)
            }
        };
        let interaction = &mut self.interactions[at];
        (
            interaction.response,
            interaction.original,
            interaction.deferred,
        ) = (Some(response), original, deferred);
        Ok(StatusCode::NO_CONTENT.into_response())
    }

    pub(super) fn edit_response(&mut self, token: &str, body: &Body) -> Answer {
        schema::check("IncomingWebhookUpdateRequestPartial", &body.json)?;
        let at = self.responded(token)?;
        let edited = self.replace(at, self.interactions[at].original.unwrap_or(0), body)?;
        self.interactions[at].deferred = false;
        ok(edited.json(self))
    }

    pub(super) fn delete_response(&mut self, token: &str) -> Answer {
        let at = self.responded(token)?;
        self.interactions[at].deferred = false;
        let original = self.own_answer(self.interactions[at].original.unwrap_or(0))?;
        self.messages.remove(original);
        Ok(StatusCode::NO_CONTENT.into_response())
    }

    pub(super) fn follow_up(&mut self, token: &str, body: &Body) -> Answer {
        schema::check("IncomingWebhookRequestPartial", &body.json)?;
        let at = self.responded(token)?;
        let Interaction {
            channel,
            follow_ups,
            response,
            ..
        } = self.interactions[at];
        let is_private_chat = (self.channel(channel)).is_some_and(|it| !it.members.is_empty());
        require!(
            !is_private_chat || follow_ups < MOST_FOLLOW_UPS,
            "a user install has at most 5 follow-ups"
        );
        self.interactions[at].follow_ups += 1;
        if is_private_chat && body.json["flags"].as_u64().unwrap_or(0) & EPHEMERAL == 0 {
            require!(
                response != Some(5) || !self.interactions[at].answers.is_empty(),
                "a follow-up to \"thinking\" takes its place, and stays ephemeral"
            );
            limits::message(body)?;
            let mut post = Message {
                id: self.new_id(),
                channel,
                ..Message::default()
            };
            post.edit(body);
            post.notify(body);
            self.messages.push(post.clone());
            return ok(post.json(self));
        }
        self.answer(at, body)?;
        self.interactions[at].deferred = false;
        ok(self.messages.last().unwrap().json(self))
    }

    /// Discord would allow a public answer. Rookery promises never to give one, apart from its
    /// posts in other people's chats.
    fn ephemeral(&mut self, at: usize, body: &Body) -> Result<Message, Refusal> {
        require!(
            body.json["flags"].as_u64().unwrap_or(0) & EPHEMERAL != 0,
            "an answer must be ephemeral"
        );
        let Interaction { user, channel, .. } = self.interactions[at];
        Ok(Message {
            id: self.new_id(),
            channel,
            viewer: Some(user),
            ..Message::default()
        })
    }

    fn answer(&mut self, at: usize, body: &Body) -> Result<u64, Refusal> {
        limits::message(body)?;
        let mut message = self.ephemeral(at, body)?;
        message.edit(body);
        self.interactions[at].answers.push(message.clone());
        self.messages.push(message.clone());
        Ok(message.id)
    }

    fn replace(&mut self, at: usize, message: u64, body: &Body) -> Result<Message, Refusal> {
        limits::message(body)?;
        let index = self.own_answer(message)?;
        self.messages[index].edit(body);
        self.interactions[at]
            .answers
            .push(self.messages[index].clone());
        Ok(self.messages[index].clone())
    }

    /// Where the message is that the bot means to change.
    fn own_answer(&self, id: u64) -> Result<usize, Refusal> {
        let index = self.messages.iter().position(|message| message.id == id);
        let index = index.ok_or(Refusal::Error(404, 10008))?;
        require!(
            self.messages[index].viewer.is_some(),
            "an answer must leave a post as it is"
        );
        Ok(index)
    }
}
