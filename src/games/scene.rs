//! A game's boards, with what each says in words: the players, and how the game stands or ended.

use super::StoredGame;
use super::announce::{View, clock_face};
use crate::chess::{ByColor, Color, Line};
use crate::club::preferences::Preferences;
use crate::club::ratings::{self, ALL_TIME, Change, Pool, RatingList, starting};
use crate::game::{Ending, Reason};
use crate::protocol::{Error, Refusal, Result, with_halves};
use crate::render::{Banner, Kind, Nameplate, Scene};
use crate::runtime::Context;

impl StoredGame {
    /// The end of `line` as a board of this game, with `side` at the bottom.
    pub fn scene(
        &self,
        cx: &Context,
        prefs: &Preferences,
        line: &Line,
        side: Color,
    ) -> Result<Scene> {
        Ok(self.with_labels(prefs.scene(line, side), self.nameplates(cx)?))
    }

    fn with_labels(&self, scene: Scene, players: ByColor<Nameplate>) -> Scene {
        Scene {
            players: Some(players),
            ..scene.labelled(Kind::Game, format!("Game {}", self.id.0))
        }
    }

    /// Puts the players on the board that explains an illegal move, if there is one.
    pub fn with_players(&self, cx: &Context, mut refusal: Refusal) -> Error {
        if let Some(scene) = &mut refusal.message.scene {
            match self.nameplates(cx) {
                Ok(players) => scene.players = Some(players),
                Err(fault) => return fault,
            }
        }
        refusal.into()
    }

    /// The players, with their ratings if the game is rated: as they are, or as it left them.
    pub fn nameplates(&self, cx: &Context) -> Result<ByColor<Nameplate>> {
        let mut plates = ByColor::from_fn(|side| self.nameplate(side));
        let Some(community) = self.rated_in else {
            return Ok(plates);
        };
        let pool = Pool::new(self.game.is_live());
        let list = RatingList::find(cx, community, ALL_TIME, Some(pool))?;
        for side in Color::ALL {
            let (player, plate) = (self.player(side).id, &mut plates[side]);
            if !ratings::is_listed(cx, player)? {
                continue;
            }
            let rating = match (self.game.ending, &list) {
                (Some(_), _) => Change::in_game(cx, self.id, player)?.map(|change| {
                    plate.change = Some(change.signed());
                    change.rating
                }),
                (None, Some(list)) => Some(list.standing(cx, player)?.rating_at(cx.now)),
                (None, None) => Some(starting::rating(cx, community, player)?),
            };
            plate.strength = rating.map(|rating| rating.to_string());
        }
        Ok(plates)
    }

    /// A name, with the computer's level or the rating that an imported game gives.
    fn nameplate(&self, side: Color) -> Nameplate {
        let level = (self.computer.filter(|&(computer, _)| computer == side))
            .map(|(_, level)| format!("level {}", level.number()));
        let elo = self.import.as_ref().and_then(|import| {
            let key = side.pick("WhiteElo", "BlackElo");
            let (_, elo) = import.tags.iter().find(|(name, _)| name == key)?;
            elo.parse::<u16>().ok().filter(|&elo| elo > 0)
        });
        let player = self.player(side);
        Nameplate {
            name: player.name.clone(),
            handle: player.handle(),
            strength: level.or(elo.map(|elo| elo.to_string())),
            change: None,
        }
    }

    /// The score and its reason, once it has ended.
    pub fn result_banner(&self) -> Option<Banner> {
        let ending = self.game.ending?;
        let label = match ending.result() {
            "*" => "No result".into(),
            score => with_halves(score).replace('-', "–"),
        };
        Some(Banner {
            kind: Kind::Result,
            label,
            text: Some(self.reason(ending)),
            winner: ending.winner,
        })
    }

    fn reason(&self, Ending { winner, reason }: Ending) -> String {
        let is_imposed = self.game.line.verdict().is_some();
        let Some(winner) = winner else {
            return match reason {
                Reason::Aborted => "Aborted",
                Reason::Unfinished => "The record stops here",
                Reason::Stalemate => "Draw by stalemate",
                Reason::Agreement => "Draw by agreement",
                Reason::Repetition => "Draw by repetition",
                Reason::FiftyMoves if is_imposed => "Draw by the 75-move rule",
                Reason::FiftyMoves => "Draw by the fifty-move rule",
                Reason::InsufficientMaterial if !is_imposed => "Draw, with no mate possible",
                Reason::InsufficientMaterial => "Draw by insufficient material",
                Reason::Timeout => "Out of time, but no mate possible",
                Reason::Adjudicated | Reason::Checkmate | Reason::Resignation => "Draw",
            }
            .into();
        };
        match reason {
            Reason::Checkmate => format!("{winner} wins by checkmate"),
            Reason::Timeout if !self.game.begun => format!("{winner} wins by forfeit"),
            Reason::Timeout => format!("{winner} wins on time"),
            Reason::Resignation if self.is_forfeit() => format!("{winner} wins by forfeit"),
            Reason::Resignation => format!("{winner} wins by resignation"),
            _ => format!("{winner} wins"),
        }
    }
}

impl View<'_> {
    /// The game as it stands.
    pub fn scene(&self) -> Scene {
        let (stored, game) = (self.stored, &self.stored.game);
        let face = |side| game.time_left(side, self.now).map(clock_face);
        let clocks = face(Color::White)
            .zip(face(Color::Black))
            .filter(|_| game.ending.is_some() || !stored.has_channel())
            .map(|(white, black)| ByColor { white, black });
        let mut scene = self.scene_at(&game.line);
        (scene.clocks, scene.over) = (clocks, game.ending.is_some());
        match stored.result_banner() {
            Some(banner) => Scene { banner, ..scene },
            None if game.is_paused() => scene.with_headline("Paused"),
            None => scene,
        }
    }

    /// The game as it stood at the end of `line`.
    pub fn past_scene(&self, line: &Line) -> Scene {
        let text = format!("Game {}", self.stored.id.0);
        (self.scene_at(line).labelled(Kind::Past, "Past position")).with_headline(text)
    }

    fn scene_at(&self, line: &Line) -> Scene {
        (self.stored).with_labels(self.prefs.scene(line, self.side), self.players.clone())
    }
}
