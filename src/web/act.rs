//! From a press on a page to a request, and from its reply to what the page shows.

use std::sync::Arc;

use askama::Template;
use axum::extract::State;
use axum::{Extension, Json};
use serde::{Deserialize, Serialize};

use super::board::Diagram;
use super::failure::Failure;
use super::guard::Body;
use super::sign_in::Visitor;
use super::site::{Priority, Site};
use crate::games::address;
use crate::protocol::{Button, Code, Input, Message, Person, Request, Span, Style, Text, Venue};
use crate::runtime::sessions::Session;

const LONGEST_KEY: usize = 64;

#[derive(Deserialize)]
pub struct Press {
    /// The id of a button, which is a command line.
    button: String,
    /// The command's main argument, such as a move.
    text: Option<String>,
    /// The page makes one for each press, and sends it again with each retry.
    key: String,
}

#[derive(Serialize)]
pub struct Answer {
    ok: bool,
    /// What we say, with its buttons. Empty if the board says all there is to say.
    html: String,
    /// Whether an update will follow that shows its effect. False if the answer asks a question, or
    /// if this was a retry of a press that had already arrived.
    is_done: bool,
    diagram: Option<Diagram>,
    /// The page of the game that it was about.
    game: Option<String>,
}

#[derive(Template)]
#[template(path = "messages.html")]
struct Messages<'a> {
    messages: &'a [Message],
}

impl Messages<'_> {
    fn is_primary(button: &Button) -> bool {
        matches!(button.style, Style::Primary | Style::Yes)
    }
}

pub async fn act(
    State(site): State<Arc<Site>>,
    Extension(session): Visitor,
    Body(press): Body<Press>,
) -> Result<Json<Answer>, Failure> {
    let session = session.ok_or(Failure::SignedOut)?;
    send(&site, &session, press).await.map(Json)
}

pub async fn send(site: &Arc<Site>, session: &Session, press: Press) -> Result<Answer, Failure> {
    if press.key.len() > LONGEST_KEY {
        return Err(Failure::TooLarge);
    }
    let account = &session.player.accounts[0];
    let input = match (press.button, press.text) {
        (button, Some(text)) => Input::Filled { button, text },
        (button, None) => Input::Press(button),
    };
    let request = Request {
        platform: account.platform,
        event: Some(format!("web/{}/{}", account.id, press.key)),
        received: site.hub.now(),
        backlog: false,
        sender: Person {
            id: account.key.clone(),
            ..Person::named(&account.name)
        },
        admin: false,
        venue: Venue::default(),
        about: None,
        input,
        memos: Vec::new(),
        from_web: Some(account.id),
    };
    let reply = site.hub.submit(request).await;
    if reply.error == Some(Code::Internal) {
        return Err(Failure::Internal);
    }
    let game = match reply.game.filter(|_| reply.error.is_none()) {
        Some(id) => Some(
            site.read(Priority::Players, move |cx, _| address::path(cx, id))
                .await?,
        ),
        None => None,
    };
    let messages = Vec::from_iter(reply.answers.into_iter().map(|it| it.message));
    let mut buttons = messages.iter().flat_map(|message| &message.buttons);
    Ok(Answer {
        ok: reply.error.is_none(),
        html: Messages {
            messages: &messages,
        }
        .render()?
        .trim()
        .into(),
        is_done: reply.error.is_none()
            && !reply.repeated
            && buttons.all(|it| it.style != Style::Yes),
        diagram: messages
            .iter()
            .find_map(|it| it.scene.as_deref())
            .map(Diagram::of),
        game,
    })
}
