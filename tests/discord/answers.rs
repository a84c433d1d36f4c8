//! What the sender of a command sees.

use std::time::Duration;

use serde_json::Value;

use super::Club;
use super::stand_in::{Endpoint, Fault, World};

#[tokio::test]
async fn a_refusal_is_private_and_a_move_leaves_nothing_behind() {
    let mut club = Club::open().await;
    club.start_game(&[]).await;
    let posts = club.discord.posts().len();
    let refusal = club.bob.slash("move", &[("move", "e5")]).answer().await;
    assert_eq!(refusal.viewer, Some(club.bob.id));
    assert!(club.bob.press("Move").answer().await.says("alice's move"));

    let answers = club.alice.answers().len();
    club.play(&club.alice, "e4").await;
    assert_eq!(
        (club.discord.posts().len(), club.alice.answers().len()),
        (posts + 1, answers)
    );
}

#[tokio::test]
async fn commands_take_effect_in_the_order_of_their_arrival() {
    let mut club = Club::open().await;
    club.start_game(&[]).await;
    let moves = "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3 Nb8".split(' ');
    let players = [&club.alice, &club.bob].into_iter().cycle();
    let sent: Vec<_> = players
        .zip(moves.clone())
        .map(|(player, san)| player.slash("move", &[("move", san)]))
        .collect();
    for (sent, san) in sent.iter().zip(moves) {
        sent.silence().await;
        club.discord.post(san).await;
    }
}

#[tokio::test]
async fn a_name_cannot_format_link_or_ping() {
    let club = Club::open().await;
    let name = "# **@everyone** [a](http://b.c)";
    let mallory = club.discord.user(name);
    mallory
        .slash("challenge", &[("opponent", "bob"), ("color", "black")])
        .settled()
        .await;
    let challenge = club.discord.post(&name[2..]).await;
    assert_eq!(challenge.pings, [club.bob.id]);
    club.bob.press("Accept").settled().await;
    assert_eq!(club.discord.post("to move").await.pings, [club.bob.id]);
    for post in club.discord.posts() {
        for markup in ["@everyone", "**@", "[a]", "http://"] {
            assert!(!post.content.contains(markup), "{}", post.content);
        }
        assert!(!post.content.lines().any(|line| line.starts_with('#')));
    }
}

#[tokio::test]
async fn moves_and_games_are_suggested() {
    let mut club = Club::open().await;
    club.start_game(&[]).await;
    let values =
        |all: Vec<(String, Value)>| all.into_iter().map(|(_, value)| value).collect::<Vec<_>>();
    let mut knights = values(
        club.alice
            .autocomplete("move", &[("game", "1"), ("move", "N")])
            .await,
    );
    knights.sort_by_key(Value::to_string);
    assert_eq!(knights, ["Na3", "Nc3", "Nf3", "Nh3"]);
    assert_eq!(
        values(club.alice.autocomplete("board", &[("game", "bo")]).await),
        ["1"]
    );
    assert!(
        club.bob
            .autocomplete("move", &[("move", "")])
            .await
            .is_empty()
    );
}

#[tokio::test]
async fn a_queen_with_27_moves_gets_two_menus() {
    let mut club = Club::open().await;
    club.start_game(&[("fen", "8/7k/8/8/3Q4/8/8/1K6 b - - 0 1")])
        .await;
    club.play(&club.bob, "Kg6").await;
    assert_eq!(
        club.alice.autocomplete("move", &[("move", "")]).await.len(),
        25
    );
    club.alice.press("Move").answer().await;
    let squares = club.alice.choose("Queen").answer().await;
    assert_eq!(squares.menus(), [14, 13]);
    assert!(squares.picture().is_some());
    club.alice.choose("h8").silence().await;
    club.discord.post("Qh8").await;
}

#[tokio::test]
async fn a_replaced_answer_keeps_nothing_of_the_old_one() {
    let mut club = Club::open().await;
    club.start_game(&[]).await;
    club.alice.press("Move").answer().await;
    assert!(
        club.alice
            .choose("Pawn on e2")
            .answer()
            .await
            .picture()
            .is_some()
    );
    assert!(
        club.alice
            .press("Another piece")
            .answer()
            .await
            .files
            .is_empty()
    );
}

