//! Open challenges in the database, and their expiry.

mod limits;

use std::time::Duration;

use super::terms::Terms;
use super::{Seat, movetext};
use crate::club::codes;
use crate::club::ladder::{self, LadderChallenge};
use crate::db::{Json, Sql, value};
use crate::identity::{Place, Player};
use crate::protocol::{
    AccountId, Button, GameId, Message, Outcome, PlaceId, PlayerId, Result, Style, Text, Topic,
    text,
};
use crate::runtime::{Context, Subject, note_other_question};
use crate::time::DAY;

pub const EXPORT: (&str, &str) = (
    "challenges",
    "SELECT challenges.id, maker.name AS challenger, other.name AS opponent, variant, start,
            moves, control, rated
     FROM challenges JOIN accounts AS maker ON maker.id = account
     LEFT JOIN accounts AS other ON other.id = opponent
     WHERE ?1 IN (maker.player, other.player)",
);
pub const ERASE: &str = "WITH mine AS (SELECT id FROM accounts WHERE player = ?1)
                         DELETE FROM challenges WHERE account IN mine OR opponent IN mine";

pub const EXPIRY_JOB: &str = "challenge_expiry";
const LIFETIME: Duration = DAY.saturating_mul(7);

pub struct Challenge {
    pub id: i64,
    pub challenger: Seat,
    /// With neither this nor a code, it is open to anyone who can see its place.
    pub opponent: Option<(Player, AccountId)>,
    pub code: Option<String>,
    /// Where the opponent was told of it, if anywhere.
    pub their_place: Option<Place>,
    pub terms: Terms,
    /// The challenger's colour was not drawn by lot, so it may be told.
    pub color_known: bool,
    pub rematch_of: Option<GameId>,
    pub is_for_ladder: bool,
}

impl Challenge {
    /// Stores it under a new id, and sets its expiry.
    pub fn open(&mut self, cx: &Context) -> Result<Outcome> {
        self.ensure_allowed(cx)?;
        let terms = &self.terms;
        let sql = "INSERT INTO challenges
                       (account, place, opponent, code, their_place, told, color,
                        variant, start, moves, control, claim, rated, odds, rematch_of,
                        color_known)
                   VALUES (?1, ?2, ?3, ?4, ?5, ?5 IS NOT NULL, ?6,
                           ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15)
                   RETURNING id";
        let row = (
            self.challenger.account,
            self.challenger.place.id,
            self.opponent.as_ref().map(|(_, account)| account),
            &self.code,
            self.their_place.as_ref().map(|place| place.id),
            terms.color,
            terms.line.start().variant(),
            terms.line.start().fen(),
            movetext::write_moves(&terms.line, 0),
            terms.control.map(Json),
            terms.claim,
            terms.rated,
            terms.odds,
            self.rematch_of,
            self.color_known,
        );
        self.id = cx.db.one(sql, row, value)?;
        if let Some((opponent, _)) = &self.opponent {
            note_other_question(cx, opponent)?;
        }
        self.update_page(cx);
        Ok(Outcome::default().job(EXPIRY_JOB, self.id, Some(cx.now + LIFETIME)))
    }

    pub fn close(&self, cx: &Context) -> Result<Outcome> {
        cx.db
            .run("DELETE FROM challenges WHERE id = ?", [self.id])?;
        ladder::close_challenge(cx, self.id)?;
        self.update_page(cx);
        Ok(Outcome::default()
            .job(EXPIRY_JOB, self.id, None)
            .remove_buttons(self.topic()))
    }

    /// The web page of a finished game shows whether a rematch is on offer.
    fn update_page(&self, cx: &Context) {
        if let Some(game) = self.rematch_of {
            cx.web.changed(Subject::Game(game));
        }
    }

    /// Closes it, and says `news` wherever it was known.
    pub fn close_with(&self, cx: &Context, news: &Text) -> Result<Outcome> {
        let mut places: Vec<_> = self.places().map(|place| place.id).collect();
        places.dedup();
        let tell = |closed: Outcome, place| closed.post(place, news.clone());
        Ok(places.into_iter().fold(self.close(cx)?, tell))
    }

    /// Closes it as declined by `opponent`, with whatever that means on a ladder.
    pub fn decline(&self, cx: &Context, opponent: &Player) -> Result<Outcome> {
        let declined = text!(
            "{} declined {}'s challenge.",
            opponent,
            &self.challenger.player
        );
        let on_ladder = LadderChallenge::find(cx, self.id)?.map(|it| it.after_decline(cx));
        self.close_with(
            cx,
            &Text::join([declined, on_ladder.transpose()?.into()], " "),
        )
    }

