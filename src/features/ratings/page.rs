//! One page of a leaderboard, which is shown three ways from the same cells: as a card, as text
//! and as rows for programs.

use serde_json::json;

use crate::club::leaderboard;
use crate::club::ratings::{
    ALL_TIME, Measure, Pool, RatingList, RatingStanding, closing_of, is_listed, is_rebuilding,
};
use crate::club::web::UNLISTED;
use crate::identity::Player;
use crate::protocol::paging::{LENGTH, Paging};
use crate::protocol::views::Panel;
use crate::protocol::{Message, PlayerId, Result, Text, text};
use crate::runtime::Context;

#[derive(Clone, Copy)]
pub enum View {
    AllTime(Measure),
    /// By the ratings that start afresh with the season of this number.
    Season(i64),
}

impl View {
    pub fn season(self) -> i64 {
        match self {
            Self::AllTime(_) => ALL_TIME,
            Self::Season(number) => number,
        }
    }

    fn measure(self) -> Measure {
        match self {
            Self::AllTime(measure) => measure,
            Self::Season(_) => Measure::Rating,
        }
    }
}

pub struct Page {
    view: View,
    pub pool: Pool,
    lines: Vec<Line>,
    players: usize,
    pub paging: Paging,
    /// It is from a season that has been closed.
    pub is_final: bool,
    is_being_updated: bool,
}

type Line = leaderboard::Line<RatingStanding>;
type Figure = leaderboard::Figure<RatingStanding>;

const RATING: Figure = ("Rating", |line| line.rating.to_string());
const GAMES: Figure = ("Games", |line| line.standing.games.to_string());
const WINS: Figure = ("Wins", |line| line.standing.wins.counted.to_string());
const STREAK: Figure = ("Streak", |line| line.standing.streak.counted.to_string());
const BEST: Figure = ("Best", |line| line.standing.best_streak.to_string());

impl Page {
    /// The page nearest to `number`, with the asker's own row added if it is on another.
    pub fn load(
        cx: &Context,
        list: &RatingList,
        view: View,
        number: usize,
        asker: Option<PlayerId>,
    ) -> Result<Self> {
        let closed = closing_of(cx, list.community, list.season)?;
        let ranking = (closed.is_none().then(|| list.ranking(cx, view.measure()))).transpose()?;
        let players = match &ranking {
            Some(ranking) => ranking.players,
            None => list.placed(cx)?,
        };
        let is_being_updated = match &ranking {
            Some(ranking) => !ranking.is_current || is_rebuilding(cx, list.community)?,
            None => list.is_closing,
        };
        let paging = Paging::nearest(number, players);
        let skipped = paging.skipped();
        // Others may read the answer, so a row with a hidden name is not marked as the asker's.
        let asker = match asker {
            Some(asker) if is_listed(cx, asker)? => Some(asker),
            _ => None,
        };
        let places = match ranking {
            None => list.placings(cx, skipped, LENGTH, asker)?,
            Some(ranking) => {
                let players = ranking.page(cx, skipped, LENGTH)?;
                let mut places = Vec::from_iter((skipped + 1..).zip(players));
                if let Some(asker) = asker
                    && let Some(rank) = ranking.place_of(cx, asker)?
                    && let Err(gap) = places.binary_search(&(rank, asker))
                {
                    places.insert(gap, (rank, asker));
                }
                let standing = |(rank, player)| Ok((rank, list.standing(cx, player)?));
                places.into_iter().map(standing).collect::<Result<_>>()?
            }
        };

        let line = |(rank, standing): (usize, RatingStanding)| {
            let (name, handle) = shown_name(cx, list, standing.player)?;
            Ok(Line {
                rank,
                player: standing.player,
                name,
                handle,
                rating: standing.rating_at(closed.unwrap_or(cx.now)),
                is_asker: asker == Some(standing.player),
                standing,
            })
        };
        Ok(Self {
            view,
            pool: list.pool,
            lines: places.into_iter().map(line).collect::<Result<_>>()?,
            players,
            paging,
            is_final: closed.is_some(),
            is_being_updated,
        })
    }

    pub fn has_asker(&self) -> bool {
        self.lines.iter().any(|line| line.is_asker)
    }

    /// The player in the first row.
    pub fn leader_id(&self) -> Option<PlayerId> {
        self.lines.first().map(|line| line.player)
    }

    /// The name in the first row.
    pub fn leader(&self) -> Option<Text> {
        self.lines
            .first()
            .map(|line| Text::from(&line.name).naming(line.standing.player))
    }

    pub fn message(&self) -> Message {
        let heading = text!("*{}* · {}", self.title(), self.subtitle());
        if self.lines.is_empty() {
            return heading.into();
        }
        let caveat = (self.view.measure() != Measure::Rating)
            .then(|| text!("Repeat wins over one opponent are left out: `/ratings` explains."));
        let lines = self.lines.iter().map(|line| self.in_words(line));
        let all = [heading].into_iter().chain(lines).chain(caveat);
        let card = leaderboard::card(self.title(), self.subtitle(), self.figures(), &self.lines);
        Message::from(Text::join(all, "\n")).card(card)
    }

    /// For the club's web page. `None` if nobody is on it.
    pub fn panel(&self) -> Option<Panel> {
        let heading = (self.title(), self.subtitle());
        let panel = || leaderboard::panel(heading, self.figures(), &self.lines, self.paging);
        (!self.lines.is_empty()).then(panel)
    }

    pub fn rows(&self) -> Vec<serde_json::Value> {
        let row = |line: &Line| {
            json!({
                "rank": line.rank,
                "name": line.name,
                "rating": line.rating.points(),
                "games": line.standing.games,
                "uncertain": line.rating.is_uncertain(),
                "wins": line.standing.wins.counted,
                "streak": line.standing.streak.counted,
            })
        };
        self.lines.iter().map(row).collect()
    }

    fn title(&self) -> String {
        match self.view {
            View::AllTime(Measure::Rating) => "Leaderboard".into(),
            View::AllTime(Measure::Wins) => "Most wins".into(),
            View::AllTime(Measure::Streak) => "Winning streaks".into(),
            View::Season(number) if self.is_final => format!("Season {number}, final table"),
            View::Season(number) => format!("Season {number}"),
        }
    }

    fn subtitle(&self) -> String {
        let extent = leaderboard::extent(self.players, self.paging);
        let state = if self.is_being_updated {
            " · being updated"
        } else {
            ""
        };
        format!("{} · {extent}{state}", self.pool.title())
    }

    fn figures(&self) -> &'static [Figure] {
        match self.view.measure() {
            Measure::Rating => &[RATING, GAMES],
            Measure::Wins => &[WINS, GAMES, RATING],
            Measure::Streak => &[STREAK, BEST, RATING],
        }
    }

    fn in_words(&self, line: &Line) -> Text {
        let figures = (self.figures().iter())
            .map(|(heading, cell)| text!("{} {}", heading.to_lowercase(), cell(line)));
        line.in_words(Text::join(figures, ", "))
            .naming(line.standing.player)
    }
}

/// Only a closed season's table has rows for those who have left the leaderboards.
fn shown_name(
    cx: &Context,
    list: &RatingList,
    player: PlayerId,
) -> Result<(String, Option<String>)> {
    let player = Player::load(cx.db, player)?.known_in(cx.db, Some(list.community))?;
    Ok(
        match player.name == Player::ERASED || is_listed(cx, player.id)? {
            true => (player.name.clone(), player.handle()),
            false => (UNLISTED.into(), None),
        },
    )
}
