//! A puzzle as its solver sees it: words, board, buttons, and a row for programs.

use serde::Serialize;
use serde_json::json;

use super::STEP;
use super::attempt::Attempt;
use super::collection::{self, Puzzle};
use super::rating::SolverRating;
use crate::chess::{Line, Move};
use crate::club::preferences::Preferences;
use crate::protocol::{Button, Message, Outcome, Result, Style, Text, text};
use crate::render::{Arrow, Kind, Scene, Tone};
use crate::runtime::{Call, Context};

/// What the last command did, as programs are told.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Open,
    Correct,
    Wrong,
    Solved,
    GivenUp,
}

pub struct PuzzleView<'a> {
    attempt: &'a Attempt,
    pub prefs: Preferences,
    /// Others are working on the same puzzle.
    pub is_secret: bool,
    player_rating: i64,
    /// The solver moves on a web page, and so needs no buttons for that.
    is_on_web: bool,
}

impl<'a> PuzzleView<'a> {
    pub fn new(cx: &Context, call: &Call, attempt: &'a Attempt) -> Result<Self> {
        Ok(Self {
            attempt,
            prefs: Preferences::load(cx, call.player.id)?,
            is_secret: collection::is_daily(cx, &attempt.puzzle)?,
            player_rating: SolverRating::load(cx, call.player.id)?.rating.points(),
            is_on_web: call.from_web,
        })
    }

    pub fn scene(&self) -> Scene {
        scene(&self.attempt.puzzle, &self.attempt.line(), &self.prefs)
    }

    /// The board, with an arrow for `shown`.
    pub fn scene_with(&self, shown: Move, tone: Tone) -> Scene {
        Scene {
            arrows: vec![Arrow::of(shown, self.attempt.line().position(), tone)],
            ..self.scene()
        }
    }

    pub fn tap_button(&self, label: String) -> Button {
        self.guarded(Button::shortcut(label, "puzzle tap"))
    }

    pub fn move_button(&self, label: String, choice: Move) -> Button {
        let uci = self.attempt.line().position().uci(choice);
        self.guarded(Button::shortcut(label, format!("puzzle {uci}")))
    }

    fn guarded(&self, button: Button) -> Button {
        button.guard(STEP, self.attempt.step())
    }

    /// An answer that leaves the solver with a move to find.
    pub fn in_progress(&self, status: Status, text: Text, scene: Scene) -> Outcome {
        let attempt = self.attempt;
        let pick = |is_first, first, second| if is_first { first } else { second };
        let hint = pick(attempt.knows_piece(), "Show the move", "Hint");
        let solution = pick(attempt.is_scored, "Solution", "Give up");
        let next = pick(attempt.counts(), "Skip", "Next puzzle");
        let button = |label, command| self.guarded(Button::new(label, command));
        let tap = self.tap_button("Move".into()).style(Style::Primary);
        let ways_to_move = (!self.is_on_web).then(|| [tap, answer_button(attempt)]);
        let message = Message::from(text)
            .scene(with_verdict(scene, status))
            .buttons(ways_to_move.into_iter().flatten())
            .buttons([
                button(hint, "puzzle hint"),
                button(solution, "puzzle solution"),
                button(next, "puzzle next"),
            ]);
        self.outcome(status, message, &attempt.line())
    }

    /// The last answer, with the board at the end of `line`.
    pub fn ended(&self, status: Status, text: Text, line: &Line) -> Outcome {
        let puzzle = &self.attempt.puzzle;
        let scene = Scene {
            over: true,
            ..with_verdict(scene(puzzle, line, &self.prefs), status)
        };
        let next = Button::new("Next puzzle", "puzzle").style(Style::Primary);
        let message = Message::from(text!("{}\n{}", text, credit(puzzle)));
        self.outcome(status, message.scene(scene).buttons([next]), line)
    }

