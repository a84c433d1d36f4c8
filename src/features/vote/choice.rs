//! What a member can vote for.

use crate::chess::Move;
use crate::club::preferences::Preferences;
use crate::game::OfferKind;
use crate::games::StoredGame;
use crate::games::options::AT;
use crate::protocol::Button;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Choice {
    Play(Move),
    Draw,
    Resign,
}

impl Choice {
    /// As it is stored, and as a button carries it.
    pub fn key(self, stored: &StoredGame) -> String {
        match self {
            Self::Play(played) => stored.game.line.position().uci(played),
            Self::Draw => "draw".into(),
            Self::Resign => "resign".into(),
        }
    }

    /// The choice with this key, if it is open to the side to move.
    pub fn from_key(key: &str, stored: &StoredGame) -> Option<Self> {
        let game = &stored.game;
        let offer = game.offers.find(OfferKind::Draw, !game.turn());
        match key {
            "draw" => (offer.is_some() || game.claim().is_some()).then_some(Self::Draw),
            "resign" => Some(Self::Resign),
            _ => game.line.position().parse_uci(key).map(Self::Play),
        }
    }

    pub fn label(self, stored: &StoredGame, prefs: &Preferences) -> String {
        match self {
            Self::Play(played) => prefs.write(&stored.game.line, played),
            other => other.key(stored),
        }
    }

    /// A button that votes for it, for as long as the round lasts.
    pub fn button(self, stored: &StoredGame, label: String) -> Button {
        let command = format!("vote {} game:{}", self.key(stored), stored.id);
        Button::shortcut(label, command).guard(AT, stored.game.revision)
    }
}
