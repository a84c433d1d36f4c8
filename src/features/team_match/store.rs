//! A match as handlers work with it, and in the database.

use serde::{Deserialize, Serialize};

use crate::chess::{ByColor, Color, Variant};
use crate::club::events::{self, State};
use crate::db::{Json, Sql, tuple, value};
use crate::game::Control;
use crate::games::arranged;
use crate::identity::{Place, Player};
use crate::pairing::{Pair, Pairing, PairingResult, Points, Seed};
use crate::protocol::{
    AccountId, Button, CommunityId, GameId, Message, Outcome, PlayerId, Result, Text, Topic,
    counted, text,
};
use crate::runtime::{Call, Context};

/// The index of the team that made the match, and of the one that accepted it.
pub const HOME: usize = 0;
pub const AWAY: usize = 1;

pub struct TeamMatch {
    pub id: i64,
    pub state: State,
    pub rules: Rules,
    /// Only the home team, until the match is accepted.
    pub teams: Vec<Team>,
    /// By board, and then by round.
    pub games: Vec<MatchGame>,
}

/// Stored as JSON.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Rules {
    pub control: Control,
    pub variant: Variant,
    /// How many were planned, if that was said.
    pub boards: Option<usize>,
}

pub struct Team {
    pub community: CommunityId,
    /// Where its news is posted and its players' threads are opened.
    pub place: Place,
    pub name: String,
    /// The other team's web page may name its players.
    pub shows_names: bool,
    /// The number of boards, fewer than were planned, on which its admin has agreed to start.
    pub agreed: Option<usize>,
    /// By board, and until the start in the order of joining.
    pub players: Vec<TeamPlayer>,
}

pub struct TeamPlayer {
    pub id: i64,
    pub player: Player,
    /// `None` once they have deleted their data.
    pub account: Option<AccountId>,
}

#[derive(Clone, Copy)]
pub struct MatchGame {
    /// Its players' seeds are as `seed` gives them.
    pub pairing: Pairing,
    pub game: Option<GameId>,
    pub is_waiting: bool,
}

fn seed(side: usize, board: usize) -> Seed {
    2 * board + side
}

impl MatchGame {
    /// It has no result yet, whether or not it has been opened.
    pub fn is_undecided(&self) -> bool {
        self.pairing.result == PairingResult::Running
    }

    /// The team that has each colour. It alternates from board to board, and from game to game.
    pub fn sides(board: usize, round: usize) -> ByColor<usize> {
        ByColor::from_fn(|color| (board + round + color.pick(1, 0)) % 2)
    }
}

impl Rules {
    /// "4 boards; two games for each pair; 3 days a move; unrated."
    fn in_words(self) -> Text {
        let parts = [
            self.boards.map(|boards| counted(boards, "board")).into(),
            "two games for each pair".into(),
            (self.variant == Variant::Chess960)
                .then_some("Chess960")
                .into(),
            Control::in_words(Some(self.control)).into(),
            "unrated.".into(),
        ];
        Text::join(parts, "; ")
    }
}

impl TeamMatch {
    pub fn create(cx: &Context, rules: Rules, code: &str) -> Result<Self> {
        let sql = "INSERT INTO matches (state, code, rules) VALUES ('open', ?, ?) RETURNING id";
        Self::load(cx, cx.db.one(sql, (code, Json(rules)), value)?)
    }

    pub fn with_code(cx: &Context, code: &str) -> Result<Option<Self>> {
        let found = cx
            .db
            .maybe("SELECT id FROM matches WHERE code = ?", [code], value)?;
        found.map(|id| Self::load(cx, id)).transpose()
    }

    pub fn id_of_game(cx: &Context, game: GameId) -> Result<Option<i64>> {
        Ok(cx.db.maybe(
            "SELECT team_match FROM match_games WHERE game = ?",
            [game],
            value,
        )?)
    }