#[tokio::test]
async fn every_command_and_each_of_its_topics_stays_within_the_limits() {
    let club = Club::open().await;
    let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
    let commands = club.discord.look(|world| world.commands.clone());
    let help = commands.iter().find(|command| command["name"] == "help");
    let about = help.unwrap()["options"][0]["name"].as_str().unwrap();
    for command in &commands {
        let (name, options) = (command["name"].as_str().unwrap(), list(&command["options"]));
        // A new reader each time, as one would run into the limit on commands in a minute.
        let reader = club.discord.user(name).managing_the_server();
        assert!(
            reader
                .slash("help", &[(about, name)])
                .answer()
                .await
                .says(name)
        );

        if options.iter().any(|option| option["type"] == 1) {
            let is_bare =
                |it: &&Value| list(&it["options"]).iter().all(|it| it["required"] != true);
            for subcommand in options.iter().filter(is_bare) {
                let line = format!("{name} {}", subcommand["name"].as_str().unwrap());
                reader.slash(&line, &[]).settled().await;
            }
            continue;
        }
        let required = options
            .iter()
            .filter(|option| option["required"] == true)
            .count();
        if required == 0 {
            reader.slash(name, &[]).settled().await;
        }
        let Some(main) = options.first().filter(|_| required <= 1) else {
            continue;
        };
        let key = main["name"].as_str().unwrap();
        let mut topics: Vec<_> = list(&main["choices"])
            .iter()
            .map(|choice| choice["value"].clone())
            .collect();
        if main["autocomplete"] == true {
            topics.extend(
                reader
                    .autocomplete(name, &[(key, "")])
                    .await
                    .into_iter()
                    .map(|(_, value)| value),
            );
        }
        for topic in topics.iter().filter_map(Value::as_str) {
            reader.slash(name, &[(key, topic)]).settled().await;
        }
    }
}

#[tokio::test]
async fn a_slow_command_is_deferred_and_then_completed() {
    let club = Club::open().await;
    let file = club.alice.upload("old.pgn", "1. f3 e5 2. g4 Qh4# 0-1");
    club.discord
        .fail(Endpoint::Download, Fault::Slow(Duration::from_millis(3200)));
    club.discord
        .fail(Endpoint::EditResponse, Fault::ServerError);
    let answer = club
        .alice
        .slash("import", &[("file", &file)])
        .answer()
        .await;
    assert!(answer.says("game 1"), "{}", answer.content);
    assert_eq!(
        club.discord
            .look(|world| world.statuses(Endpoint::EditResponse)),
        [502, 200]
    );
    assert_eq!(club.alice.answers().len(), 1);
}

#[tokio::test]
async fn a_file_that_is_too_large_or_gone_is_refused() {
    let club = Club::open().await;
    let large = club.alice.upload("large.pgn", vec![b' '; 2 << 20]);
    assert!(
        club.alice
            .slash("import", &[("file", &large)])
            .answer()
            .await
            .says("over 1 MB")
    );
    assert_eq!(
        club.discord
            .look(|world| world.statuses(Endpoint::Download)),
        [0_u16; 0]
    );

    let gone = club.alice.upload("gone.pgn", "1. e4 *");
    club.discord.fail(Endpoint::Download, Fault::Refuse(404, 0));
    assert!(
        club.alice
            .slash("import", &[("file", &gone)])
            .answer()
            .await
            .says("attach it again")
    );
}

#[tokio::test]
async fn an_answer_gets_through_a_5xx_once() {
    let club = Club::open().await;
    for fault in [Fault::ServerError, Fault::ServerErrorAfterwards] {
        club.discord.fail(Endpoint::Respond, fault);
        club.alice.slash("games", &[]).answer().await;
    }
    let all_tried =
        |world: &World| Some(world.statuses(Endpoint::Respond)).filter(|all| all.len() == 4);
    assert_eq!(
        club.discord.until("the second try", all_tried).await,
        [502, 204, 502, 400]
    );
    assert_eq!(club.alice.answers().len(), 2);
}

#[tokio::test]
async fn a_move_stands_when_its_interaction_is_gone() {
    let mut club = Club::open().await;
    club.start_game(&[]).await;
    club.discord
        .fail(Endpoint::Respond, Fault::Refuse(404, 10062));
    let _unanswered = club.alice.slash("move", &[("move", "e4")]);
    club.discord.post("e4").await;
}
