//! Naming a game in the ways that only Discord and Matrix have.

use crate::protocol::{
    Code, Directory, GameId, Input, Invocation, Person, Platform, Request, Value, Values,
};
use crate::testing::Room;

const OPPONENTS: [(&str, &str); 4] = [
    ("@lee:example.org", "Ann Lee"),
    ("1234", "Élodie"),
    ("@queen:example.org", "Queen"),
    ("@faker:example.org", "<@1234>"),
];

fn person((id, name): (&str, &str)) -> Person {
    Person {
        id: id.into(),
        name: name.into(),
        ..Person::named(name)
    }
}

fn request(room: &Room, sender: &str, line: &str) -> Request {
    Request {
        input: Input::Line {
            text: line.into(),
            people: Directory::Among(OPPONENTS.map(person).into()),
            file: None,
        },
        ..Request::typed(Platform::Matrix, room.now, sender, "")
    }
}

/// cy is to move in games 2 to 5, against each of the opponents in turn.
fn club() -> Room {
    let room = Room::new();
    for opponent in OPPONENTS {
        let challenge = format!("challenge {} color:white", opponent.0);
        drop(room.send(request(&room, "cy", &challenge)).unwrap());
        let accept = Request {
            sender: person(opponent),
            ..request(&room, "", "accept")
        };
        drop(room.send(accept).unwrap());
    }
    room
}

fn game_of(room: &Room, request: Request) -> Result<Option<GameId>, Code> {
    let handled = room.send(request);
    handled.map(|it| it.game).map_err(|refusal| refusal.code)
}

#[test]
fn a_name_may_have_spaces_or_be_an_id_or_a_mention() {
    let room = club();
    for (line, game) in [
        ("board Ann Lee", 2),
        ("board ann  LEE", 2),
        ("board @Ann Lee flip:yes", 2),
        ("board game:Ann Lee flip:yes", 2),
        ("board @lee:example.org", 2),
        ("pgn game:@lee:example.org", 2),
        ("board ÉLODIE", 3),
        ("board <@1234>", 3),
        ("board <@!1234>", 3),
        ("explore game:\"Ann Lee\" e4 e5", 2),
        ("explore e4 e5 game:Élodie", 3),
        ("note watch f7 game:Ann Lee", 2),
        ("moretime 2d Ann Lee", 2),
        ("knight to f3 Ann Lee", 2),
        ("move e4 <@1234>", 3),
        ("d4 @queen:example.org", 4),
    ] {
        for sender in ["dan", "cy"] {
            if sender == "cy" || line.starts_with("board") {
                let found = game_of(&room, request(&room, sender, line));
                assert_eq!(found, Ok(Some(GameId(game))), "{sender}: {line}");
            }
        }
    }
}

#[test]
fn a_slash_command_takes_a_name_or_the_integer_of_an_older_client() {
    let room = club();
    let text = |text: &str| Value::Text(text.into());
    for (name, values, game) in [
        ("board", vec![("game", Value::Number(3))], 3),
        ("board", vec![("game", text("4"))], 4),
        ("board", vec![("game", text("ann lee"))], 2),
        (
            "move",
            vec![("move", text("e4")), ("game", Value::Number(4))],
            4,
        ),
        (
            "move",
            vec![("move", text("e4")), ("game", text("<@1234>"))],
            3,
        ),
        ("move", vec![("move", text("e4 Ann Lee"))], 2),
    ] {
        let values = values.into_iter().map(|(key, value)| (key.into(), value));
        let input = Input::Command(Invocation {
            name: name.into(),
            subcommand: None,
            values: Values(values.collect()),
            mentioned: Vec::new(),
        });
        let request = Request {
            input,
            ..request(&room, "cy", "")
        };
        assert_eq!(game_of(&room, request), Ok(Some(GameId(game))));
    }
}

#[test]
fn a_game_in_a_private_channel_or_thread_is_listed_only_there() {
    let room = Room::new();
    let at = |name, place, line| super::request(name, place, super::typed(line));
    for place in ["club/cellar", "club/cellar/nook"] {
        drop(room.send(at("cy", place, "challenge dan")).unwrap());
        drop(room.send(at("dan", place, "accept")).unwrap());
        drop(room.send(at("cy", place, "challenge")).unwrap());
    }
    for (place, line, ids) in [
        ("club/hall", "games all", "1"),
        ("club/hall", "games cy", ""),
        ("club/hall", "games open", ""),
        ("club/cellar", "games all", "1 2"),
        ("club/cellar", "games open", "3"),
        ("club/cellar/nook", "games cy", "2 3"),
        ("club/cellar/nook", "games open", "3 5"),
    ] {
        let rows = room.send(at("eve", place, line)).unwrap().rows;
        let found = Vec::from_iter(rows.iter().map(|row| row["id"].to_string()));
        assert_eq!(found.join(" "), ids, "{place}: {line}");
    }
    let watched = game_of(&room, at("eve", "club/hall", "board cy"));
    assert_eq!(watched, Err(Code::NoGame));
    drop(room.send(at("cy", "club/hall", "abort game:2")).unwrap());
    for line in ["games finished", "games open", "board dan"] {
        let answers = room.send(at("cy", "club/hall", line)).unwrap().answers;
        assert!(answers[0].secret, "{line}");
    }
}

#[test]
fn a_newcomer_on_matrix_is_told_how_to_move_in_plain_text() {
    let room = Room::new();
    room.say("alice", "challenge cy color:white");
    room.say("cy", "accept");
    let advice = "reply to the board with a move such as `e5`";
    let mut posts = room.posts();
    posts.retain(|post| post.text.plain().contains(advice));
    assert!(matches!(&posts[..], [only] if only.scene.is_none()));
}
