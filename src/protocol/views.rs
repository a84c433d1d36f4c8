//! What features show on the web, as plain values. The web knows no feature, and no feature knows
//! HTML.

use super::{AccountId, GameId, PlayerId};
use crate::chess::{Color, Line, Move};
use crate::render::{Align, Graph, Key, Series, Tie, Tint};

/// What features add to the page of a game. All but the first two are for one viewer alone.
#[derive(Default)]
pub struct GameExtras {
    /// What it is a part of, such as "Winter Cup, round 2 of 5".
    pub occasion: Option<String>,
    pub review: Option<ReviewState>,
    /// A move that was suggested in the present position.
    pub hint: Option<Move>,
    /// The private board, where one is allowed.
    pub analysis: Option<Analysis>,
    /// The lines of the seat's plan, in its notation.
    pub plan: Vec<String>,
}

/// Who is looking at a game's page. An onlooker has neither field.
#[derive(Clone, Copy)]
pub struct Viewer {
    /// The account as which its player or importer presses buttons.
    pub account: Option<AccountId>,
    pub seat: Option<Color>,
}

pub enum ReviewState {
    /// Nobody has asked for one.
    Possible,
    Running {
        done: usize,
        positions: usize,
    },
    Finished(Box<ReviewView>),
}

pub struct ReviewView {
    pub graph: Graph,
    /// The ply that the graph's first point stands for.
    pub first_ply: usize,
    pub graded: Vec<GradedMove>,
}

/// An inaccuracy, a mistake or a blunder.
pub struct GradedMove {
    /// How many plies came before it.
    pub ply: usize,
    /// "blunder".
    pub grade: &'static str,
    /// "??".
    pub sign: &'static str,
    pub better: Move,
}

pub struct Analysis {
    /// From the game's start. Once the game is over, it may leave the game's moves at any point.
    pub line: Line,
    pub can_be_a_plan: bool,
}

/// One of the pages of a club.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ClubPage {
    Front,
    /// With the number of the page, from 1.
    Leaderboards(usize),
    Player(PlayerId),
    Tournament(i64),
    Match(i64),
}

/// One section of a club's page.
pub struct Panel {
    pub title: String,
    pub subtitle: String,
    pub body: PanelBody,
    /// A label, and where there is more of the same.
    pub more: Option<(&'static str, Target)>,
}

pub enum PanelBody {
    Table(Table),
    Chart(Vec<Series>),
    Bracket(Vec<Vec<Tie>>),
    /// Finished games, the latest first. Only those that the club's page may show are listed.
    Games(Vec<GameId>),
}

#[derive(Default)]
pub struct Table {
    pub columns: Vec<(String, Align)>,
    pub rows: Vec<Vec<Cell>>,
    pub legend: Vec<Key>,
}

#[derive(Default)]
pub struct Cell {
    /// Words, each of which is a link if the reader may see its target.
    pub parts: Vec<(String, Option<Target>)>,
    pub tint: Option<Tint>,
}

#[derive(Clone, Copy)]
pub enum Target {
    Page(ClubPage),
    Game(GameId),
}

impl Panel {
    pub fn new(title: impl Into<String>, subtitle: impl Into<String>, body: PanelBody) -> Self {
        Self {
            title: title.into(),
            subtitle: subtitle.into(),
            body,
            more: None,
        }
    }
}

impl Cell {
    pub fn link(words: impl Into<String>, target: Option<Target>) -> Self {
        Self {
            parts: vec![(words.into(), target)],
            tint: None,
        }
    }
}

impl From<String> for Cell {
    fn from(words: String) -> Self {
        Self::link(words, None)
    }
}

impl Table {
    /// A table whose first column is of names, and whose others are of figures.
    pub fn of_figures(headings: &[&str], rows: Vec<Vec<Cell>>) -> Self {
        let column = |(index, &heading): (usize, &&str)| match index {
            0 => (heading.into(), Align::Left),
            _ => (heading.into(), Align::Right),
        };
        Self {
            columns: headings.iter().enumerate().map(column).collect(),
            rows,
            legend: Vec::new(),
        }
    }
}
