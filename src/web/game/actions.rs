//! The buttons under a game's board. Each sends a command, which decides whether it is allowed.
//! The rules here only hide the buttons that would certainly be refused.

use askama::Template;

use super::view::GameView;
use crate::chess::Color;
use crate::game::OfferKind;
use crate::games::challenge::Challenge;
use crate::games::{address, clock, offers, seats, store};
use crate::protocol::views::ReviewState;
use crate::protocol::{GameId, Result};
use crate::runtime::{Context, Response};

#[derive(Default, Template)]
#[template(path = "game/actions.html")]
pub struct Actions {
    /// At most one is shown, in place of the status, so that the other buttons do not move.
    prompt: Option<Prompt>,
    /// A label and a path: the rematch, a live game, or the next game that waits.
    onward: Option<(String, String)>,
    always: Vec<Action>,
    can_analyse: bool,
    /// The path of a finished game's PGN.
    pgn: Option<String>,
}

/// What waits for an answer.
struct Prompt {
    question: String,
    choices: Vec<Action>,
    /// For the visitor's own offer.
    if_declined: Option<String>,
    /// The path of another game, where the visitor is needed.
    link: Option<String>,
}

impl Prompt {
    fn new(question: impl Into<String>, choices: impl Into<Vec<Action>>) -> Self {
        Self {
            question: question.into(),
            choices: choices.into(),
            if_declined: None,
            link: None,
        }
    }

    /// `thing` is such as "a draw", and `command` gives the command for each answer.
    fn of_offer(
        thing: &str,
        opponent: &str,
        is_own: bool,
        command: impl Fn(Response) -> String,
    ) -> Self {
        let answer = |label, response| Action::new(label, command(response));
        if !is_own {
            let accept = answer("Accept", Response::Accept).primary();
            let choices = [accept, answer("Decline", Response::Decline)];
            return Self::new(format!("{opponent} proposes {thing}."), choices);
        }
        let withdraw = answer("Withdraw", Response::Cancel);
        Self {
            if_declined: Some(format!("{opponent} did not agree to {thing}.")),
            ..Self::new(format!("You proposed {thing}."), [withdraw])
        }
    }
}

struct Action {
    label: &'static str,
    command: String,
    /// Asked before the command is sent.
    question: Option<&'static str>,
    is_primary: bool,
}

impl Action {
    fn new(label: &'static str, command: String) -> Self {
        Self {
            label,
            command,
            question: None,
            is_primary: false,
        }
    }

    fn in_game(game: GameId, label: &'static str, command: &str) -> Self {
        Self::new(label, format!("{command} game:{game}"))
    }

    fn primary(self) -> Self {
        Self {
            is_primary: true,
            ..self
        }
    }

    fn after_asking(self, question: &'static str) -> Self {
        Self {
            question: Some(question),
            ..self
        }
    }
}

impl Actions {
    pub fn of(cx: &Context, view: &GameView) -> Result<Self> {
        let mut actions = Self {
            can_analyse: view.extras.analysis.is_some(),
            ..Self::default()
        };
        if !view.is_running() {
            actions.pgn = Some(format!("{}/pgn", address::path(cx, view.stored.id)?));
        }
        match view.seat {
            Some(side) if view.is_running() => {
                actions.prompt =
                    about_the_clock(cx, view, side).or_else(|| about_an_offer(view, side));
                actions.add_playing(view, side);
            }
            Some(side) => {
                actions.add_rematch(cx, view, side)?;
                actions.add_live_game(cx, view, side)?;
            }
            None => {}
        }
        if view.is_owner && matches!(view.extras.review, Some(ReviewState::Possible)) {
            let review = Action::in_game(view.stored.id, "Review", "review");
            actions.always.push(review);
        }
        Ok(actions)
    }