    pub fn load(cx: &Context, id: i64) -> Result<Self> {
        let sql = "SELECT state, rules FROM matches WHERE id = ?";
        let (state, Json(rules)) = cx.db.one(sql, [id], tuple)?;
        let sql = "SELECT side, community, place, name, shows_names, agreed FROM match_teams
                   WHERE team_match = ? ORDER BY side";
        let teams = cx.db.all(sql, [id], |row| {
            let (side, community, place, name, shows_names, agreed) = tuple(row)?;
            let place = Place::load(cx.db, place)?;
            let players = players(cx, id, side, community)?;
            Ok(Team {
                community,
                place,
                name,
                shows_names,
                agreed,
                players,
            })
        })?;
        let sql = "SELECT match_games.*, winner, reason, begun FROM match_games
                   LEFT JOIN games ON id = game WHERE team_match = ? ORDER BY board, round";
        let games = cx.db.all(sql, [id], |row| {
            let (board, round) = (row.get("board")?, row.get("round")?);
            let sides = MatchGame::sides(board, round);
            let pair = Pair::game(ByColor::from_fn(|color| seed(sides[color], board)));
            let result = arranged::result_in(row)?;
            Ok(MatchGame {
                pairing: Pairing {
                    round,
                    board,
                    pair,
                    result,
                },
                game: row.get("game")?,
                is_waiting: row.get("is_waiting")?,
            })
        })?;
        Ok(Self {
            id,
            state,
            rules,
            teams,
            games,
        })
    }

    /// Adds the caller's community as the next team. With both there, the code is used up.
    pub fn add_team(self, cx: &Context, call: &Call, name: &str) -> Result<Self> {
        let (side, place) = (self.teams.len(), &call.place);
        let sql = "INSERT INTO match_teams (team_match, side, community, place, name)
                   VALUES (?, ?, ?, ?, ?)";
        cx.db
            .run(sql, (self.id, side, place.community, place.id, name))?;
        let sql = "UPDATE matches SET code = NULL WHERE id = ? AND ?";
        cx.db.run(sql, (self.id, side == AWAY))?;
        Self::load(cx, self.id)
    }

    pub fn save_team(&self, cx: &Context, side: usize) -> Result<()> {
        let sql = "UPDATE match_teams SET name = ?, shows_names = ?, agreed = ?
                   WHERE team_match = ? AND side = ?";
        let team = &self.teams[side];
        cx.db.run(
            sql,
            (&team.name, team.shows_names, team.agreed, self.id, side),
        )?;
        Ok(())
    }

    pub fn set_state(&mut self, cx: &Context, state: State) -> Result<()> {
        self.state = state;
        let sql = "UPDATE matches SET state = ?, code = NULL WHERE id = ?";
        cx.db.run(sql, (state.name(), self.id))?;
        Ok(())
    }

    pub fn add_player(&self, cx: &Context, side: usize, call: &Call) -> Result<()> {
        let sql =
            "INSERT INTO match_players (team_match, side, player, account) VALUES (?, ?, ?, ?)";
        cx.db
            .run(sql, (self.id, side, call.player.id, call.account))?;
        Ok(())
    }

    /// Makes the present order of each team's players their boards, and drops those past the last.
    pub fn save_boards(&self, cx: &Context, boards: usize) -> Result<()> {
        let sql = "UPDATE match_players SET board = ? WHERE id = ?";
        for team in &self.teams {
            for (board, entry) in team.players.iter().enumerate() {
                if board < boards {
                    cx.db.run(sql, (board, entry.id))?;
                } else {
                    entry.remove(cx)?;
                }
            }
        }
        for board in 0..boards {
            let sql = "INSERT INTO match_games (team_match, board, round) VALUES (?1, ?2, 1), (?1, ?2, 2)";
            cx.db.run(sql, (self.id, board))?;
        }
        Ok(())
    }

