//! Strangers try every route that the source declares, with every address that they could know or
//! guess. They must see no secret and change nothing of anyone else's.

use serde_json::{Value, json};

use super::{Site, links};
use crate::layout::source::sources;
use crate::support::console::{START, text_of};
use crate::support::rows::{Rows, rows, table_of};
use crate::support::web::{Visitor, token_of};

/// It would run if it were not escaped.
const MARKUP: &str = "<img/src=x/onerror=alert(1)>";

/// The names of those who play out of sight, a note, and moves that only a plan and a private
/// board have.
const SECRETS: [&str; 8] = [
    "quentin", "rosalind", "Ulysses", "Hideaway", "marzipan", "Qxf3", "Bxd2", "b4d2",
];

/// Game 1 is public. Game 2 is in a community that allows no watching, and so are games 3 and 4, of
/// a tournament. Game 5 is imported, and game 6 is between direct chats.
const WORLD: &str = r#"
    alice: challenge bob color:white
    bob: accept
    alice: e4
    bob: e5
    alice: Nf3
    alice@dm: plan Qf6 Bc4 Qxf3 Qxf3
    alice@dm: explore Bb4 Nxe5 Bxd2+
    alice@dm: note marzipan
    alice: draw
    olga@pub/corner: admin web watching:no
    alice@pub/corner: challenge quentin color:white
    quentin@pub/corner: accept
    olga@pub/corner: admin record quentin vs alice 1-0
    quentin@pub/corner: tournament create round robin name:Hideaway
    quentin@pub/corner: tournament join
    alice@pub/corner: tournament join
    quentin@pub/corner: tournament start
    alice@dm: import [White "Ulysses"] 1. h4 a5 1-0
"#;

/// What a stranger's own presses may change: the events seen, and their own direct chat, questions
/// and sessions.
const OWN_TABLES: [&str; 6] = [
    "inbox",
    "memos",
    "places",
    "platforms",
    "sqlite_sequence",
    "web_sessions",
];

struct Trial {
    site: Site,
    /// Every route, with every value for each of its parameters.
    paths: Vec<String>,
    bodies: Vec<Value>,
}

fn routes() -> Vec<String> {
    let code = sources().into_iter().filter(|it| it.module[0] == "web");
    let code = String::from_iter(code.map(|it| it.code));
    for unseen in [".nest(", ".merge(", "_service("] {
        assert!(
            !code.contains(unseen),
            "this test cannot see the routes behind {unseen}"
        );
    }
    let path = |call: &str| call.split('"').nth(1).unwrap().to_owned();
    code.split(".route(").skip(1).map(path).collect()
}

