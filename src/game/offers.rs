//! Draw offers and takeback requests, and the cooldown that stops a player repeating them.

use serde::{Deserialize, Serialize};

use super::Denied;
use crate::chess::{ByColor, Color};

/// The plies that must follow a side's first, second, third and any later offer of one kind
/// before it may make another.
const WAITS: [i64; 4] = [1, 4, 10, 20];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum OfferKind {
    Draw,
    Takeback,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offer {
    /// Unique within the game, so that an old button cannot answer a new offer.
    pub id: i64,
    pub kind: OfferKind,
    pub by: Color,
}

/// Stored as JSON.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offers {
    pending: Vec<Offer>,
    last_id: i64,
    draws: ByColor<Cooldown>,
    takebacks: ByColor<Cooldown>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Cooldown {
    made: usize,
    /// The revision from which the next one is allowed.
    until: i64,
}

impl Offers {
    pub fn pending(&self) -> &[Offer] {
        &self.pending
    }

    pub fn find(&self, kind: OfferKind, by: Color) -> Option<Offer> {
        self.pending
            .iter()
            .copied()
            .find(|offer| (offer.kind, offer.by) == (kind, by))
    }

    /// Declines or withdraws it.
    pub fn remove(&mut self, offer: Offer) {
        self.pending.retain(|other| *other != offer);
    }

    pub(super) fn make(
        &mut self,
        kind: OfferKind,
        by: Color,
        revision: i64,
    ) -> Result<Offer, Denied> {
        if self.find(kind, by).is_some() {
            return Err(Denied::AlreadyOffered(kind));
        }
        let cooldown = self.cooldown(kind, by);
        if revision < cooldown.until {
            return Err(Denied::TooSoon(kind, cooldown.until - revision));
        }
        *cooldown = Cooldown {
            made: cooldown.made + 1,
            until: revision + WAITS[cooldown.made.min(WAITS.len() - 1)],
        };
        self.last_id += 1;
        let offer = Offer {
            id: self.last_id,
            kind,
            by,
        };
        self.pending.push(offer);
        Ok(offer)
    }

    /// A move answers the offers made to `mover`. Their own draw offer stands, as over the board,
    /// but their takeback request would now be about another move.
    pub(super) fn lapse(&mut self, mover: Color) {
        self.pending
            .retain(|offer| (offer.kind, offer.by) == (OfferKind::Draw, mover));
    }

    /// Called when an offer is accepted, since only refused offers should delay the next.
    pub(super) fn reset_cooldown(&mut self, kind: OfferKind, by: Color) {
        *self.cooldown(kind, by) = Cooldown::default();
    }

    pub(super) fn clear(&mut self) {
        self.pending.clear();
    }

    fn cooldown(&mut self, kind: OfferKind, by: Color) -> &mut Cooldown {
        match kind {
            OfferKind::Draw => &mut self.draws[by],
            OfferKind::Takeback => &mut self.takebacks[by],
        }
    }
}
