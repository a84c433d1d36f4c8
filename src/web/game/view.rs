//! A game as one visitor sees it, and the parts of its page that change with it.

use std::collections::BTreeMap;

use askama::Template;

use super::actions::Actions;
use super::move_list::MoveList;
use super::review;
use crate::chess::{Color, Role, Variant};
use crate::club::openings;
use crate::club::preferences::Preferences;
use crate::game::Control;
use crate::games::{StoredGame, address, announce, import_notes, moves, seats};
use crate::identity::Player;
use crate::protocol::views::{Analysis, GameExtras, Viewer};
use crate::protocol::{Button, GameId, Result, Text, capitalised};
use crate::render::{Nameplate, Scene};
use crate::runtime::Context;
use crate::time::{Moment, in_words};
use crate::web::board::code;
use crate::web::feed::Regions;

const MOST_WAITING: usize = 5;

pub struct GameView {
    pub stored: StoredGame,
    /// The visitor plays in it, or imported it.
    pub is_owner: bool,
    pub seat: Option<Color>,
    pub prefs: Preferences,
    pub scene: Scene,
    pub extras: GameExtras,
    /// What an imported game's notes say, by ply.
    pub notes: BTreeMap<usize, String>,
    /// The visitor's other games in which it is their move: a label and a path for each.
    pub waiting: Vec<(String, String)>,
    now: Moment,
}

#[derive(Template)]
#[template(path = "game/player.html")]
struct PlayerHtml<'a> {
    side: Color,
    plate: &'a Nameplate,
    /// The codes of the pieces that they have taken.
    taken: Vec<String>,
    lead: Option<usize>,
}

#[derive(Template)]
#[template(path = "game/status.html")]
struct StatusHtml {
    headline: String,
    detail: String,
}

#[derive(Template)]
#[template(path = "game/analysis.html")]
struct AnalysisHtml {
    game: GameId,
    /// The moves being tried, in the visitor's notation.
    tried: String,
    can_undo: bool,
    is_running: bool,
    can_be_a_plan: bool,
    is_own_turn: bool,
    /// Plays the first of those moves in the game.
    play: Option<Button>,
}

#[derive(Template)]
#[template(path = "game/ahead.html")]
struct AheadHtml<'a> {
    view: &'a GameView,
}

impl GameView {
    pub fn load(cx: &Context, stored: StoredGame, owner: Option<&Player>) -> Result<Self> {
        let account = owner.map(|player| player.accounts[0].id);
        let owner = owner.map(|player| player.id);
        let seat = owner.and_then(|player| stored.side_of(player));
        let prefs = owner.map_or(Ok(Preferences::usual(cx)), |it| Preferences::load(cx, it))?;
        let mut extras = GameExtras::default();
        for add in cx.registry.features().filter_map(|it| it.game_view) {
            add(cx, stored.id, Viewer { account, seat }, &mut extras)?;
        }
        let games = owner.map(|it| seats::running_of(cx, it)).transpose()?;
        let waiting = (games.into_iter().flatten())
            .filter(|other| other.my_turn && other.game != stored.id)
            .take(MOST_WAITING)
            .map(|other| Ok((other.label(), address::path(cx, other.game)?)));
        let orientation = seat.unwrap_or(Color::White);
        Ok(Self {
            scene: stored.scene(cx, &prefs, &stored.game.line, orientation)?,
            waiting: waiting.collect::<Result<_>>()?,
            is_owner: owner.is_some(),
            now: cx.now,
            notes: import_notes::remarks(cx, &stored, &prefs)?,
            stored,
            seat,
            prefs,
            extras,
        })
    }

    pub fn is_running(&self) -> bool {
        self.stored.game.ending.is_none()
    }

    /// The visitor's side, while the game goes on.
    pub fn playing(&self) -> Option<Color> {
        self.seat.filter(|_| self.is_running())
    }

    pub fn is_own_turn(&self) -> bool {
        self.playing() == Some(self.stored.game.turn())
    }

    /// "Chess960 · 3+2 · rated".
    pub fn terms(&self) -> String {
        let stored = &self.stored;
        let time = match stored.game.clock.as_ref().map(|clock| clock.control) {
            Some(Control::Bank { initial, increment })
                if stored.game.is_live() && initial.as_secs() % 30 == 0 =>
            {
                format!("{}+{}", initial.as_secs_f64() / 60.0, increment.as_secs())
            }
            control => Control::in_words(control),
        };
        let terms = [
            (stored.game.line.start().variant() == Variant::Chess960).then_some("Chess960"),
            Some(stored.import.as_ref().map_or(time.as_str(), |_| "imported")),
            stored.rated_in.map(|_| "rated"),
            self.extras.occasion.as_deref(),
        ];
        Vec::from_iter(terms.into_iter().flatten()).join(" · ")
    }

