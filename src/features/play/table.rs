//! What handlers do with a table: ask who may see it, and carry a change through.

use crate::chess::Color;
use crate::db::{Sql, value};
use crate::game::{Game, Reason};
use crate::protocol::{GameId, GameSummary, Message, Outcome, PlayerId, Result, Text, text};
use crate::runtime::{Call, Context};
use crate::table::Table;

/// The job that looks at a game's clock when its time is up.
pub const DEADLINE_JOB: &str = "deadline";

impl Table {
    pub fn may_be_seen_by(&self, call: &Call) -> bool {
        self.side_of(call.player.id).is_some()
            || self
                .import
                .as_ref()
                .is_some_and(|import| import.by == call.player.id)
            || self.is_visible_from(&call.place)
    }

    /// Whether an answer about it must be kept from the others where `call` was made. Whoever
    /// imported a game decides where to show it.
    pub fn is_secret_for(&self, call: &Call) -> bool {
        self.import.is_none() && !self.is_visible_from(&call.place)
    }

    /// Saves a change to the line or the clock, says `news`, and lets other features react.
    pub fn go_on(&self, cx: &Context, news: Outcome) -> Result<Outcome> {
        let mut outcome = self.save(cx)?.then(news);
        for react in cx.registry.features().filter_map(|it| it.after_move) {
            let reaction = react(cx, self)?;
            let has_acted = reaction.game.is_some();
            outcome = outcome.then(reaction);
            // A reaction that moved, as a plan does, has already told the others of a later state.
            if has_acted && self.is_outdated(cx)? {
                break;
            }
        }
        Ok(outcome)
    }

    fn is_outdated(&self, cx: &Context) -> Result<bool> {
        let sql = "SELECT revision != ? FROM games WHERE id = ?";
        Ok(cx.db.one(sql, (self.game.revision, self.id), value)?)
    }

    /// Tells `side` that their command worked, if its posts go where they are not looking. Where
    /// everyone would have to read that, the game's thread in this channel is near enough.
    pub fn receipt(&self, call: &Call, side: Color, done: Text) -> Outcome {
        let (there, here) = (&self.seats[side].place, &call.place);
        if there.is_same_as(here)
            || there.shares_channel_with(here) && !here.platform.has_private_answers()
        {
            return Outcome::default();
        }
        let text = text!("{} Game {} is in {}", done, self.id, there.link());
        Outcome::answer(
            Message::from(text)
                .about(self.id)
                .secret_if(self.is_secret_for(call)),
        )
    }
}

/// Sets the timers afresh in each game that waits for `player`.
pub fn retime(cx: &Context, player: PlayerId, except: Option<GameId>) -> Result<Outcome> {
    let mut outcome = Outcome::default();
    for sitting in super::running_of(cx, player)?
        .iter()
        .filter(|sitting| sitting.my_turn && Some(sitting.game) != except)
    {
        outcome = outcome.then(Table::load(cx, sitting.game)?.go_on(cx, Outcome::default())?);
    }
    Ok(Outcome {
        game: None,
        ..outcome
    })
}

pub fn summary(cx: &Context, id: GameId) -> Result<GameSummary> {
    let table = Table::load(cx, id)?;
    let Game { line, ending, .. } = &table.game;
    Ok(GameSummary {
        id,
        white: table.player(Color::White).name.clone(),
        black: table.player(Color::Black).name.clone(),
        fen: line.position().fen(),
        moves: line
            .steps()
            .map(|(position, played)| position.uci(played))
            .collect(),
        result: ending.map_or("*", |ending| ending.result()),
        reason: ending
            .map(|ending| ending.reason)
            .filter(|&reason| reason != Reason::Unfinished)
            .map(Reason::name),
    })
}
