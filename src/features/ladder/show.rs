//! The ladder as text, as a card, as rows for programs and on the club's web page.

use serde_json::json;

use super::challenge;
use super::roster::{Member, Roster, Status, ladder_here};
use crate::club::ladder::Ladder;
use crate::club::{leaderboard, web};
use crate::protocol::paging::{self, Paging};
use crate::protocol::views::{Cell, ClubPage, Panel, PanelBody, Table};
use crate::protocol::{
    Button, CommunityId, Message, Opt, Outcome, Result, Style, Text, counted, text,
};
use crate::render::{Align, Card, Column, Row};
use crate::runtime::{Call, Command, Context};

pub const SHOW: Command = Command::new(
    "ladder show",
    "Show the ladder, and whom you can challenge",
    show,
)
.aliases(&["", "list", "standings", "table"])
.options(&[PAGE.spec]);

const PAGE: Opt<i64> = Opt::number("page", "Which page, if not your own").cued_by(&["page"]);
const TITLE: &str = "Ladder";
const COLUMNS: [(&str, Align); 3] = [
    ("#", Align::Right),
    ("Player", Align::Left),
    ("Status", Align::Left),
];
/// With names of up to 32 characters, a page is one message on Discord.
const LENGTH: usize = 20;

fn show(cx: &Context, call: &Call) -> Result<Outcome> {
    let ladder = ladder_here(cx, call)?;
    let (roster, own) = (Roster::of(cx, &ladder)?, ladder.index_of(call.player.id));
    let asked = match call.args.number(PAGE) {
        Some(_) => paging::asked(&call.args),
        None => own.unwrap_or(0) / LENGTH + 1,
    };
    let paging = Paging::with_length(asked, roster.members.len(), LENGTH);
    paging.ensure_as_asked(call.pressed, "ladder show")?;
    let ranked = (1..).zip(&roster.members);
    let shown = Vec::from_iter(ranked.skip(paging.skipped()).take(LENGTH));

    let (advice, buttons) = match own {
        Some(from) => challenge::advice(cx, &roster, from),
        None => (
            text!("To start at the bottom: `/ladder join`"),
            vec![Button::new("Join", "ladder join").style(Style::Yes)],
        ),
    };
    let subtitle = leaderboard::extent(roster.members.len(), paging);
    let lines = shown.iter().map(|&(rank, member)| {
        let status = (member.status != Status::Free).then(|| text!(", {}", member.status.name()));
        text!("{}. {}{}", rank, &member.player, status)
    });
    let text = [text!("*{}* · {}", TITLE, &subtitle)]
        .into_iter()
        .chain(lines)
        .chain([advice]);
    let mut message = Message::from(Text::join(text, "\n"))
        .buttons(buttons)
        .buttons(paging.buttons("ladder show"));
    if !shown.is_empty() {
        message = message.card(card(subtitle, &shown, own));
    }
    let row = |&(rank, member): &(usize, &Member)| {
        let (name, status) = (&member.player.name, member.status.name());
        json!({"rank": rank, "name": name, "status": status})
    };
    Ok(Outcome::answer(message).rows(shown.iter().map(row)))
}

fn card(subtitle: String, shown: &[(usize, &Member)], own: Option<usize>) -> Card {
    let row = |&(rank, Member { player, status }): &(usize, &Member)| Row {
        cells: vec![rank.to_string(), player.name.clone(), status.name().into()],
        highlight: own == Some(rank - 1),
        handle: player.handle(),
        ..Row::default()
    };
    let column = |(heading, align): (&str, Align)| Column {
        heading: heading.into(),
        align,
    };
    Card::Table {
        title: TITLE.into(),
        subtitle,
        columns: COLUMNS.map(column).into(),
        rows: shown.iter().map(row).collect(),
        legend: Vec::new(),
    }
}

/// It leaves out who is on vacation, which is not for the whole web to know.
pub fn panels(cx: &Context, community: CommunityId, page: ClubPage) -> Result<Vec<Panel>> {
    let is_shown = |ladder: &Ladder| page == ClubPage::Front && !ladder.players.is_empty();
    let Some(ladder) = Ladder::of(cx, community)?.filter(is_shown) else {
        return Ok(Vec::new());
    };
    let row = |(rank, member): (usize, &Member)| {
        let (name, profile) = web::name_of(cx, &member.player)?;
        Ok(vec![rank.to_string().into(), Cell::link(name, profile)])
    };
    let members = Roster::of(cx, &ladder)?.members;
    let table = Table {
        columns: Vec::from_iter(
            COLUMNS[..2]
                .iter()
                .map(|&(heading, align)| (heading.into(), align)),
        ),
        rows: (1..).zip(&members).map(row).collect::<Result<_>>()?,
        legend: Vec::new(),
    };
    Ok(vec![Panel::new(
        TITLE,
        counted(members.len(), "player"),
        PanelBody::Table(table),
    )])
}
