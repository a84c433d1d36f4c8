//! Counting a round's votes, and showing the count.

use std::cmp::Reverse;

use serde_json::json;

use super::ballot::Choice;
use super::store::VoteGame;
use crate::db::{Sql, tuple};
use crate::features::play::{self, Table};
use crate::features::settings::Preferences;
use crate::identity::Player;
use crate::protocol::{Message, Outcome, Result, Text, counted, text};
use crate::render::{Arrow, Tone};
use crate::runtime::{Call, Context};

const MOST_SHOWN: usize = 10;
const MOST_BUTTONS: usize = 5;

/// Each choice with its votes, the leader first.
pub struct Tally(Vec<(Choice, usize)>);

impl Tally {
    /// One vote counts for each player, and none for the opponent, even where accounts were
    /// linked after voting. Nor does that of someone since barred, or one for a draw that is no
    /// longer on offer.
    pub fn count(cx: &Context, vote: &VoteGame, table: &Table) -> Result<Self> {
        let sql = "SELECT choice, player, max(votes.id) AS cast_as
                   FROM votes JOIN accounts ON accounts.id = account
                   WHERE vote_game = ? AND player != ? GROUP BY player ORDER BY cast_as";
        let opponent = table.player(!vote.color).id;
        let mut keys: Vec<String> = Vec::new();
        for (key, voter, _) in (cx.db).all(sql, (vote.id, opponent), tuple::<(_, _, i64)>)? {
            if !vote.bars(cx, &Player::load(cx.db, voter)?)? {
                keys.push(key);
            }
        }
        let mut counts: Vec<(Choice, usize)> = Vec::new();
        for choice in keys.iter().filter_map(|key| Choice::from_key(key, table)) {
            match counts.iter_mut().find(|(known, _)| *known == choice) {
                Some((_, votes)) => *votes += 1,
                None => counts.push((choice, 1)),
            }
        }
        // The sort is stable, so choices that tie stay in the order of their oldest votes.
        counts.sort_by_key(|&(_, votes)| Reverse(votes));
        Ok(Self(counts))
    }

    pub fn leader(&self) -> Option<Choice> {
        self.0.first().map(|&(choice, _)| choice)
    }

    /// The closed round, in the place of its running count.
    pub fn result(&self, table: &Table) -> Message {
        let is_tied = matches!(self.0[..], [(_, first), (_, second), ..] if first == second);
        let text = text!(
            "Voting on move {} has closed. {}{}",
            table.game.line.position().move_number(),
            self.in_words(table, &Preferences::default()),
            is_tied.then_some(" The tie goes to the oldest vote.")
        );
        Message::from(text).about(table.id).in_slot(slot(table))
    }

    /// "*e4*: 3 votes · d4: 1 vote."
    fn in_words(&self, table: &Table, taste: &Preferences) -> Text {
        if self.0.is_empty() {
            return text!("No votes yet.");
        }
        let entry = |(rank, &(choice, votes)): (usize, &(Choice, usize))| {
            let label = match (rank, choice.label(table, taste)) {
                (0, label) => text!("*{}*", label),
                (_, label) => label.into(),
            };
            text!("{}: {}", label, counted(votes, "vote"))
        };
        let shown = self.0.iter().enumerate().take(MOST_SHOWN).map(entry);
        let others = self.0.len().saturating_sub(MOST_SHOWN);
        let more = (others > 0).then(|| text!("{} more", others));
        Text::join(shown.chain(more), " · ").and(".")
    }

    /// The open round, with buttons for its leading moves.
    fn standing(
        &self,
        cx: &Context,
        vote: &VoteGame,
        table: &Table,
        taste: &Preferences,
    ) -> Result<Message> {
        let line = &table.game.line;
        let closing = match vote.idle {
            true => text!("The first vote starts the countdown; it must come by"),
            false => text!("Voting closes"),
        };
        let text = text!(
            "*Vote* on the channel's move {} with `/vote` and a move. {} {}.\n{}",
            line.position().move_number(),
            closing,
            taste.time(vote.deadline(cx)?),
            self.in_words(table, taste)
        );
        let leading = self.0.iter().take(MOST_BUTTONS);
        let buttons = leading.map(|&(choice, _)| choice.button(table, choice.label(table, taste)));
        Ok(Message::from(text).buttons(buttons).about(table.id))
    }
}

fn slot(table: &Table) -> String {
    format!("vote {} {}", table.id, table.game.revision)
}

/// Brings the channel's count up to date.
pub fn post(cx: &Context, vote: &VoteGame, table: &Table) -> Result<Outcome> {
    let tally = Tally::count(cx, vote, table)?;
    let standing = tally.standing(cx, vote, table, &Preferences::default())?;
    Ok(Outcome::default().post(vote.place.id, standing.in_slot(slot(table))))
}

/// The board, with the leading moves as arrows, and the count.
pub fn show(cx: &Context, call: &Call, vote: &VoteGame) -> Result<Outcome> {
    let table = vote.table(cx)?;
    if table.game.turn() != vote.color {
        let board = play::show(cx, call, &table, table.game.line.moves().len())?;
        return Ok(Outcome::answer(board).about(table.id));
    }
    let (tally, taste) = (
        Tally::count(cx, vote, &table)?,
        Preferences::load(cx, call.player.id)?,
    );
    let mut scene = taste.scene(&table.game.line, vote.color);
    for (rank, &(choice, _)) in tally.0.iter().enumerate().take(MOST_BUTTONS) {
        if let Choice::Play(played) = choice {
            let tone = if rank == 0 { Tone::Good } else { Tone::Neutral };
            let position = table.game.line.position();
            scene.arrows.push(Arrow::of(played, position, tone));
        }
    }
    let row =
        |&(choice, votes): &(Choice, usize)| json!({ "move": choice.key(&table), "votes": votes });
    Ok(Outcome {
        rows: tally.0.iter().map(row).collect(),
        ..Outcome::answer(tally.standing(cx, vote, &table, &taste)?.scene(scene)).about(table.id)
    })
}