impl Trial {
    fn new() -> Self {
        let mut site = Site::with("requests_per_minute = 60000", Some(START));
        site.play(WORLD);
        let offer = text_of(&site.chat.ok("alice@dm: challenge"));
        site.chat.ok(&format!(
            "rosalind@dm: {}",
            offer.split('`').nth(1).unwrap()
        ));
        let (spent, expired) = (site.link("alice"), site.link("alice"));
        Visitor::signed_in_by(&spent);
        site.chat.ok("/wait 10m");
        let revoked = site.url_from("olga@pub/corner: admin web club:yes");
        site.chat.ok("olga@pub/corner: admin web club:no");

        // Even the true address of a private game must show them nothing.
        let last = |path: &str| path.rsplit('/').next().unwrap().to_owned();
        let mut games = Vec::from_iter((1..=6).map(|id| last(&site.path_of("alice", id))));
        games.extend([
            "2".into(),
            "2-0".into(),
            games[0].replacen('1', "2", 1),
            "%00".into(),
        ]);
        let club = last(&site.open_club());
        let clubs = [
            club.replacen('1', "2", 1),
            club,
            last(&revoked),
            "2-".into(),
        ];
        let style = links(&site.stranger().page("/"), "/static/")[0].to_owned();
        let values = |parameter: &str| -> Vec<String> {
            match parameter {
                "{game}" => games.clone(),
                "{club}" => clubs.to_vec(),
                "{section}" => ["player", "tournament", "match", "leaderboards"]
                    .map(Into::into)
                    .into(),
                "{number}" => (0..8).chain([u64::MAX]).map(|it| it.to_string()).collect(),
                "{version}" => vec![style.split('/').nth(2).unwrap().into(), "..".into()],
                "{file}" => ["game.js", "..%2Fconfig.toml", "rookery.db"]
                    .map(Into::into)
                    .into(),
                _ if parameter.starts_with('{') => panic!("give this test values for {parameter}"),
                _ => vec![parameter.into()],
            }
        };
        let fill = |route: &String| {
            route
                .split('/')
                .skip(1)
                .fold(vec![String::new()], |starts, part| {
                    let with = |start: String| {
                        values(part)
                            .into_iter()
                            .map(move |it| format!("{start}/{it}"))
                    };
                    starts.into_iter().flat_map(with).collect()
                })
        };

        let commands = "move Nc6|move h4|resign confirm:yes|abort|draw|takeback|accept|decline|\
                        cancel|claim|moretime|rematch|review|hint|turn_shown|plan|plan clear|explore|\
                        explore reset|note|board|pgn|challenge level:1 from:2";
        let presses = (commands.split('|'))
            .flat_map(|command| (1..=6).map(move |id| format!("{command} game:{id}")))
            .map(|button| json!({"button": button}));
        let links = [token_of(&spent), token_of(&expired), ""];
        let links = links.map(|token| json!({"token": token, "replace": true}));
        Self {
            paths: routes().iter().flat_map(fill).collect(),
            bodies: presses.chain(links).collect(),
            site,
        }
    }

    fn others_rows(&self) -> Rows {
        let mut rows = rows(&self.site.chat.database());
        rows.retain(|row| !OWN_TABLES.contains(&table_of(row)));
        rows
    }

    /// Every harm that `visitor` does with these methods.
    fn harm(&self, visitor: &Visitor, methods: &[&str]) -> Vec<String> {
        let (before, mut harm) = (self.others_rows(), Vec::new());
        // Signing out would spare the routes that come after it.
        let (last, first): (Vec<_>, Vec<_>) = self.paths.iter().partition(|it| it.contains("out"));
        for (path, &method) in first
            .into_iter()
            .chain(last)
            .flat_map(|path| methods.iter().map(move |it| (path, it)))
        {
            for body in &self.bodies {
                let mut body = body.clone();
                body["key"] = rand::random::<u64>().to_string().into();
                let response = visitor.request(method, path, &body.to_string());
                assert!(response.status < 429, "{method} {path}: {response:?}");
                for (name, value) in [
                    ("referrer-policy", "no-referrer"),
                    ("content-security-policy", "default-src 'none'"),
                    ("content-security-policy", "frame-ancestors 'none'"),
                    ("x-robots-tag", "noindex"),
                ] {
                    assert!(
                        response.header(name).unwrap().contains(value),
                        "{path}: {name}"
                    );
                }
                let seen = SECRETS.iter().filter(|it| response.body.contains(*it));
                harm.extend(seen.map(|secret| format!("saw {secret} at {path}")));
                if response
                    .header("set-cookie")
                    .is_some_and(|it| !it.contains("Max-Age=0"))
                {
                    harm.push(format!("was signed in at {path}"));
                }
                // The other bodies would be refused in the same way, unread.
                if method != "POST" || [403, 404, 405].contains(&response.status) {
                    break;
                }
            }
        }
        let after = self.others_rows();
        let changed = before.symmetric_difference(&after);
        harm.extend(changed.map(|row| format!("changed {}: {row}", table_of(row))));
        harm
    }
}

const METHODS: [&str; 4] = ["GET", "POST", "PUT", "DELETE"];