    /// The time that was left says nothing about a finished correspondence game.
    pub fn has_clocks(&self) -> bool {
        self.is_running() || self.stored.game.is_live()
    }

    pub fn clock_face(&self, side: Color) -> Option<String> {
        (self.stored.game.time_left(side, self.now)).map(announce::clock_face)
    }

    pub fn regions(&self, cx: &Context) -> Result<Regions> {
        let actions = Actions::of(cx, self)?;
        let analysis = self.extras.analysis.as_ref().map(|it| self.analysis(it));
        Ok(Regions::from([
            ("player-white", self.player(Color::White)?),
            ("player-black", self.player(Color::Black)?),
            ("status", self.status(cx)?.render()?),
            ("actions", actions.render()?),
            ("moves", MoveList::of(self).render()?),
            (
                "analysis",
                analysis
                    .map(|it| it.render())
                    .transpose()?
                    .unwrap_or_default(),
            ),
            ("review", review::html(self)?),
            ("ahead", AheadHtml { view: self }.render()?),
        ]))
    }

    /// For how many plies the private board follows the game.
    pub fn plies_shared_with(&self, analysis: &Analysis) -> usize {
        let both = (analysis.line.moves().iter()).zip(self.stored.game.line.moves());
        both.take_while(|(tried, played)| tried == played).count()
    }

    fn analysis(&self, analysis: &Analysis) -> AnalysisHtml {
        let (game, is_own_turn) = (&self.stored.game.line, self.is_own_turn());
        let first = analysis.line.moves().get(game.moves().len());
        let fixed = if self.is_running() {
            game.moves().len()
        } else {
            0
        };
        AnalysisHtml {
            game: self.stored.id,
            tried: self
                .prefs
                .moves(&analysis.line, self.plies_shared_with(analysis)),
            can_undo: analysis.line.moves().len() > fixed,
            is_running: self.is_running(),
            can_be_a_plan: analysis.can_be_a_plan,
            is_own_turn,
            play: first.filter(|_| is_own_turn).map(|&first| {
                let label = format!("Play {}", self.prefs.write(game, first));
                moves::choice_button(&self.stored, label, first)
            }),
        }
    }

    fn player(&self, side: Color) -> Result<String> {
        let plates = self.scene.players.clone().unwrap_or_default();
        // As over the board, what both sides have taken cancels out.
        let theirs = |role: Role| {
            self.scene.captured[!side]
                .iter()
                .filter(|&&it| it == role)
                .count()
        };
        let taken = (self.scene.captures(side)).flat_map(|(role, count)| {
            std::iter::repeat_n(code(role.of(!side)), count.saturating_sub(theirs(role)))
        });
        let html = PlayerHtml {
            side,
            plate: &plates[side],
            taken: taken.collect(),
            lead: self.scene.lead(side),
        };
        Ok(html.render()?)
    }

    fn status(&self, cx: &Context) -> Result<StatusHtml> {
        let (stored, game) = (&self.stored, &self.stored.game);
        let opening = Text::from(openings::of(cx.db, &game.line)?).plain();
        if let Some(banner) = stored.result_banner() {
            let reason = banner.text.unwrap_or_default();
            return Ok(StatusHtml {
                headline: format!("{} · {reason}", banner.label),
                detail: opening,
            });
        }
        let (mover, check) = (
            &stored.player(game.turn()).name,
            game.line.position().is_check(),
        );
        let headline = match (game.is_paused(), self.is_own_turn(), check) {
            (true, ..) => "Paused".into(),
            (_, true, true) => "Check! Your move".into(),
            (_, true, false) => "Your move".into(),
            (_, false, true) => format!("Check! {mover} to move"),
            (_, false, false) => format!("{mover} to move"),
        };
        let first_move = (game.clock.as_ref()).filter(|_| game.is_live() && !game.begun);
        let detail = if game.is_paused() {
            "The bot was out of reach. Play goes on once both are back.".into()
        } else if stored.unreachable && game.clock.is_some() {
            let platform = capitalised(stored.seats[game.turn()].place.platform.title());
            format!("{platform} is out of reach, so the clock stands still.")
        } else if let Some(until) = stored.away_until {
            format!("On vacation until {}.", self.prefs.time(until).plain())
        } else if let Some(clock) = first_move {
            format!(
                "{} for the first move, then the clocks start.",
                capitalised(&in_words(clock.allotted()))
            )
        } else {
            opening
        };
        Ok(StatusHtml { headline, detail })
    }
}
