//! A whole season of two clubs, one on the Discord stand-in and one on Synapse: each imports its
//! ratings and holds a Swiss, the first has a ladder, and then they play a match. Results come
//! by seeded chance, and the bot is killed after every third game.

use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};
use rusqlite::Connection;
use rusqlite::types::FromSql;
use serde_json::json;

use super::bot::Bot;
use super::eventually;
use super::player::{Event, Player};
use super::room::TestRoom;
use super::synapse::Synapse;
use crate::discord::stand_in::{StandIn, TOKEN, User};

const ON_DISCORD: [&str; 5] = ["dan", "eve", "fay", "gil", "hal"];

/// Who sends a command, with White as 0, and the command with its options.
type Step = (usize, &'static str, &'static [(&'static str, &'static str)]);

struct Season {
    table: TestRoom,
    /// With Ann and Bob, the room's members.
    cat: Player,
    users: [User; 5],
    discord: StandIn,
    rng: StdRng,
}

impl Season {
    async fn new() -> Self {
        let (synapse, discord) = (Synapse::shared().await, StandIn::start().await);
        // A bot that is killed forgets the wait that it was asked for, which would fail the test.
        discord.change(|world| world.has_no_post_limit = true);
        let mut bot = Bot::new(&synapse).await;
        let api = format!(
            "[discord]\ntoken = '{TOKEN}'\napi_url = '{}'",
            discord.url()
        );
        bot.config.push_str(&api);
        let table = TestRoom::with(synapse, bot, json!({})).await;
        table.bot.logs("connected to Discord").await;
        let cat = Player::new(&table.synapse, "Cat").await;
        table.ann.manage(&table.room, "invite", cat.id()).await;
        cat.join(&table.room).await;
        Self {
            users: ON_DISCORD.map(|name| discord.user(name).managing_the_server()),
            table,
            cat,
            discord,
            rng: StdRng::seed_from_u64(2026),
        }
    }

    /// Sends a command on the platform of `name`. Only on Discord does it wait for the result.
    async fn say(&self, name: &str, command: &str, options: &[(&str, &str)]) {
        if let Some(at) = ON_DISCORD.iter().position(|&it| it == name) {
            self.users[at].slash(command, options).settled().await;
            return;
        }
        let player = match name {
            "Ann" => &self.table.ann,
            "Bob" => &self.table.bob,
            _ => &self.cat,
        };
        let options =
            String::from_iter(options.iter().map(|(key, value)| format!(" {key}:{value}")));
        player
            .say(&self.table.room, &format!("!chess {command}{options}"))
            .await;
    }

    async fn in_room(&self, words: &str) -> Event {
        let says = |it: &Event| it.sender == self.table.bot.id() && it.body().contains(words);
        self.table.ann.sees(words, says).await
    }

    fn column<T: FromSql>(&self, sql: &str) -> Vec<T> {
        let db = Connection::open(self.table.bot.data().join("rookery.db")).unwrap();
        let mut statement = db.prepare(sql).unwrap();
        let rows = statement.query_map([], |row| row.get(0)).unwrap();
        rows.map(Result::unwrap).collect()
    }

    async fn until(&self, condition: &str) {
        let holds = async || self.column::<bool>(&format!("SELECT {condition}"))[0].then_some(());
        eventually(condition, holds).await;
    }

    /// Plays every game that is opened until `is_over` holds.
    async fn play_until(&mut self, is_over: &str) {
        let running = "SELECT id FROM games WHERE reason IS NULL";
        loop {
            self.until(&format!("{is_over} OR EXISTS ({running})"))
                .await;
            let Some(&game) = self.column::<i64>(running).first() else {
                return;
            };
            self.play(game).await;
            if game % 3 == 0 {
                self.table.bot.kill().await;
                self.table.bot.start().await;
                self.table.bot.logs("connected to Discord").await;
            }
        }
    }

    async fn play(&mut self, game: i64) {
        let sql = format!(
            "SELECT name FROM seats JOIN players ON id = player WHERE game = {game} ORDER BY color DESC"
        );
        let (names, id) = (self.column::<String>(&sql), game.to_string());
        let steps: &[Step] = match self.rng.random_range(0..3) {
            0 => &[(0, "resign", &[("confirm", "true")])],
            1 => &[(1, "resign", &[("confirm", "true")])],
            _ => &[(0, "draw", &[]), (1, "accept", &[])],
        };
        let opening: [Step; 2] = [
            (0, "move", &[("move", "e4")]),
            (1, "move", &[("move", "e5")]),
        ];
        let state = format!("(SELECT revision || offers FROM games WHERE id = {game})");
        for &(side, command, options) in opening.iter().chain(steps) {
            let before = self.column::<String>(&format!("SELECT {state}")).remove(0);
            self.say(&names[side], command, &[options, &[("game", &id)]].concat())
                .await;
            self.until(&format!("{state} != '{before}'")).await;
        }
    }

