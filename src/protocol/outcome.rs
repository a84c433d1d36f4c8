//! What a handler gives back: things to say and to schedule, or the reason for doing nothing.

use serde::Serialize;

use super::{Edit, GameId, Message, PlaceId, RefusedMove, Topic};
use crate::time::Moment;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Committed together with whatever the handler wrote, or not at all.
#[derive(Debug, Default)]
#[must_use]
pub struct Outcome {
    /// To the sender, privately where the platform can. Losing them loses nothing.
    pub answers: Vec<Message>,
    pub posts: Vec<Post>,
    /// For the posts on each topic that were made before this outcome.
    pub edits: Vec<(Topic, Edit)>,
    pub jobs: Vec<Job>,
    /// Slow work to queue, by kind and subject.
    pub tasks: Vec<(&'static str, i64)>,
    /// The game that was acted on.
    pub game: Option<GameId>,
    /// For programs: one object for each line of a list.
    pub rows: Vec<serde_json::Value>,
    /// Set when the command itself was turned down although something happened, as when a move
    /// finds that its flag has fallen.
    pub code: Option<Code>,
}

impl Outcome {
    pub fn answer(answer: impl Into<Message>) -> Self {
        Self {
            answers: vec![answer.into()],
            ..Self::default()
        }
    }

    pub fn post(mut self, place: PlaceId, message: impl Into<Message>) -> Self {
        self.posts.push(Post {
            place,
            message: message.into(),
        });
        self
    }

    pub fn edit(mut self, topic: Topic, edit: Edit) -> Self {
        self.edits.push((topic, edit));
        self
    }

    pub fn remove_buttons(self, topic: Topic) -> Self {
        self.edit(topic, Edit::default())
    }

    pub fn job(mut self, kind: &'static str, subject: i64, due: Option<Moment>) -> Self {
        self.jobs.push(Job { kind, subject, due });
        self
    }

    /// Sends the one background task of this kind and subject to the back of its queue.
    pub fn task(mut self, kind: &'static str, subject: i64) -> Self {
        self.tasks.push((kind, subject));
        self
    }

    pub fn about(self, game: GameId) -> Self {
        Self {
            game: Some(game),
            ..self
        }
    }

    /// For what acted on several games, and so is not about the first of them.
    pub fn about_no_game(self) -> Self {
        Self { game: None, ..self }
    }

    pub fn rows(mut self, rows: impl IntoIterator<Item = serde_json::Value>) -> Self {
        self.rows.extend(rows);
        self
    }

    /// Turns the command down, but keeps what it wrote.
    pub fn refused(mut self, code: Code) -> Self {
        self.code = Some(code);
        self
    }

    /// This, and then `next`. Two answers become the paragraphs of one, if it can hold them both.
    pub fn then(mut self, next: Self) -> Self {
        for answer in next.answers {
            let apart = match self.answers.last_mut() {
                Some(last) => last.append(answer),
                None => Some(answer),
            };
            self.answers.extend(apart);
        }
        self.posts.extend(next.posts);
        self.edits.extend(next.edits);
        self.jobs.extend(next.jobs);
        self.tasks.extend(next.tasks);
        self.rows.extend(next.rows);
        Self {
            game: self.game.or(next.game),
            code: self.code.or(next.code),
            ..self
        }
    }
}

/// Changes what a handler tells the sender, be it an answer or a refusal.
pub fn amend_answer(
    result: Result<Outcome>,
    amend: impl Fn(Message) -> Message,
) -> Result<Outcome> {
    match result {
        Ok(outcome) => Ok(Outcome {
            answers: outcome.answers.into_iter().map(amend).collect(),
            ..outcome
        }),
        Err(Error::Refused(mut refusal)) => {
            *refusal.message = amend(*refusal.message);
            Err(refusal.into())
        }
        Err(fault) => Err(fault),
    }
}

/// A message that is delivered come what may.
#[derive(Debug)]
pub struct Post {
    pub place: PlaceId,
    pub message: Message,
}

/// Sets the one job of this kind and subject, or with no due time removes it.
#[derive(Debug)]
pub struct Job {
    pub kind: &'static str,
    pub subject: i64,
    pub due: Option<Moment>,
}

/// A user's mistake and our own fault are different things.
#[derive(Debug)]
pub enum Error {
    Refused(Refusal),
    Fault(anyhow::Error),
}

impl Error {
    /// Where nobody asked for anything, there is nobody to refuse.
    pub fn into_fault(self) -> anyhow::Error {
        match self {
            Self::Refused(refusal) => anyhow::anyhow!("refused: {}", refusal.message.text.plain()),
            Self::Fault(fault) => fault,
        }
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl<E: Into<anyhow::Error>> From<E> for Error {
    fn from(fault: E) -> Self {
        Self::Fault(fault.into())
    }
}

/// Says what happened, why, and what to do next. Nothing has changed.
#[derive(Debug)]
pub struct Refusal {
    pub code: Code,
    pub message: Box<Message>,
    /// The moves that the sender might have meant, in UCI.
    pub choices: Vec<String>,
    /// Set if the sender may correct the move by editing it.
    pub refused_move: Option<Box<RefusedMove>>,
}

impl Refusal {
    pub fn new(code: Code, message: impl Into<Message>) -> Self {
        Self {
            code,
            message: Box::new(message.into()),
            choices: Vec::new(),
            refused_move: None,
        }
    }

    pub fn about(mut self, game: GameId) -> Self {
        self.message.game = Some(game);
        self
    }
}

/// The stable names that programs know refusals by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Code {
    UnreadableMove,
    IllegalMove,
    AmbiguousMove,
    PromotionNeeded,
    NotYourTurn,
    NoGame,
    WhichGame,
    GameOver,
    Stale,
    BadArgument,
    UnknownCommand,
    NotAllowed,
    Limit,
    Internal,
}

impl Code {
    /// A refusal with this code, ready to be returned from a handler.
    pub fn because(self, message: impl Into<Message>) -> Error {
        Refusal::new(self, message).into()
    }
}

/// Makes a secret of the answer or the refusal.
pub fn keep_secret(result: Result<Outcome>) -> Result<Outcome> {
    amend_answer(result, |answer| answer.secret_if(true))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Position;
    use crate::protocol::{Menu, text};
    use crate::render::Scene;

    #[test]
    fn a_second_answer_loses_nothing() {
        let board = || Message::from(text!("board")).scene(Scene::new(&Position::start()));
        let menu = Some(Menu {
            prompt: "Choose".into(),
            choices: Vec::new(),
        });
        let list =
            Message::numbered_list(text!("list"), &["x".repeat(2000)], text!("end"), "a".into());
        let all = [
            text!("words").into(),
            board(),
            Message { menu, ..list },
            board(),
        ];
        let Outcome { answers, .. } = all
            .map(Outcome::answer)
            .into_iter()
            .reduce(Outcome::then)
            .unwrap();
        let [first, second] = &answers[..] else {
            panic!("{answers:?}")
        };
        assert!(first.text.plain().starts_with("words\nboard\nlist"));
        assert!(first.scene.is_some() && first.document.is_some() && first.menu.is_some());
        assert_eq!(*second, board());
    }
}
