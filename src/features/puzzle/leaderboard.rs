//! A community's solvers in order of puzzle rating: as a card, as text and as rows for programs.

use serde_json::json;

use super::rating::SolverRating;
use crate::club::leaderboard::{self, HAS_LEFT};
use crate::club::{access, bars, ratings};
use crate::db::{Sql, value};
use crate::identity::Player;
use crate::protocol::paging::{self, LENGTH, Paging};
use crate::protocol::views::{ClubPage, Panel};
use crate::protocol::{CommunityId, Message, Outcome, PlayerId, Result, Text, counted, text};
use crate::runtime::{Call, Context};

const TITLE: &str = "Puzzle leaderboard";
const COMMAND: &str = "puzzle leaderboard";
const PUZZLES_TO_RANK: u32 = 3;

type Line = leaderboard::Line<SolverRating>;

const FIGURES: [leaderboard::Figure<SolverRating>; 3] = [
    ("Rating", |line| line.rating.to_string()),
    ("Solved", |line| line.standing.solved.to_string()),
    ("Tried", |line| line.standing.tried.to_string()),
];

pub fn show(cx: &Context, call: &Call) -> Result<Outcome> {
    let community = access::community_of(call)?;
    let ranked = ranked(cx, community)?;
    let own = ranked.iter().position(|&player| player == call.player.id);
    let absence = (own.is_none().then(|| why_unranked(cx, call, community))).transpose()?;
    if ranked.is_empty() {
        let none = text!("Nobody here is ranked at puzzles yet. {}", absence);
        return Ok(Outcome::answer(none));
    }
    let paging = Paging::nearest(paging::asked(&call.args), ranked.len());
    paging.ensure_as_asked(call.pressed, COMMAND)?;

    let lines = lines(cx, community, &ranked, paging, own)?;
    let subtitle = leaderboard::extent(ranked.len(), paging);
    let heading = text!("*{}* · {}", TITLE, &subtitle);
    let text = [heading].into_iter().chain(lines.iter().map(in_words));
    let message = Message::from(Text::join(text.chain(absence), "\n"))
        .card(leaderboard::card(TITLE.into(), subtitle, &FIGURES, &lines))
        .buttons(paging.buttons(COMMAND));
    Ok(Outcome::answer(message).rows(lines.iter().map(row)))
}

/// The same for the club's web page.
pub fn view(cx: &Context, community: CommunityId, page: ClubPage) -> Result<Vec<Panel>> {
    let Some(number) = leaderboard::page_on(page) else {
        return Ok(Vec::new());
    };
    let ranked = ranked(cx, community)?;
    let paging = Paging::nearest(number, ranked.len());
    if ranked.is_empty() || paging.number != number {
        return Ok(Vec::new());
    }
    let lines = lines(cx, community, &ranked, paging, None)?;
    let heading = (TITLE.into(), leaderboard::extent(ranked.len(), paging));
    Ok(vec![leaderboard::panel(heading, &FIGURES, &lines, paging)])
}

/// One page of those who are `ranked`, and the asker's `own` line wherever that is.
fn lines(
    cx: &Context,
    community: CommunityId,
    ranked: &[PlayerId],
    paging: Paging,
    own: Option<usize>,
) -> Result<Vec<Line>> {
    let shown = (ranked.iter().enumerate())
        .filter(|&(index, _)| index / LENGTH + 1 == paging.number || Some(index) == own);
    let line = |(index, &player)| {
        let standing = SolverRating::load(cx, player)?;
        let player = Player::load(cx.db, player)?.known_in(cx.db, Some(community))?;
        Ok(Line {
            rank: index + 1,
            player: player.id,
            handle: player.handle(),
            name: player.name,
            rating: standing.rating_at(cx.now),
            standing,
            is_asker: Some(index) == own,
        })
    };
    shown.map(line).collect()
}

fn ranked(cx: &Context, community: CommunityId) -> Result<Vec<PlayerId>> {
    let sql = "SELECT player FROM puzzle_ratings
               WHERE tried >= ?2 AND player IN (
                   SELECT player FROM puzzle_solvers JOIN accounts ON id = account
                   WHERE community = ?1
                   EXCEPT SELECT player FROM bars JOIN accounts ON id = account
                   WHERE community = ?1)
               AND player NOT IN (SELECT player FROM unlisted)
               ORDER BY rating DESC, player";
    Ok(cx.db.all(sql, (community, PUZZLES_TO_RANK), value)?)
}

fn why_unranked(cx: &Context, call: &Call, community: CommunityId) -> Result<Text> {
    let tried = SolverRating::load(cx, call.player.id)?.tried;
    Ok(if !ratings::is_listed(cx, call.player.id)? {
        Text::markup(HAS_LEFT)
    } else if bars::is_barred(cx, community, &call.player)? {
        bars::NOT_RANKED.into()
    } else if tried < PUZZLES_TO_RANK {
        let left = counted(PUZZLES_TO_RANK - tried, "more rated puzzle");
        text!("You need {} to be ranked: `/puzzle` gives you one.", left)
    } else {
        text!("To be ranked here too, ask for a `/puzzle` here.")
    })
}

fn in_words(line: &Line) -> Text {
    let (rating, SolverRating { solved, tried, .. }) = (line.rating.to_string(), &line.standing);
    line.in_words(text!("rating {}, solved {} of {}", rating, *solved, *tried))
}

fn row(line: &Line) -> serde_json::Value {
    json!({
        "rank": line.rank,
        "name": line.name,
        "rating": line.rating.points(),
        "games": line.standing.tried,
        "uncertain": line.rating.is_uncertain(),
        "solved": line.standing.solved,
    })
}