    async fn hold_swiss(&mut self, number: usize, players: &[&str]) {
        self.say(players[0], "tournament create", &[("format", "swiss")])
            .await;
        self.until(&format!("(SELECT count(*) FROM tournaments) = {number}"))
            .await;
        for player in players {
            self.say(player, "tournament join", &[]).await;
        }
        self.say(players[0], "tournament start", &[]).await;
        let is_over = format!("(SELECT state FROM tournaments WHERE id = {number}) = 'finished'");
        self.play_until(&is_over).await;
    }
}

#[tokio::test]
#[ignore = "needs Synapse"]
async fn two_swiss_events_a_ladder_and_a_match_run_to_their_end_through_restarts() {
    let mut season = Season::new().await;
    let dan = season.users[0].clone();
    season.say("dan", "ladder create", &[]).await;
    for name in ON_DISCORD {
        season.say(name, "ladder join", &[]).await;
    }
    let file = dan.upload(
        "club.csv",
        "Name;Rating\nHal;2900\nGil;2200\nFay;1500\nEve;800\nDan;100",
    );
    let preview = dan.slash("admin import", &[("file", &file)]).answer().await;
    assert!(preview.says("5 starting ratings"), "{}", preview.content);
    dan.press("Import").settled().await;

    let TestRoom { ann, room, .. } = &season.table;
    ann.attach(
        room,
        "Name,Rating\nCat,2900\nBob,1500\nAnn,100",
        Some("!chess admin import"),
    )
    .await;
    ann.react(&season.in_room("3 starting ratings").await, "✅")
        .await;
    season.in_room("imported 3 starting ratings").await;

    season.hold_swiss(1, &ON_DISCORD).await;
    season.hold_swiss(2, &["Ann", "Bob", "Cat"]).await;
    let seeds =
        "SELECT name FROM entrants JOIN players ON players.id = player ORDER BY tournament, seed";
    assert_eq!(
        season.column::<String>(seeds),
        ["hal", "gil", "fay", "eve", "dan", "Cat", "Bob", "Ann"]
    );
    assert!(
        season
            .discord
            .post("Tournament 1 is over")
            .await
            .picture()
            .is_some()
    );
    season.in_room("Tournament 2 is over").await;

    let mut order = Vec::from(ON_DISCORD);
    for from in [4, 3, 2] {
        let (challenger, defender) = (order[from], order[from - 2]);
        season
            .say(
                challenger,
                "ladder challenge",
                &[("opponent", defender), ("color", "white")],
            )
            .await;
        season.say(defender, "accept", &[]).await;
        season.play_until("true").await;
        if season.column::<bool>("SELECT winner IS 'white' FROM games ORDER BY id DESC")[0] {
            order[from - 2..=from].rotate_right(1);
        }
    }
    let ladder = dan.slash("ladder show", &[]).answer().await;
    for (rank, name) in (1..).zip(&order) {
        assert!(
            ladder.says(&format!("{rank}. {name}")),
            "{}",
            ladder.content
        );
    }
    assert!(order != ON_DISCORD && ladder.picture().is_some());

    let offer = dan
        .slash("match create", &[("name", "Rooks")])
        .answer()
        .await
        .text();
    let code = &offer.split_once("code:").unwrap().1[..14];
    season
        .say(
            "Ann",
            "match accept",
            &[("code", code), ("name", "Knights")],
        )
        .await;
    let invitation = season.in_room("To sign up").await;
    season.table.bob.react(&invitation, "✅").await;
    season.cat.react(&invitation, "✅").await;
    let invitation = season.discord.post("To sign up").await;
    for user in [&dan, &season.users[2], &season.users[4]] {
        user.press_on(&invitation, "Join").silence().await;
    }
    season
        .until("(SELECT count(*) FROM match_players) = 5")
        .await;
    dan.press_on(&invitation, "Start").silence().await;
    season
        .play_until("(SELECT state FROM matches) = 'finished'")
        .await;

    let ours = season.discord.post("Rooks vs Knights is over").await;
    let theirs = season.in_room("Rooks vs Knights is over").await;
    assert!(
        ours.says("Board 1: hal vs Cat") && ours.says("Board 2: fay vs Bob"),
        "{}",
        ours.content
    );
    assert_eq!(ours.text().replace('*', ""), theirs.body().replace('*', ""));
    assert!(
        season
            .table
            .ann
            .seen(|it| ["dan", "eve", "gil"]
                .iter()
                .any(|name| it.body().split(' ').any(|word| word == *name)))
            .is_empty()
    );

    season
        .say("dan", "season", &[("action", "close"), ("confirm", "true")])
        .await;
    season.discord.post("won the correspondence table").await;
    assert_eq!(
        season.column::<usize>("SELECT count(*) FROM games"),
        [6 + 3 + 3 + 4]
    );
}
