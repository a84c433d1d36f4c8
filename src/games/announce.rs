//! Posts about a game: one for each place where somebody sits, with the preferences of whoever
//! reads it.

use std::time::Duration;

use super::options::AT;
use super::{StoredGame, address, buttons, shown};
use crate::chess::{ByColor, Claim, Color};
use crate::club::preferences::Preferences;
use crate::club::{defaults, openings};
use crate::game::{Notice, Offer, OfferKind};
use crate::protocol::{
    BoardPost, Button, Message, Outcome, Result, Span, Style, Text, Topic, text,
};
use crate::render::Nameplate;
use crate::runtime::Context;
use crate::time::{DAY, HOUR, Moment, in_words};

/// A game as it is shown in one place.
pub struct View<'a> {
    pub stored: &'a StoredGame,
    /// Whose side of the board is at the bottom.
    pub side: Color,
    pub prefs: Preferences,
    /// Which of the two read this.
    pub readers: ByColor<bool>,
    pub now: Moment,
    pub players: ByColor<Nameplate>,
    /// Its web page, where there is a web board.
    pub url: Option<String>,
}

impl StoredGame {
    /// Posts what `compose` makes to each seat's place. Where both sit together, the player to
    /// move decides the look, unless that is the computer.
    pub fn announce(&self, cx: &Context, compose: impl Fn(&View) -> Message) -> Result<Outcome> {
        let (turn, seats) = (self.game.turn(), &self.seats);
        let together = seats.white.place.id == seats.black.place.id;
        let mut outcome = Outcome::default();
        let sides = match self.computer {
            Some((computer, _)) => vec![!computer],
            None if together => vec![turn],
            None => vec![turn, !turn],
        };
        let (players, url) = (self.nameplates(cx)?, address::url(cx, self.id)?);
        for side in sides {
            let mut prefs = Preferences::load(cx, self.player(side).id)?;
            prefs.describe |= together && Preferences::load(cx, self.player(!side).id)?.describe;
            let readers = ByColor::from_fn(|reader| together || reader == side);
            let message = compose(&View {
                stored: self,
                side,
                prefs,
                readers,
                now: cx.now,
                players: players.clone(),
                url: url.clone(),
            });
            if message.scene.is_some() {
                for reader in Color::ALL.into_iter().filter(|&reader| readers[reader]) {
                    shown::forget_others(cx, self.player(reader).id, self.id)?;
                }
            }
            let message = Message {
                live: self.game.is_live(),
                ..message.about(self.id)
            };
            outcome = outcome.post(seats[side].place.id, message);
        }
        Ok(outcome)
    }

    /// Posts the board after `news`, with whose move it is.
    pub fn announce_turn(&self, cx: &Context, news: impl Fn(&View) -> Text) -> Result<Outcome> {
        let opening = Text::from(openings::just_reached(cx.db, &self.game.line)?);
        let keeps = |side: Color| defaults::keeps_boards(cx, &self.seats[side].place);
        let keeps_boards = ByColor {
            white: keeps(Color::White)?,
            black: keeps(Color::Black)?,
        };
        let sign_in = buttons::sign_in(cx, self)?;
        let clock = self.game.clock.as_ref().filter(|_| self.game.is_live());
        let is_left_to_page = clock.is_none_or(|clock| clock.notice() != Notice::InChat);
        self.announce(cx, |view| {
            let turn = self.game.turn();
            let news = news(view);
            let is_routine =
                (news.is_empty() || news == view.last_move()) && self.game.line.claim().is_none();
            let mover = match is_left_to_page {
                true => view.ping_unless_on_page(turn),
                false => view.ping(turn),
            };
            let headline = Text::join([news.clone(), view.status(mover)], " ");
            let mut message = Message::from(text!("{}\n{}", headline, view.footer_with(&opening)))
                .scene(view.scene())
                .caption_if(is_routine)
                .on(Topic::Turn(self.id));
            message.board = Some(BoardPost {
                news,
                shrinks: !keeps_boards[view.side],
                starts_clock: self.game.is_live() && view.readers[turn],
            });
            if !view.readers[turn] || !self.is_person(turn) {
                return message;
            }
            let hint = Button::shortcut("Hint", format!("hint game:{}", self.id));
            let hint = self.computer.map(|_| hint.guard(AT, self.game.revision));
            message
                .buttons([move_button(self), buttons::type_a_move(self)])
                .buttons(hint)
                .buttons(sign_in.clone())
                .buttons(buttons::without_commands(self))
        })
    }
}

