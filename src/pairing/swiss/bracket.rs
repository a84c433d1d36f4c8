//! Pairing one score bracket after another, from the top.
//!
//! A bracket holds the players on one score, its residents, and those who were left over above it
//! and have moved down. It is paired by a matching of everyone who is left, which shows that the
//! round can be completed, and only the bracket's own pairs are kept. The names C5 to C21 are those
//! of the Handbook's criteria.

use super::matching::{Edge, Matching};
use super::player::{Float, Player};
use crate::pairing::Points;
use crate::pairing::colors::{Preference, Strength};

pub struct Field<'a> {
    /// By rank.
    pub players: &'a [Player],
    /// Two who must have the same colour may meet, as seldom as possible.
    pub relaxes_colors: bool,
}

/// The higher-ranked player, and the lower.
type Game<'a> = (&'a Player, &'a Player);

/// Its vertices are the unpaired players by rank, and then the bye if they are odd in number.
struct Bracket<'a> {
    unpaired: &'a [&'a Player],
    /// How many have moved down, and how many it holds in all.
    moved_down: usize,
    size: usize,
    /// Every pair that is allowed, and those within this bracket.
    edges: Vec<Edge>,
    inside: Vec<Edge>,
}

impl<'a> Field<'a> {
    /// The games, and who has the bye.
    pub fn pair(&self) -> Option<(Vec<Game<'a>>, Option<&'a Player>)> {
        let (mut unpaired, mut games) = (Vec::from_iter(self.players), Vec::new());
        for group in self.players.chunk_by(|one, other| one.score == other.score) {
            let bracket = self.bracket(&unpaired, group[0].score);
            let best = bracket.by_quality(false).solve()?;
            let decides_bye = bracket.decides_bye(&best);
            let mut pairs = bracket.pairs_inside(&best).len();

            if bracket.moved_down > 0 {
                let mut chosen =
                    bracket.pairs_inside(&bracket.in_order_of_moved_down(decides_bye).solve()?);
                chosen.retain(|&(higher, _)| higher < bracket.moved_down);
                pairs -= chosen.len();
                games.extend(take(&mut unpaired, &chosen));
            }
            if pairs > 0 {
                let rest = self.bracket(&unpaired, group[0].score).residents_only();
                let chosen =
                    rest.pairs_inside(&rest.in_order_of_residents(pairs, decides_bye).solve()?);
                games.extend(take(&mut unpaired, &chosen));
            }
        }
        Some((games, unpaired.pop()))
    }

    fn bracket<'b>(&self, unpaired: &'b [&'b Player], score: Points) -> Bracket<'b> {
        let moved_down = unpaired.partition_point(|it| it.score > score);
        let size = unpaired.partition_point(|it| it.score >= score);
        let is_allowed = |&(a, b): &Edge| match unpaired.get(b) {
            None => unpaired[a].may_have_bye,
            Some(lower) => {
                b >= moved_down
                    && !unpaired[a].opponents.contains(&lower.seed)
                    && (self.relaxes_colors || !breaks_color_rule(unpaired[a], lower))
            }
        };
        let vertices = unpaired.len().next_multiple_of(2);
        let all = (0..vertices).flat_map(|a| (a + 1..vertices).map(move |b| (a, b)));
        let edges = Vec::from_iter(all.filter(is_allowed));
        Bracket {
            inside: edges.iter().copied().filter(|&(_, b)| b < size).collect(),
            unpaired,
            moved_down,
            size,
            edges,
        }
    }
}

fn breaks_color_rule(one: &Player, other: &Player) -> bool {
    one.color.conflict(&other.color) == Strength::Absolute
        && !one.is_topscorer
        && !other.is_topscorer
}

/// Takes the players of these pairs out of `unpaired`.
fn take<'a>(unpaired: &mut Vec<&'a Player>, pairs: &[Edge]) -> Vec<Game<'a>> {
    let games = Vec::from_iter(pairs.iter().map(|&(a, b)| (unpaired[a], unpaired[b])));
    unpaired.retain(|it| {
        games
            .iter()
            .all(|(a, b)| it.seed != a.seed && it.seed != b.seed)
    });
    games
}

