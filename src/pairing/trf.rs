//! Writing a tournament as FIDE's Tournament Report File, which pairing programs and rating offices
//! read. Its fields have fixed columns. Programs differ on its encoding, so it is all ASCII.

use deunicode::deunicode;
use jiff::civil::Date;

use super::{Pairing, PairingResult, Points, Seed};

pub struct Report<'a> {
    pub name: &'a str,
    pub is_swiss: bool,
    pub start: Option<Date>,
    pub end: Option<Date>,
    /// How many are planned.
    pub rounds: usize,
    /// In the order of their starting numbers.
    pub players: Vec<ReportedPlayer<'a>>,
    /// At most one for each player in each round, and none that is running.
    pub pairings: &'a [Pairing],
}

pub struct ReportedPlayer<'a> {
    pub seed: Seed,
    pub name: &'a str,
    pub rating: i64,
    pub rank: usize,
}

fn ascii(text: &str) -> String {
    deunicode(text).replace(char::is_control, " ")
}

impl Report<'_> {
    pub fn write(&self) -> String {
        let system = if self.is_swiss {
            "FIDE_DUTCH"
        } else {
            "CUSTOM_ROUNDROBIN"
        };
        let dates = [("042", self.start), ("052", self.end)].into_iter();
        let dates =
            dates.filter_map(|(code, it)| Some(format!("{code} {}", it?.strftime("%Y/%m/%d"))));
        let header = [
            format!("062 {}", self.players.len()),
            format!("142 {}", self.rounds),
            "152 W".into(),
            format!("192 {system}"),
        ];
        let players = (1..)
            .zip(&self.players)
            .map(|(number, it)| self.line(number, it));
        [format!("012 {}", ascii(self.name))]
            .into_iter()
            .chain(dates)
            .chain(header)
            .chain(players)
            .map(|line| line + "\r\n")
            .collect()
    }

    fn line(&self, number: usize, player: &ReportedPlayer) -> String {
        let ReportedPlayer {
            seed, name, rank, ..
        } = *player;
        let (rating, points) = (
            player.rating.clamp(0, 9999),
            Points::of(seed, self.pairings).as_f64(),
        );
        let name = ascii(name);
        let last = self.pairings.iter().map(|it| it.round).max().unwrap_or(0);
        let rounds = String::from_iter((1..=last).map(|round| self.result(seed, round)));
        // The gaps are for sex and title, and for federation, FIDE id and date of birth.
        format!(
            "001 {number:4} {:4} {name:33.33} {rating:4} {:26} {points:4.1} {rank:4}{rounds}",
            "", ""
        )
    }

    /// The opponent's number, the colour and the result.
    fn result(&self, seed: Seed, round: usize) -> String {
        let is_theirs = |it: &&Pairing| it.round == round && it.pair.includes(seed);
        let Some(pairing) = self.pairings.iter().find(is_theirs) else {
            return "  0000 - Z".into();
        };
        let has_won = pairing.winner() == Some(seed);
        let Some((opponent, side)) = pairing
            .pair
            .opponent_of(seed)
            .zip(pairing.pair.side_of(seed))
        else {
            let kind = match pairing.result {
                PairingResult::Draw => 'H',
                _ if has_won => 'U',
                _ => 'Z',
            };
            return format!("  0000 - {kind}");
        };
        let result = match (pairing.result, has_won) {
            (PairingResult::Draw, _) => '=',
            (PairingResult::Win(_), true) => '1',
            (PairingResult::Win(_), false) => '0',
            (_, true) => '+',
            (_, false) => '-',
        };
        let number = 1 + self
            .players
            .iter()
            .take_while(|it| it.seed != opponent)
            .count();
        format!("  {number:4} {} {result}", side.pick('w', 'b'))
    }
}