    /// Gives a waiting pairing its `game`, or with none the side that is `awarded` the point.
    pub fn fill_pairing(
        &self,
        cx: &Context,
        pairing: Pairing,
        game: Option<GameId>,
        awarded: Option<Color>,
    ) -> Result<()> {
        let sql = "UPDATE match_games SET game = ?, awarded = ?, is_waiting = 0
                   WHERE team_match = ? AND board = ? AND round = ?";
        cx.db
            .run(sql, (game, awarded, self.id, pairing.board, pairing.round))?;
        Ok(())
    }

    /// "Match 3" or "Rooks vs Knights", in bold.
    pub fn title(&self) -> Text {
        text!("*{}*", self.name())
    }

    pub fn name(&self) -> String {
        match &self.teams[..] {
            [home, away] => format!("{} vs {}", home.name, away.name),
            _ => format!("Match {}", self.id),
        }
    }

    /// Its rules, with the boards that it has once it has started.
    pub fn terms(&self) -> Text {
        let boards = Some(self.boards()).filter(|&boards| boards > 0);
        Rules {
            boards: boards.or(self.rules.boards),
            ..self.rules
        }
        .in_words()
    }

    pub fn button(&self, label: &str, action: &str) -> Button {
        Button::new(label, format!("match {action} number:{}", self.id))
    }

    /// The topic of the posts that invite players.
    pub fn invitation_topic(&self) -> Topic {
        Topic::Invitation("match", self.id)
    }

    pub fn ensure_state(&self, call: &Call, wanted: &[State]) -> Result<()> {
        self.state
            .ensure(call, wanted, self.title(), ("match", self.id))
    }

    pub fn side_of(&self, community: Option<CommunityId>) -> Option<usize> {
        self.teams
            .iter()
            .position(|team| Some(team.community) == community)
    }

    /// The team of `player`, and their entry.
    pub fn entry_of(&self, player: PlayerId) -> Option<(usize, &TeamPlayer)> {
        self.teams.iter().enumerate().find_map(|(side, team)| {
            let entry = team.players.iter().find(|it| it.player.id == player)?;
            Some((side, entry))
        })
    }

    pub fn boards(&self) -> usize {
        self.games.len() / 2
    }

    pub fn games_on(&self, board: usize) -> &[MatchGame] {
        &self.games[2 * board..2 * board + 2]
    }

    pub fn points_on(&self, side: usize, board: usize) -> Points {
        Points::of(
            seed(side, board),
            self.games_on(board).iter().map(|it| &it.pairing),
        )
    }

    pub fn points(&self, side: usize) -> Points {
        (0..self.boards())
            .map(|board| self.points_on(side, board))
            .sum()
    }

    /// Posts `news` for one team, and tells the caller that it is `done` if they are elsewhere.
    pub fn announce(&self, call: &Call, side: usize, done: Text, news: Text) -> Outcome {
        events::announce(call, (self.title(), &self.teams[side].place), done, news)
    }

    /// The same post for both teams.
    pub fn tell_both(&self, news: impl Into<Message>) -> Outcome {
        let news = news.into();
        let tell = |all: Outcome, team: &Team| all.post(team.place.id, news.clone());
        self.teams.iter().fold(Outcome::default(), tell)
    }
}

impl TeamPlayer {
    pub fn remove(&self, cx: &Context) -> Result<()> {
        cx.db
            .run("DELETE FROM match_players WHERE id = ?", [self.id])?;
        Ok(())
    }
}

fn players(
    cx: &Context,
    id: i64,
    side: usize,
    community: CommunityId,
) -> rusqlite::Result<Vec<TeamPlayer>> {
    let sql = "SELECT id, player, account FROM match_players WHERE team_match = ? AND side = ?
               ORDER BY board, id";
    cx.db.all(sql, (id, side), |row| {
        let (id, player, account) = tuple(row)?;
        let player = Player::load(cx.db, player)?.preferring(account);
        let player = player.known_in(cx.db, Some(community))?;
        Ok(TeamPlayer {
            id,
            player,
            account,
        })
    })
}
