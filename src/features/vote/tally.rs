//! Counting a round's votes, and showing the count.

use serde_json::json;

use super::choice::Choice;
use super::store::VoteGame;
use crate::club::preferences::Preferences;
use crate::db::{Sql, tuple};
use crate::games::{StoredGame, board};
use crate::protocol::{Message, Outcome, Result, Text, counted, text};
use crate::render::{Arrow, Tone};
use crate::runtime::{Call, Context};

const MOST_SHOWN: usize = 10;
const MOST_BUTTONS: usize = 5;

/// Each choice with its votes, the leader first.
pub struct Tally(Vec<(Choice, usize)>);

impl Tally {
    /// The vote of someone since barred is dropped. One for a draw that is no longer on offer does
    /// not count. It costs the same however many have voted.
    pub fn count(cx: &Context, vote: &VoteGame, stored: &StoredGame) -> Result<Self> {
        let sql = "DELETE FROM votes WHERE vote_game = ? AND account IN (
                       SELECT theirs.id FROM bars CROSS JOIN accounts ON accounts.id = bars.account
                       CROSS JOIN accounts AS theirs USING (player) WHERE community = ?)";
        cx.db.run(sql, (vote.id, vote.place.community))?;
        let sql =
            "SELECT choice, votes FROM vote_counts AS counted WHERE vote_game = ?1 AND votes > 0
                   ORDER BY votes DESC, (
                       SELECT min(id) FROM votes WHERE vote_game = ?1 AND choice = counted.choice)";
        let counts = cx
            .db
            .all(sql, [vote.id], tuple::<(String, usize)>)?
            .into_iter();
        let open = |(key, votes): (String, _)| Some((Choice::from_key(&key, stored)?, votes));
        Ok(Self(counts.filter_map(open).collect()))
    }

    pub fn leader(&self) -> Option<Choice> {
        self.0.first().map(|&(choice, _)| choice)
    }

    /// The final count, which replaces the post with the running count.
    pub fn result(&self, stored: &StoredGame) -> Message {
        let is_tied = matches!(self.0[..], [(_, first), (_, second), ..] if first == second);
        let text = text!(
            "Voting on move {} has closed. {}{}",
            stored.game.line.position().move_number(),
            self.in_words(stored, &Preferences::default()),
            is_tied.then_some(" The tie goes to the oldest vote.")
        );
        Message::from(text).about(stored.id).in_slot(slot(stored))
    }

    /// "*e4*: 3 votes · d4: 1 vote."
    fn in_words(&self, stored: &StoredGame, prefs: &Preferences) -> Text {
        if self.0.is_empty() {
            return text!("No votes yet.");
        }
        let entry = |(rank, &(choice, votes)): (usize, &(Choice, usize))| {
            let label = match (rank, choice.label(stored, prefs)) {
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
    fn status(
        &self,
        cx: &Context,
        vote: &VoteGame,
        stored: &StoredGame,
        prefs: &Preferences,
    ) -> Result<Message> {
        let line = &stored.game.line;
        let closing = match vote.idle {
            true => text!("The first vote starts the countdown; it must come by"),
            false => text!("Voting closes"),
        };
        let text = text!(
            "*Vote* on the channel's move {} with `/vote` and a move. {} {}.\n{}",
            line.position().move_number(),
            closing,
            prefs.time(vote.deadline(cx)?),
            self.in_words(stored, prefs)
        );
        let leading = self.0.iter().take(MOST_BUTTONS);
        let buttons =
            leading.map(|&(choice, _)| choice.button(stored, choice.label(stored, prefs)));
        Ok(Message::from(text).buttons(buttons).about(stored.id))
    }
}

fn slot(stored: &StoredGame) -> String {
    format!("vote {} {}", stored.id, stored.game.revision)
}

/// Brings the channel's count up to date.
pub fn post(cx: &Context, vote: &VoteGame, stored: &StoredGame) -> Result<Outcome> {
    let tally = Tally::count(cx, vote, stored)?;
    let status = tally.status(cx, vote, stored, &Preferences::usual(cx))?;
    Ok(Outcome::default().post(vote.place.id, status.in_slot(slot(stored))))
}

/// The board, with the leading moves as arrows, and the count.
pub fn show(cx: &Context, call: &Call) -> Result<Outcome> {
    let vote = &VoteGame::meant_by(cx, call)?;
    let stored = vote.load_game(cx)?;
    if stored.game.turn() != vote.color {
        let board = board::show(cx, call, &stored, stored.game.line.moves().len())?;
        return Ok(Outcome::answer(board).about(stored.id));
    }
    let tally = Tally::count(cx, vote, &stored)?;
    let prefs = Preferences::load(cx, call.player.id)?;
    let scene = stored.scene(cx, &prefs, &stored.game.line, vote.color)?;
    let mut scene = scene.with_headline(format!("Vote on {}'s move", vote.color));
    for (rank, &(choice, _)) in tally.0.iter().enumerate().take(MOST_BUTTONS) {
        if let Choice::Play(played) = choice {
            let tone = if rank == 0 { Tone::Good } else { Tone::Neutral };
            let position = stored.game.line.position();
            scene.arrows.push(Arrow::of(played, position, tone));
        }
    }
    let row =
        |&(choice, votes): &(Choice, usize)| json!({ "move": choice.key(&stored), "votes": votes });
    Ok(
        Outcome::answer(tally.status(cx, vote, &stored, &prefs)?.scene(scene))
            .about(stored.id)
            .rows(tally.0.iter().map(row)),
    )
}
