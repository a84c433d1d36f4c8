//! The buttons under a game's board. Each is a command, which has the last word on whether it is
//! allowed; these rules only keep hopeless ones off the page.

use askama::Template;

use super::view::GameView;
use crate::chess::Color;
use crate::game::OfferKind;
use crate::games::challenge::Challenge;
use crate::games::{address, clock, offers, store};
use crate::protocol::Result;
use crate::protocol::views::ReviewState;
use crate::runtime::{Context, Response};

#[derive(Default, Template)]
#[template(path = "game/actions.html")]
pub struct Actions {
    /// What waits for an answer.
    prompts: Vec<(String, Vec<Action>)>,
    /// A label and a path: the rematch, or the next game that waits.
    onward: Option<(String, String)>,
    always: Vec<Action>,
    can_analyse: bool,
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
        match view.seat {
            Some(side) if view.is_running() => {
                actions.add_prompts(cx, view, side);
                actions.add_playing(view, side);
            }
            Some(side) => actions.add_rematch(cx, view, side)?,
            None => {}
        }
        if view.is_owner && matches!(view.extras.review, Some(ReviewState::Possible)) {
            let command = format!("review game:{}", view.stored.id);
            actions.always.push(Action::new("Review", command));
        }
        Ok(actions)
    }

    fn add_prompts(&mut self, cx: &Context, view: &GameView, side: Color) {
        let (stored, game) = (&view.stored, &view.stored.game);
        let (opponent, id) = (&stored.player(!side).name, stored.id);
        let command = |label, name| Action::new(label, format!("{name} game:{id}"));
        for &offer in game.offers.pending() {
            let question = match (offer.kind, offer.by == side) {
                (OfferKind::Draw, true) => "You offered a draw.".into(),
                (OfferKind::Draw, false) => format!("{opponent} offers a draw."),
                (OfferKind::Takeback, true) => "You asked for a takeback.".into(),
                (OfferKind::Takeback, false) => format!("{opponent} asks for a takeback."),
            };
            let button = |response| offers::button(String::new(), response, id, offer).id;
            self.prompts
                .push((question, answers(offer.by == side, button)));
        }
        match game.clock.as_ref().and_then(|clock| clock.pause) {
            Some(pause) if pause.back[side] => {
                let note = format!("Waiting for {opponent} to come back.");
                self.prompts.push((note, Vec::new()));
            }
            Some(_) => {
                let resume = command("Resume", "resume").primary();
                self.prompts.push(("Are you back?".into(), vec![resume]));
            }
            None if game.turn() != side && clock::out_of_time(cx, stored).is_some() => {
                let choices = [
                    command("Claim", "claim").primary(),
                    command("Give time", "moretime"),
                ];
                let note = format!("{opponent} is out of time.");
                self.prompts.push((note, choices.into()));
            }
            None => {}
        }
        if !view.is_own_turn() && !game.is_live() && stored.computer.is_none() {
            let next = view.waiting.first();
            self.onward = next.map(|(label, path)| (format!("Next: {label}"), path.clone()));
        }
    }

    fn add_playing(&mut self, view: &GameView, side: Color) {
        let (stored, game) = (&view.stored, &view.stored.game);
        let command = |label, name| Action::new(label, format!("{name} game:{}", stored.id));
        if stored.computer.is_some() {
            self.always.push(command("Hint", "hint"));
        }
        if game.has_move_to_take_back(side) && !game.tournament_rules {
            self.always.push(command("Takeback", "takeback"));
        }
        self.always.push(
            match (game.line.claim(), game.offers.find(OfferKind::Draw, !side)) {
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

    fn add_rematch(&mut self, cx: &Context, view: &GameView, side: Color) -> Result<()> {
        let (stored, me) = (&view.stored, view.stored.player(side).id);
        if let Some(next) = store::rematch_of(cx, stored.id)? {
            self.onward = Some(("Go to the rematch".into(), address::path(cx, next)?));
            return Ok(());
        }
        let mut open = (Challenge::made_by(cx, me)?.into_iter()).chain(Challenge::made_to(cx, me)?);
        if let Some(challenge) = open.find(|it| it.rematch_of == Some(stored.id)) {
            let question = match challenge.is_by(me) {
                true => "You asked for a rematch.".into(),
                false => format!("{} asks for a rematch.", stored.player(!side).name),
            };
            let button = |response: Response| challenge.button("", response.command()).id;
            self.prompts
                .push((question, answers(challenge.is_by(me), button)));
        } else if stored.allows_rematch() {
            let rematch = Action::new("Rematch", format!("rematch game:{}", stored.id));
            self.always.push(rematch.primary());
        }
        Ok(())
    }
}

/// The answers to something that the visitor has offered, or has been offered.
fn answers(is_own: bool, command: impl Fn(Response) -> String) -> Vec<Action> {
    match is_own {
        true => vec![Action::new("Withdraw", command(Response::Cancel))],
        false => vec![
            Action::new("Accept", command(Response::Accept)).primary(),
            Action::new("Decline", command(Response::Decline)),
        ],
    }
}
