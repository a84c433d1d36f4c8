//! A player's finished games against people, and what they add up to.

use crate::chess::Color;
use crate::db::{Sql, tuple};
use crate::protocol::{CommunityId, GameId, PlayerId, Result, Text, text};
use crate::rating::Score;
use crate::runtime::Context;

/// A game with a result, as one of its players had it.
#[derive(Clone, Copy)]
pub struct FinishedGame {
    pub game: GameId,
    pub side: Color,
    pub score: Score,
    pub opponent: PlayerId,
}

/// Rated or not, the oldest first: those in one community, or with none given, all of them.
pub fn of(
    cx: &Context,
    player: PlayerId,
    within: Option<CommunityId>,
) -> Result<Vec<FinishedGame>> {
    let sql = "SELECT games.id, mine.color, winner, theirs.player FROM seats AS mine
               JOIN games ON games.id = mine.game
               JOIN seats AS theirs ON theirs.game = mine.game AND theirs.player != mine.player
               JOIN places AS here ON here.id = mine.place
               JOIN places AS there ON there.id = theirs.place
               WHERE mine.player = ?1 AND mine.running = 0 AND imported_by IS NULL
                 AND reason NOT IN ('aborted', 'unfinished')
                 AND iif(rated_in IS NULL,
                         mine.account IS NOT NULL AND theirs.account IS NOT NULL
                             AND (?2 IS NULL OR ?2 IN (here.community, there.community)),
                         ?2 IS NULL OR ?2 = rated_in)
               ORDER BY ended, games.id";
    Ok(cx.db.all(sql, (player, within), |row| {
        let (game, side, winner, opponent) = tuple(row)?;
        Ok(FinishedGame {
            game,
            side,
            score: Score::of(side, winner),
            opponent,
        })
    })?)
}

/// The wins, draws and losses among the games that are `wanted`.
pub fn counts(games: &[FinishedGame], wanted: impl Fn(&FinishedGame) -> bool) -> [usize; 3] {
    [Score::Win, Score::Draw, Score::Loss].map(|score| {
        let fits = |game: &&FinishedGame| game.score == score && wanted(game);
        games.iter().filter(fits).count()
    })
}

/// The same in words: "won 3, drew 1, lost 0".
pub fn tally(games: &[FinishedGame], wanted: impl Fn(&FinishedGame) -> bool) -> Text {
    let [won, drew, lost] = counts(games, wanted);
    match won + drew + lost {
        0 => text!("no games"),
        _ => text!("won {}, drew {}, lost {}", won, drew, lost),
    }
}

/// The wins in a row at the end of `games`, and the most anywhere in them.
pub fn streaks(games: &[FinishedGame]) -> (usize, usize) {
    let runs = games.split(|game| game.score != Score::Win).map(<[_]>::len);
    runs.fold((0, 0), |(_, best), run| (run, best.max(run)))
}