#[test]
fn no_session_a_made_up_one_or_another_players_does_any_harm() {
    let mut trial = Trial::new();
    let made_up = Visitor {
        cookie: Some("rookery=1".into()),
        ..trial.site.stranger()
    };
    for visitor in [
        trial.site.stranger(),
        made_up,
        trial.site.sign_in("mallory"),
    ] {
        assert_eq!(trial.harm(&visitor, &METHODS), [""; 0]);
    }
}

#[test]
fn nor_does_another_origin_with_the_players_own_cookie() {
    let mut trial = Trial::new();
    let mut alice = trial.site.sign_in("alice");
    let similar = format!("{}.example.org", trial.site.url);
    for origin in [
        None,
        Some("null"),
        Some("http://127.0.0.1:1"),
        Some(&similar),
    ] {
        alice.origin = origin.map(Into::into);
        assert_eq!(trial.harm(&alice, &METHODS[1..]), [""; 0]);
        // It cannot read what a GET gives, and no GET may change anything.
        assert!(
            alice
                .get("/")
                .header("access-control-allow-origin")
                .is_none()
        );
    }
    assert!(
        trial
            .harm(&alice, &["GET"])
            .iter()
            .all(|it| it.starts_with("saw"))
    );
    assert!(alice.page("/").contains("Sign out"));
}

/// Shows that the attempts reach what they are meant to, and that each harm would be noticed.
#[test]
fn the_same_attempts_do_harm_when_they_come_from_the_player() {
    let mut trial = Trial::new();
    let alice = trial.site.sign_in("alice");
    let harm =
        trial.harm(&alice, &["GET"]).join("\n") + trial.harm(&alice, &["POST"]).join("\n").as_str();
    for expected in [
        "saw quentin",
        "saw rosalind",
        "saw Ulysses",
        "saw Qxf3",
        "saw Bxd2",
        "changed games",
        "changed plans",
    ] {
        assert!(harm.contains(expected), "{expected}");
    }
}

#[test]
fn an_opponent_sees_neither_plan_nor_private_board_and_a_private_game_looks_like_none() {
    let mut trial = Trial::new();
    let (bob, game) = (trial.site.sign_in("bob"), trial.site.path_of("bob", 1));
    let seen = bob.page(&game) + bob.page(&format!("{game}/events")).as_str();
    assert!(SECRETS.iter().all(|secret| !seen.contains(secret)));
    assert_eq!(
        bob.get(&trial.site.path_of("alice", 2)),
        bob.get("/game/99-0")
    );
}

#[test]
fn names_and_tags_stay_text() {
    let mut site = Site::new();
    site.play(&format!(
        "olga: admin record ann vs ben 1-0
         olga: tournament create knockout name:{MARKUP}
         ann: tournament join
         ben: tournament join
         olga: tournament start
         ann: challenge cy color:white
         cy: accept
         cy: draw game:3
         ann: import [White \"{MARKUP}\"] 1. h4 a5 1-0
         ann: review game:4"
    ));
    let (club, ann) = (site.open_club(), site.sign_in("ann"));
    let games = Vec::from_iter((1..=4).map(|id| site.path_of("ann", id)));
    // The console has no way to give such a name, as Discord and Matrix have.
    let database = site.chat.database();
    database
        .execute("UPDATE players SET name = ?", [MARKUP])
        .unwrap();

    let streams = games.iter().chain([&club]).map(|it| format!("{it}/events"));
    let others = [
        "/".into(),
        club.clone(),
        format!("{club}/player/2"),
        format!("{club}/tournament/1"),
    ];
    let pages = (games.iter().cloned().chain(streams).chain(others)).map(|path| ann.page(&path));
    let answers = [
        ann.press("move game:3", Some(MARKUP)),
        ann.press("resign game:3", None),
    ];
    for html in pages.chain(answers.map(|it| it.to_string())) {
        assert!(
            html.contains("&#60;img") && !html.contains("<img"),
            "{html}"
        );
    }
}