    fn add_playing(&mut self, view: &GameView, side: Color) {
        let (stored, game) = (&view.stored, &view.stored.game);
        if !view.is_own_turn() && !game.is_live() && stored.computer.is_none() {
            let next = view.waiting.first();
            self.onward = next.map(|(label, path)| (format!("Next: {label}"), path.clone()));
        }
        let command = |label, name| Action::in_game(stored.id, label, name);
        if stored.computer.is_some() {
            self.always.push(command("Hint", "hint"));
        }
        if game.has_move_to_take_back(side) && !game.tournament_rules {
            self.always.push(command("Takeback", "takeback"));
        }
        self.always.push(
            match (game.claim(), game.offers.find(OfferKind::Draw, !side)) {
                (Some(_), _) => {
                    command("Claim draw", "draw").after_asking("End the game in a draw?")
                }
                (None, Some(_)) => command("Draw", "draw").after_asking("Accept the draw?"),
                (None, None) => command("Draw", "draw").after_asking("Offer a draw?"),
            },
        );
        let abort = command("Abort", "abort").after_asking("Call the game off, with no result?");
        self.always.extend(game.abort().is_ok().then_some(abort));
        self.always
            .push(command("Resign", "resign confirm:yes").after_asking("Resign the game?"));
    }

    /// In a live tournament the next round starts while the last game's page is still open.
    fn add_live_game(&mut self, cx: &Context, view: &GameView, side: Color) -> Result<()> {
        let game = seats::live_game_of(cx, view.stored.player(side).id)?;
        let Some(game) = game.filter(|_| self.onward.is_none()) else {
            return Ok(());
        };
        let path = address::path(cx, game)?;
        if self.prompt.is_some() {
            self.onward = Some((format!("Play live game {game}"), path));
        } else {
            self.prompt = Some(Prompt {
                link: Some(path),
                ..Prompt::new(format!("Your live game {game} is on."), [])
            });
        }
        Ok(())
    }

    fn add_rematch(&mut self, cx: &Context, view: &GameView, side: Color) -> Result<()> {
        let (stored, me) = (&view.stored, view.stored.player(side).id);
        if let Some(next) = store::rematch_of(cx, stored.id)? {
            self.onward = Some(("Go to the rematch".into(), address::path(cx, next)?));
            return Ok(());
        }
        let mut open = (Challenge::made_by(cx, me)?.into_iter()).chain(Challenge::made_to(cx, me)?);
        if let Some(challenge) = open.find(|it| it.rematch_of == Some(stored.id)) {
            let (opponent, is_own) = (&stored.player(!side).name, challenge.is_by(me));
            let button = |response: Response| challenge.button("", response.command()).id;
            self.prompt = Some(Prompt::of_offer("a rematch", opponent, is_own, button));
        } else if stored.allows_rematch() {
            let rematch = Action::in_game(stored.id, "Rematch", "rematch");
            self.always.push(rematch.primary());
        }
        Ok(())
    }
}

fn about_the_clock(cx: &Context, view: &GameView, side: Color) -> Option<Prompt> {
    let (stored, game) = (&view.stored, &view.stored.game);
    let opponent = &stored.player(!side).name;
    let command = |label, name| Action::in_game(stored.id, label, name);
    Some(match game.clock.as_ref()?.pause {
        Some(pause) if pause.back[side] => {
            Prompt::new(format!("Paused until {opponent} is back."), [])
        }
        Some(_) => {
            let resume = command("Resume", "resume").primary();
            Prompt::new(
                "Paused, as the bot was out of reach. Are you back?",
                [resume],
            )
        }
        None if game.turn() != side && clock::out_of_time(cx, stored).is_some() => {
            let claim = command("Claim", "claim").primary();
            let choices = [claim, command("Give time", "moretime")];
            Prompt::new(format!("{opponent} is out of time."), choices)
        }
        None => return None,
    })
}

/// The opponent's offers come before the visitor's own.
fn about_an_offer(view: &GameView, side: Color) -> Option<Prompt> {
    let pending = view.stored.game.offers.pending().iter();
    let offer = *pending.min_by_key(|offer| offer.by == side)?;
    let thing = match offer.kind {
        OfferKind::Draw => "a draw",
        OfferKind::Takeback => "a takeback",
    };
    let button = |response| offers::button(String::new(), response, view.stored.id, offer).id;
    let opponent = &view.stored.player(!side).name;
    Some(Prompt::of_offer(thing, opponent, offer.by == side, button))
}
