//! A community's solvers in order of puzzle rating: as a card, as text and as rows for programs.

use serde_json::json;

use super::standing::Standing;
use crate::db::{Sql, value};
use crate::features::admin;
use crate::features::leaderboard::PAGE;
use crate::features::ratings;
use crate::identity::Player;
use crate::protocol::{
    Button, Code, CommunityId, Message, Outcome, PlayerId, Result, Text, counted, text,
};
use crate::rating::Rating;
use crate::render::{Align, Card, Column, Row};
use crate::runtime::{Call, Context};

const TITLE: &str = "Puzzle leaderboard";
const LENGTH: usize = 10;
const PUZZLES_TO_RANK: u32 = 3;

struct Line {
    rank: usize,
    name: String,
    rating: Rating,
    standing: Standing,
    is_asker: bool,
}

pub fn show(cx: &Context, call: &Call) -> Result<Outcome> {
    let community = ratings::community_of(call)?;
    let ranked = ranked(cx, community)?;
    let own = ranked.iter().position(|&player| player == call.player.id);
    let absence = (own.is_none().then(|| why_unranked(cx, call, community))).transpose()?;
    if ranked.is_empty() {
        let none = text!("Nobody here is ranked at puzzles yet. {}", absence);
        return Ok(Outcome::answer(none));
    }
    let pages = ranked.len().div_ceil(LENGTH);
    let asked = call.args.number(PAGE.key).unwrap_or(1);
    let page = asked.clamp(1, pages as i64) as usize;
    let turn_to = |label, page| Button::new(label, format!("puzzle leaderboard page:{page}"));
    if page as i64 != asked && !call.pressed {
        let last = turn_to("", pages).id;
        let cause = text!("There is no page {}: the last is `/{}`.", asked, last);
        return Err(Code::BadArgument.because(cause));
    }

    let shown = (ranked.iter().enumerate())
        .filter(|&(index, _)| index / LENGTH + 1 == page || Some(index) == own);
    let line = |(index, &player)| {
        let standing = Standing::load(cx, player)?;
        Ok(Line {
            rank: index + 1,
            name: Player::load(cx.db, player)?.name,
            rating: standing.rating_at(cx.now),
            standing,
            is_asker: Some(index) == own,
        })
    };
    let lines = shown.map(line).collect::<Result<Vec<_>>>()?;
    let subtitle = match counted(ranked.len(), "player") {
        players if pages == 1 => players,
        players => format!("{players} · page {page} of {pages}"),
    };
    let heading = text!("*{}* · {}", TITLE, &subtitle);
    let text = [heading].into_iter().chain(lines.iter().map(in_words));
    let message = Message::from(Text::join(text.chain(absence), "\n"))
        .card(card(subtitle, &lines))
        .buttons((page > 1).then(|| turn_to("Previous page", page - 1)))
        .buttons((page < pages).then(|| turn_to("More", page + 1)));
    Ok(Outcome {
        rows: lines.iter().map(row).collect(),
        ..Outcome::answer(message)
    })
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
    let tried = Standing::load(cx, call.player.id)?.tried;
    Ok(if !ratings::is_listed(cx, call.player.id)? {
        text!("You have left the leaderboards. To come back: `/leaderboard listed:yes`")
    } else if admin::is_barred(cx, community, &call.player)? {
        text!("You are not ranked while you are barred here.")
    } else if tried < PUZZLES_TO_RANK {
        let left = counted(PUZZLES_TO_RANK - tried, "more rated puzzle");
        text!("You need {} to be ranked: `/puzzle` gives you one.", left)
    } else {
        text!("To be ranked here too, ask for a `/puzzle` here.")
    })
}

fn in_words(line: &Line) -> Text {
    let who = match line.is_asker {
        true => text!("{}. *{}* (you)", line.rank, &line.name),
        false => text!("{}. {}", line.rank, &line.name),
    };
    let (rating, Standing { solved, tried, .. }) = (line.rating.to_string(), &line.standing);
    text!(
        "{}: rating {}, solved {} of {}",
        who,
        rating,
        *solved,
        *tried
    )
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

fn card(subtitle: String, lines: &[Line]) -> Card {
    let column = |heading: &str| Column {
        heading: heading.into(),
        align: match heading {
            "Player" => Align::Left,
            _ => Align::Right,
        },
    };
    let row = |line: &Line| Row {
        cells: vec![
            line.rank.to_string(),
            line.name.clone(),
            line.rating.to_string(),
            line.standing.solved.to_string(),
            line.standing.tried.to_string(),
        ],
        highlight: line.is_asker,
    };
    let headings = ["#", "Player", "Rating", "Solved", "Tried"];
    Card::Table {
        title: TITLE.into(),
        subtitle,
        columns: headings.map(column).into(),
        rows: lines.iter().map(row).collect(),
    }
}