impl View<'_> {
    pub fn name(&self, side: Color) -> Text {
        self.stored.player(side).into()
    }

    /// Notifies `side` in their own place, and only names them in the other's.
    pub fn ping(&self, side: Color) -> Text {
        if self.readers[side] && self.stored.is_person(side) {
            self.stored.player(side).ping()
        } else {
            self.name(side)
        }
    }

    /// The same for news that the game's web page shows well enough by itself.
    pub fn ping_unless_on_page(&self, side: Color) -> Text {
        match self.stored.is_played_on_page {
            true => self.name(side),
            false => self.ping(side),
        }
    }

    /// "alice played *1. e4*."
    pub fn last_move(&self) -> Text {
        let (game, mover) = (&self.stored.game, !self.stored.game.turn());
        let earlier = game.line.moves().len().saturating_sub(1);
        let written = self.prefs.moves(&game.line, earlier);
        text!("{} played *{}*.", self.name(mover), written)
    }

    /// "Check! bob to move."
    pub fn status(&self, mover: Text) -> Text {
        let line = &self.stored.game.line;
        let check = line.position().is_check().then(|| text!("*Check!* "));
        let claim = line.claim().map(|claim| {
            let ground = match claim {
                Claim::ThreefoldRepetition => "This position has stood three times",
                Claim::FiftyMoves => "Fifty moves have passed with no capture or pawn move",
            };
            text!(
                " {}, so either player can claim a draw with `/draw game:{}`.",
                ground,
                self.stored.id
            )
        });
        text!("{}{} to move.{}", check, mover, claim)
    }

    /// "Game 3 · move due Mon 28 Dec 12:00 UTC".
    pub fn footer(&self) -> Text {
        self.footer_with(&Text::default())
    }

    /// "Game 3 · French Defense · move due Mon 28 Dec 12:00 UTC".
    pub fn footer_with(&self, opening: &Text) -> Text {
        let (stored, game) = (self.stored, &self.stored.game);
        let away = stored.away_until.map(|until| {
            let until = self.prefs.time(until);
            text!("{} is on vacation until {}", self.name(game.turn()), until)
        });
        let deadline = stored.deadline().map(|deadline| match deadline > self.now {
            _ if stored.is_stopped(self.now) => {
                text!("clock stopped until its board is posted")
            }
            // A live clock starts on delivery, so a fixed time of day would be wrong on a late board.
            true if game.is_live() => {
                let shown = format!("in {}", in_words(deadline.since(self.now)));
                let due = Span::Time {
                    at: deadline,
                    shown,
                };
                text!("move due {}", due)
            }
            true => text!("move due {}", self.prefs.time(deadline)),
            false => text!("out of time"),
        });
        let paused =
            (game.is_paused()).then(|| text!("paused until both `/resume game:{}`", stored.id));
        let offers = (game.offers.pending().iter()).map(|&offer| offer_in_words(stored, offer));
        let level =
            (stored.computer).map(|(_, level)| text!("level {}", level.number().to_string()));
        let parts = [
            text!("Game {}", stored.id),
            level.into(),
            opening.clone(),
            away.into(),
            deadline.into(),
            paused.into(),
        ];
        Text::join(parts.into_iter().chain(offers).chain(self.link()), " · ")
    }

    pub fn link(&self) -> Option<Text> {
        Some(Text::page("Open the board", self.url.clone()?))
    }
}

/// Opens tap-to-move.
pub fn move_button(stored: &StoredGame) -> Button {
    let button = Button::shortcut("Move", format!("tap game:{}", stored.id));
    button.guard(AT, stored.game.revision).style(Style::Primary)
}

/// "2d 23h", "5h 07m" or "9:58".
pub fn clock_face(left: Duration) -> String {
    let (seconds, minutes, hours) = (left.as_secs(), left.as_secs() / 60, left.as_secs() / 3600);
    if left >= DAY {
        format!("{}d {}h", hours / 24, hours % 24)
    } else if left >= HOUR {
        format!("{hours}h {:02}m", minutes % 60)
    } else {
        format!("{minutes}:{:02}", seconds % 60)
    }
}

pub fn offer_noun(kind: OfferKind) -> &'static str {
    match kind {
        OfferKind::Draw => "draw offer",
        OfferKind::Takeback => "takeback request",
    }
}

/// "alice's draw offer".
pub fn offer_in_words(stored: &StoredGame, offer: Offer) -> Text {
    text!("{}'s {}", stored.player(offer.by), offer_noun(offer.kind))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::time::{MINUTE, SECOND};

    #[test]
    fn a_clock_face_never_shows_more_than_is_left() {
        let faces = [
            3 * DAY - SECOND,
            5 * HOUR + 7 * MINUTE,
            10 * MINUTE - SECOND / 2,
        ]
        .map(clock_face);
        assert_eq!(faces, ["2d 23h", "5h 07m", "9:59"]);
    }
}