    pub fn find(cx: &Context, id: i64) -> Result<Option<Self>> {
        let sql = "SELECT * FROM challenges WHERE id = ?";
        let mut statement = cx.db.prepare_cached(sql)?;
        let mut rows = statement.query([id])?;
        let Some(row) = rows.next()? else {
            return Ok(None);
        };
        let (start, moves): (String, String) = (row.get("start")?, row.get("moves")?);
        let control: Option<Json<_>> = row.get("control")?;
        let terms = Terms {
            color: row.get("color")?,
            line: movetext::read_line(row.get("variant")?, &start, &moves)?,
            control: control.map(|Json(control)| control),
            claim: row.get("claim")?,
            rated: row.get("rated")?,
            odds: row.get("odds")?,
        };
        let (account, place) = (row.get("account")?, Place::load(cx.db, row.get("place")?)?);
        let (opponent, their_place): (Option<AccountId>, Option<PlaceId>) =
            (row.get("opponent")?, row.get("their_place")?);
        let community = place.community;
        let player_of = |account| Player::of_account(cx.db, account)?.known_in(cx.db, community);
        let with_player = |account| player_of(account).map(|player| (player, account));
        Ok(Some(Self {
            id,
            challenger: Seat {
                player: player_of(account)?,
                account: Some(account),
                place,
            },
            opponent: opponent.map(with_player).transpose()?,
            code: row.get("code")?,
            their_place: their_place.map(|id| Place::load(cx.db, id)).transpose()?,
            terms,
            color_known: row.get("color_known")?,
            rematch_of: row.get("rematch_of")?,
            is_for_ladder: LadderChallenge::find(cx, id)?.is_some(),
        }))
    }

    fn select(cx: &Context, sql: &str, params: impl rusqlite::Params) -> Result<Vec<Self>> {
        let ids = cx.db.all(sql, params, value)?;
        ids.into_iter()
            .filter_map(|id| Self::find(cx, id).transpose())
            .collect()
    }

    pub fn made_by(cx: &Context, player: PlayerId) -> Result<Vec<Self>> {
        let sql = "SELECT id FROM challenges
                   WHERE account IN (SELECT id FROM accounts WHERE player = ?) ORDER BY id";
        Self::select(cx, sql, [player])
    }

    pub fn made_to(cx: &Context, player: PlayerId) -> Result<Vec<Self>> {
        let sql = "SELECT id FROM challenges
                   WHERE opponent IN (SELECT id FROM accounts WHERE player = ?) ORDER BY id";
        Self::select(cx, sql, [player])
    }

    /// Those that anyone in this channel may accept.
    pub fn open_in(cx: &Context, here: &Place) -> Result<Vec<Self>> {
        let sql = "SELECT challenges.id FROM places JOIN challenges ON place = places.id
                   WHERE platform = ? AND channel = ? AND opponent IS NULL AND code IS NULL
                   ORDER BY 1";
        let mut open = Self::select(cx, sql, (here.platform, &here.address.channel))?;
        open.retain(|challenge| challenge.challenger.place.is_visible_from(here));
        Ok(open)
    }

    /// The same in every channel that those `here` can read.
    pub fn open_to_all_from(cx: &Context, here: &Place) -> Result<Vec<Self>> {
        let sql = "SELECT challenges.id FROM challenges CROSS JOIN places ON places.id = place
                   WHERE opponent IS NULL AND code IS NULL AND community = ?";
        let mut open = Self::select(cx, sql, [here.community])?;
        open.retain(|challenge| challenge.challenger.place.is_visible_from(here));
        Ok(open)
    }

    pub fn with_code(cx: &Context, typed: &str) -> Result<Option<Self>> {
        let sql = "SELECT id FROM challenges WHERE code = ?";
        Ok(Self::select(cx, sql, [codes::normalised(typed)])?.pop())
    }

    pub fn is_by(&self, player: PlayerId) -> bool {
        self.challenger.player.id == player
    }

    pub fn is_for(&self, player: PlayerId) -> bool {
        matches!(&self.opponent, Some((opponent, _)) if opponent.id == player)
    }

    pub fn is_open_to_all(&self) -> bool {
        self.opponent.is_none() && self.code.is_none()
    }

    /// The places where it was posted. An invitation made in a channel is secret, so that channel
    /// is not among them.
    pub fn places(&self) -> impl Iterator<Item = &Place> {
        let home = &self.challenger.place;
        let home = (self.code.is_none() || home.community.is_none()).then_some(home);
        home.into_iter().chain(&self.their_place)
    }