    fn outcome(&self, status: Status, message: Message, line: &Line) -> Outcome {
        let Attempt { puzzle, rated, .. } = self.attempt;
        let row = json!({
            "id": puzzle.name,
            "fen": line.position().fen(),
            "last_move": line.steps().next_back().map(|(before, last)| before.uci(last)),
            "status": status,
            "rated": rated,
            "rating": puzzle.rating.points(),
            "player_rating": self.player_rating,
        });
        Outcome::answer(message.secret_if(self.is_secret)).rows([row])
    }
}

/// Asks for the next move in writing.
pub fn answer_button(attempt: &Attempt) -> Button {
    Button::asking("Type a move", "puzzle").guard(STEP, attempt.step())
}

/// The end of `line` from the solver's side. What was captured before it began is not known, so
/// no captures are shown.
pub fn scene(puzzle: &Puzzle, line: &Line, prefs: &Preferences) -> Scene {
    let solver = puzzle.solver();
    let mut scene = prefs.scene(line, solver);
    if let Some(moves) = moves_to_mate(puzzle, line.moves().len()) {
        scene = scene.with_headline(format!("{solver} to move and mate in {moves}"));
    }
    Scene {
        captured: Default::default(),
        ..scene.labelled(Kind::Puzzle, "Puzzle")
    }
}

fn with_verdict(scene: Scene, status: Status) -> Scene {
    let turn = scene.turn;
    let (kind, verdict) = match status {
        Status::Open => return scene,
        Status::Correct => (Kind::Puzzle, format!("Right! {turn} to move")),
        Status::Wrong => (Kind::Wrong, format!("Wrong. {turn} to move again")),
        Status::Solved => (Kind::Right, "Solved!".into()),
        Status::GivenUp => (Kind::Puzzle, "The solution ends here".into()),
    };
    scene.labelled(kind, "Puzzle").with_headline(verdict)
}

/// "Puzzle 00sHx, rated 1760."
pub fn title(puzzle: &Puzzle) -> Text {
    let about = puzzle.is_starter().then_some("about ");
    let rating = puzzle.rating.points();
    text!("*Puzzle {}*, rated {}{}.", &puzzle.name, about, rating)
}

/// "Black played 21... Qxb2. White to move and mate in 2."
pub fn task(puzzle: &Puzzle, plies: usize, prefs: &Preferences) -> Text {
    let solver = puzzle.solver();
    let last = prefs.moves(&puzzle.up_to(plies), plies - 1);
    let goal = match moves_to_mate(puzzle, plies) {
        Some(moves) => text!(" and mate in {}", moves),
        None => text!(": find the best move"),
    };
    text!("{} played {}. {} to move{}.", !solver, last, solver, goal)
}

/// How many moves the solver has left after `plies`, if the puzzle ends in mate.
fn moves_to_mate(puzzle: &Puzzle, plies: usize) -> Option<usize> {
    let left = puzzle.line.moves().len().saturating_sub(plies);
    (puzzle.line.position().is_checkmate()).then(|| left.div_ceil(2))
}

/// Where it comes from, and its themes, which would have been hints before.
fn credit(puzzle: &Puzzle) -> Text {
    let source = match puzzle.game_url.as_str() {
        _ if puzzle.is_starter() => text!("from my starter set"),
        url if url.starts_with("https://lichess.org/") => {
            text!("from the Lichess puzzle database and the game `{}`", url)
        }
        _ => text!("from an imported collection"),
    };
    let themes = puzzle.themes.split_whitespace();
    let themes = Text::join(themes.map(|theme| in_words(theme).into()), ", ");
    let themes = (!themes.is_empty()).then(|| text!(" Themes: {}.", themes));
    text!("Puzzle {} is {}.{}", &puzzle.name, source, themes)
}

/// "mate in 2" for `mateIn2`.
pub fn in_words(theme: &str) -> String {
    let mut words = String::new();
    for letter in theme.chars() {
        if !letter.is_lowercase() && words.ends_with(char::is_alphabetic) {
            words.push(' ');
        }
        words.extend(letter.to_lowercase());
    }
    words
}
