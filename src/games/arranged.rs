//! A game that a tournament or a match arranges: its start, and what its result counts for.

use rusqlite::Row;

use super::Seat;
use super::start::start_position;
use super::store::NewGame;
use crate::chess::{ByColor, Color, Line, Variant};
use crate::game::{Control, Ending, Game, Reason};
use crate::pairing::PairingResult;
use crate::protocol::{CommunityId, GameId, Outcome, Result, Text, text};
use crate::runtime::Context;

pub struct ArrangedGame {
    /// Each with the place of its event, in which the game gets a thread.
    pub seats: ByColor<Seat>,
    pub variant: Variant,
    pub control: Option<Control>,
    pub rated_in: Option<CommunityId>,
}

impl ArrangedGame {
    /// Starts it under tournament rules. `occasion` says what it is a part of.
    pub fn open(mut self, cx: &Context, occasion: Text) -> Result<(GameId, Outcome)> {
        let names = ByColor::from_fn(|side| self.seats[side].player.name.as_str());
        let title = NewGame::next_title(cx, names)?;
        let ByColor { white, black } = &mut self.seats;
        let is_shared = white.place.id == black.place.id;
        white.place = white.place.branch(cx.db, &title)?;
        black.place = match is_shared {
            true => white.place.clone(),
            false => black.place.branch(cx.db, &title)?,
        };

        let start = Line::new(start_position(self.variant));
        let new = NewGame {
            game: Game::with_tournament_rules(start, self.control, cx.now),
            seats: self.seats,
            rated_in: self.rated_in,
            odds: false,
            import: None,
        };
        let stored = new.insert(cx)?;
        let variant = (self.variant == Variant::Chess960).then_some("Chess960; ");
        let terms = text!(
            "{}; {}{}",
            occasion,
            variant,
            Control::in_words(self.control)
        );
        Ok((stored.id, stored.open(cx, terms)?))
    }
}

/// The result of a pairing. `row` has its `is_waiting`, `awarded` and `game`, and that game's
/// `winner`, `reason` and `begun`. They are read each time, since an admin may have changed them.
pub fn result_in(row: &Row) -> rusqlite::Result<PairingResult> {
    let (game, winner): (Option<GameId>, Option<Color>) = (row.get("game")?, row.get("winner")?);
    let is_unplayed = row.get::<_, Option<bool>>("begun")? == Some(false);
    Ok(match (game, row.get("reason")?, winner) {
        (None, ..) if row.get("is_waiting")? => PairingResult::Running,
        (None, ..) => (row.get::<_, Option<Color>>("awarded")?)
            .map_or(PairingResult::Void, PairingResult::Forfeit),
        (_, None, _) => PairingResult::Running,
        (_, Some(reason), _) if Ending { winner, reason }.result() == "*" => PairingResult::Void,
        (.., None) => PairingResult::Draw,
        (_, Some(Reason::Timeout | Reason::Resignation), Some(side)) if is_unplayed => {
            PairingResult::Forfeit(side)
        }
        (.., Some(side)) => PairingResult::Win(side),
    })
}