    pub fn is_in_channel_of(&self, here: &Place) -> bool {
        self.places().any(|place| place.shares_channel_with(here))
    }

    /// Whether it is known in this very place, be that a channel or a thread.
    pub fn is_at(&self, here: &Place) -> bool {
        self.places().any(|place| place.is_same_as(here))
    }

    /// Whether the people in `here` could have seen it made.
    pub fn is_visible_from(&self, here: &Place) -> bool {
        self.places().any(|place| place.is_visible_from(here))
    }

    /// "alice's challenge to bob".
    pub fn in_words(&self) -> Text {
        let challenger = &self.challenger.player;
        match (&self.opponent, &self.code) {
            (Some((opponent, _)), _) if self.is_for_ladder => {
                text!("{}'s ladder challenge to {}", challenger, opponent)
            }
            (Some((opponent, _)), _) => text!("{}'s challenge to {}", challenger, opponent),
            (None, Some(_)) => text!("{}'s invitation", challenger),
            (None, None) => text!("{}'s open challenge", challenger),
        }
    }

    /// "3 days a move, rated": what somebody who has not seen it must know before accepting.
    pub fn in_brief(&self) -> Text {
        let rated = match self.code {
            _ if !self.terms.rated || self.challenger.place.community.is_none() => "unrated",
            Some(_) => "rated if accepted where it was made",
            None => "rated",
        };
        text!("{}, {}", self.terms.in_brief(), rated)
    }

    pub fn button(&self, label: impl Into<String>, command: &str) -> Button {
        Button::new(label, format!("{command} challenge:{}", self.id))
    }

    fn topic(&self) -> Topic {
        Topic::Invitation("challenge", self.id)
    }

    /// `message` as the post that makes it, which has its buttons for as long as it is open.
    pub fn ask(&self, message: Message) -> Message {
        message.buttons(self.buttons()).on(self.topic())
    }

    /// The buttons with which it is answered.
    pub fn buttons(&self) -> [Button; 2] {
        let accept = self.button("Accept", "accept").style(Style::Yes);
        let other = match self.opponent {
            Some(_) => self.button("Decline", "decline").style(Style::No),
            None => Button::shortcut("Cancel", format!("cancel challenge:{}", self.id)),
        };
        [accept, other]
    }
}

pub fn expire(cx: &Context, id: i64) -> Result<Outcome> {
    let Some(challenge) = Challenge::find(cx, id)? else {
        return Ok(Outcome::default());
    };
    let subject = challenge.in_words();
    let news = text!("{} has expired after 7 days with no answer.", subject);
    let on_ladder = LadderChallenge::find(cx, id)?;
    if let Some(on_ladder) = &on_ladder {
        let due = on_ladder.expires(cx, on_ladder.made + LIFETIME)?;
        if due > cx.now {
            return Ok(Outcome::default().job(EXPIRY_JOB, id, Some(due)));
        }
    }
    let on_ladder = on_ladder.map(|it| it.after_expiry(cx));
    challenge.close_with(cx, &Text::join([news, on_ladder.transpose()?.into()], " "))
}

/// Quietly closes the challenges that either of two players has made to the other. A ladder
/// challenge to `one` counts as declined, so that a block is no way out of it.
pub fn withdraw_between(cx: &Context, one: PlayerId, other: PlayerId) -> Result<Outcome> {
    let mut outcome = Outcome::default();
    for (by, to) in [(one, other), (other, one)] {
        let made = Challenge::made_by(cx, by)?;
        for challenge in made.iter().filter(|it| it.is_for(to)) {
            let is_on_ladder = by != one && LadderChallenge::find(cx, challenge.id)?.is_some();
            outcome = outcome.then(match &challenge.opponent {
                Some((defender, _)) if is_on_ladder => challenge.decline(cx, defender)?,
                _ => challenge.close(cx)?,
            });
        }
    }
    Ok(outcome)
}

/// A few of the challenges to `player` that they have not been told of. Each is given only once.
pub fn take_untold(cx: &Context, player: PlayerId) -> Result<Vec<Challenge>> {
    let sql = "SELECT challenges.id FROM accounts JOIN challenges ON opponent = accounts.id
               WHERE player = ? AND NOT told";
    let mut ids: Vec<i64> = cx.db.all(sql, [player], value)?;
    ids.sort_unstable();
    let mut untold = Vec::new();
    for &id in ids.iter().take(3) {
        let sql = "UPDATE challenges SET told = 1 WHERE id = ?";
        cx.db.run(sql, [id])?;
        untold.extend(Challenge::find(cx, id)?);
    }
    Ok(untold)
}