impl Bracket<'_> {
    fn pairs_inside(&self, pairs: &[Edge]) -> Vec<Edge> {
        pairs
            .iter()
            .copied()
            .filter(|&(_, b)| b < self.size)
            .collect()
    }

    /// This bracket once those who have moved down and are still unpaired must move down again.
    fn residents_only(mut self) -> Self {
        let (moved_down, size) = (self.moved_down, self.size);
        self.edges.retain(|&(a, b)| a >= moved_down || b >= size);
        self.inside.retain(|&(a, _)| a >= moved_down);
        self
    }

    /// Whether it leaves one player over, who will have the bye.
    fn decides_bye(&self, best: &[Edge]) -> bool {
        let has_bye = |&(a, b): &Edge| a < self.size && b == self.unpaired.len();
        self.size - 2 * self.pairs_inside(best).len() == 1 && best.iter().any(has_bye)
    }

    /// The scores of its first `players`, the highest first.
    fn scores(&self, players: usize) -> Vec<Points> {
        let mut scores = Vec::from_iter(self.unpaired[..players].iter().map(|it| it.score));
        scores.dedup();
        scores
    }

    /// The criteria C5 to C21, in their order.
    fn by_quality(&self, decides_bye: bool) -> Matching {
        let (players, inside) = (self.unpaired, &self.inside);
        let mut matching = Matching::new(players.len().next_multiple_of(2), &self.edges);
        let (byes, games): (Vec<_>, Vec<_>) =
            self.edges.iter().partition(|it| it.1 == players.len());
        if games
            .iter()
            .any(|&(a, b)| breaks_color_rule(players[a], players[b]))
        {
            matching.maximise(&self.edges, |a, b| {
                players
                    .get(b)
                    .is_none_or(|lower| !breaks_color_rule(players[a], lower))
            });
        }
        // C5: the bye goes to as low a score as possible.
        matching.maximise(&byes, |a, _| {
            players.partition_point(|it| it.score > players[a].score)
        });

        // C6 to C8: as few move down as possible, with scores as low as possible, from this bracket
        // and then from the next.
        let next_score = players.get(self.size).map(|it| it.score);
        let into_next = |&&(_, b): &&Edge| Some(players[b].score) == next_score;
        let next = Vec::from_iter(games.iter().filter(into_next).copied());
        for (edges, above) in [(inside, self.moved_down), (&next, self.size)] {
            matching.maximise(edges, |_, _| true);
            for score in self.scores(above) {
                matching.maximise(edges, |a, _| players[a].score == score);
            }
        }
        // C9: the bye goes to somebody with as few unplayed rounds as possible.
        if decides_bye {
            matching.maximise(&byes, |a, _| players[a].opponents.len());
        }
        self.add_colors(&mut matching);
        self.add_floats(&mut matching);
        matching
    }

    fn add_colors(&self, matching: &mut Matching) {
        let (players, inside) = (self.unpaired, &self.inside);
        // C10 and C11: few topscorers, and few of their opponents, get a lead of three in one colour,
        // or one colour three times running.
        for is_too_much in [
            Preference::would_lead_by_three,
            Preference::would_be_third_in_a_row,
        ] {
            matching.maximise(inside, |a, b| {
                let both = [players[a], players[b]];
                let gets_too_much = |it: &&&Player| {
                    let side = players[a].seat(players[b]).side_of(it.seed);
                    side.is_some_and(|side| is_too_much(&it.color, side))
                };
                match both.iter().any(|it| it.is_topscorer) {
                    true => 2 - both.iter().filter(gets_too_much).count(),
                    false => 2,
                }
            });
        }
        // C12 and C13: few miss their preference, and few a strong one.
        for strength in [Strength::Mild, Strength::Strong] {
            matching.maximise(inside, |a, b| {
                players[a].color.conflict(&players[b].color) < strength
            });
        }
    }

    fn add_floats(&self, matching: &mut Matching) {
        let (players, inside) = (self.unpaired, &self.inside);
        let floated = |player: usize, ago: usize, way| players[player].floats[ago] == Some(way);
        // C14 to C17: few float the same way as in the last round, or in the one before.
        for ago in [0, 1] {
            let stays = |player| {
                usize::from(player >= self.moved_down && floated(player, ago, Float::Down))
            };
            matching.maximise(inside, |a, b| stays(a) + stays(b));
            matching.maximise(inside, |a, b| {
                a >= self.moved_down || !floated(b, ago, Float::Up)
            });
        }
        // C18 to C21: those who must do so meet scores as near to their own as possible.
        for ago in [0, 1] {
            for score in self.scores(self.moved_down) {
                matching.maximise(inside, |a, _| {
                    players[a].score == score && floated(a, ago, Float::Down)
                });
            }
            for score in self.scores(self.moved_down) {
                matching.maximise(inside, |a, b| {
                    players[a].score == score && !floated(b, ago, Float::Up)
                });
            }
        }
    }

    /// Of equally good pairings, the first pairs the highest of those who have moved down, and gives
    /// each in turn the highest opponent.
    fn in_order_of_moved_down(&self, decides_bye: bool) -> Matching {
        let mut matching = self.by_quality(decides_bye);
        let groups = || {
            self.by_higher_player()
                .filter(|it| it[0].0 < self.moved_down)
        };
        for edges in groups() {
            matching.maximise(edges, |_, _| true);
        }
        for edges in groups() {
            matching.maximise(edges, |_, b| self.size - b);
        }
        matching
    }

    /// S1 is the top residents, one for each of the `pairs`, and S2 is the rest. The first pairing
    /// comes from the earliest exchange between the two, and then from the earliest order of S2. In
    /// that, each pair's higher player is the one in S1.
    fn in_order_of_residents(&self, pairs: usize, decides_bye: bool) -> Matching {
        let (mut matching, s2) = (self.by_quality(decides_bye), self.moved_down + pairs);
        // The fewest players are exchanged, and their numbers differ as little as possible.
        matching.maximise(&self.inside, |a, _| a < s2);
        matching.maximise(&self.inside, |a, _| self.size - a);
        // The lowest-ranked leaves S1, and then the highest-ranked leaves S2.
        for edges in self.by_higher_player().rev().filter(|it| it[0].0 < s2) {
            matching.avoid(edges);
        }
        for edges in self.by_higher_player().filter(|it| it[0].0 >= s2) {
            matching.maximise(edges, |_, _| true);
        }
        for edges in self.by_higher_player() {
            matching.maximise(edges, |_, b| self.size - b);
        }
        matching
    }

    /// The pairs inside the bracket, in one group for each higher-ranked player.
    fn by_higher_player(&self) -> impl DoubleEndedIterator<Item = &[Edge]> {
        self.inside.chunk_by(|one, other| one.0 == other.0)
    }
}
