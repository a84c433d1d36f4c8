//! Two friends in their own chat, where only alice has added the app to her account.

use super::Club;
use super::bot::Bot;
use super::stand_in::{Endpoint, Fault, Message, SERVER, StandIn, User, World};

impl Club {
    async fn among_friends() -> Self {
        let discord = StandIn::start().await;
        let (alice, bob) = (discord.user("alice"), discord.user("bob"));
        let chat = discord.change(|world| {
            world.user_install = true;
            world.installed_by.insert(alice.id);
            world.add_private_chat(&[alice.id, bob.id])
        });
        Self {
            bot: Bot::start(&discord).await,
            discord,
            alice: alice.at(chat),
            bob: bob.at(chat),
        }
    }

    async fn type_move(&self, player: &User, san: &str) -> Message {
        let press = player.press("Type a move");
        player.fill(press, san).await.silence().await;
        self.discord.post(san).await
    }
}

#[tokio::test]
async fn a_friend_with_no_commands_plays_draws_rematches_and_resigns() {
    let mut club = Club::among_friends().await;
    club.bot.prints("integration_type=1", 1).await;
    let (alice, bob) = (club.alice.clone(), club.bob.clone());
    let board = club.start_game(&[]).await;
    assert!(board.picture().is_some() && board.pings == [alice.id]);
    assert!(club.count("a timeout must be claimed") > 0);
    assert_eq!(club.type_move(&alice, "e4").await.pings, [bob.id]);

    // Each press brings all that its post needs.
    club.discord.change(World::expire_tokens);
    club.bot.kill().await;
    club.bot.restart().await;
    bob.press("Move").answer().await;
    bob.choose("Pawn on e7").answer().await;
    bob.choose("e5").silence().await;
    club.discord.post("e5").await;
    assert!(
        bob.press("Claim on time")
            .answer()
            .await
            .says("still has time")
    );

    bob.press("Draw").silence().await;
    let offer = club.discord.post("a draw").await;
    alice.press_on(&offer, "Accept").silence().await;
    club.discord.post("by agreement").await;

    bob.press("Rematch").silence().await;
    let rematch = club.discord.post("for a rematch").await;
    alice.press_on(&rematch, "Accept").silence().await;
    assert_eq!(club.discord.post("to move").await.pings, [bob.id]);
    club.type_move(&bob, "d4").await;
    let question = bob.press("Resign").answer().await;
    bob.press_on(&question, "Resign").silence().await;
    assert_eq!(club.discord.post("resigned").await.pings, [alice.id]);

    club.bot.kill().await;
    let files = std::fs::read_dir(club.bot.data()).unwrap();
    let stored = files.filter_map(|file| std::fs::read(file.unwrap().path()).ok());
    let written = String::from_utf8_lossy(&Vec::from_iter(stored.flatten())).into_owned();
    assert!(written.contains("alice") && !written.contains("interaction-secret"));
    assert!(!club.bot.output().contains("interaction-secret"));
}

#[tokio::test]
async fn a_board_that_could_not_be_posted_is_reached_from_the_one_before() {
    let mut club = Club::among_friends().await;
    let board = club.start_game(&[]).await;
    club.discord.change(World::expire_tokens);
    let (direct, bob) = (club.alice.in_direct_chat(), &club.bob);
    direct.slash("move", &[("move", "e4")]).answer().await;
    club.bot.prints("a post was left out", 1).await;

    let stale = bob.press_on(&board, "Move").answer().await;
    assert!(stale.says("out of date") && !stale.says("can't post"));
    assert!(bob.press("Show the board").answer().await.says("e4"));
    assert_eq!(club.type_move(bob, "e5").await.pings, [club.alice.id]);

    club.discord.change(World::expire_tokens);
    direct
        .slash("resign", &[("confirm", "true")])
        .answer()
        .await;
    club.bot.prints("a post was left out", 2).await;
    bob.press("Move").answer().await;
    assert!(bob.press("Show the board").answer().await.says("resigned"));
    bob.press("Rematch").silence().await;
    club.discord.post("for a rematch").await;
}

#[tokio::test]
async fn what_needs_posts_that_nobody_asks_for_is_refused() {
    let club = Club::among_friends().await;
    for option in [("time", "10+5"), ("timeout", "auto"), ("invite", "true")] {
        let answer = club.alice.slash("challenge", &[option]).answer().await;
        assert!(answer.says("I can only reply"), "{option:?}");
    }
    let bob = club.bob.in_direct_chat();
    let invitation = bob.slash("challenge", &[]).answer().await.text();
    let code = invitation
        .split("code:")
        .nth(1)
        .unwrap()
        .split('`')
        .next()
        .unwrap();
    let accepted = club.alice.slash("accept", &[("code", code)]).answer().await;
    assert!(accepted.says("I can only reply"));
    assert!(club.discord.posts().is_empty());
}

#[tokio::test]
async fn a_group_chat_has_open_challenges_the_menu_and_the_computer() {
    let club = Club::among_friends().await;
    let carol = club.discord.user("carol");
    let members = [club.alice.id, club.bob.id, carol.id];
    let group = club
        .discord
        .change(|world| world.add_private_chat(&members));
    let alice = club.alice.at(group);
    alice
        .pick_from_menu_of(&club.bob, "Challenge to chess")
        .settled()
        .await;
    club.discord.post("challenges").await;
    assert!(carol.press("Accept").answer().await.says("not yours"));

    alice.slash("challenge", &[]).settled().await;
    club.discord.post("challenges anyone").await;
    carol.press("Accept").silence().await;
    assert_eq!(club.discord.post("to move").await.channel, group);

    alice
        .slash("challenge", &[("level", "1"), ("color", "black")])
        .settled()
        .await;
    assert_eq!(club.discord.post("computer played").await.pings, [alice.id]);
}

#[tokio::test]
async fn a_server_that_has_not_added_the_bot_gets_answers_but_no_games() {
    let club = Club::among_friends().await;
    let alice = club.alice.at(club.discord.change(|world| {
        world.servers_without_bot.insert(SERVER + 1);
        world.add_channel(SERVER + 1)
    }));
    assert!(
        alice
            .slash("challenge", &[])
            .answer()
            .await
            .says("has not added me")
    );
    assert!(
        alice
            .slash("puzzle", &[])
            .answer()
            .await
            .picture()
            .is_some()
    );
}

#[tokio::test]
async fn a_post_in_a_friends_chat_survives_an_error_and_a_limit_on_uploads() {
    let mut club = Club::among_friends().await;
    club.start_game(&[]).await;
    club.discord.fail(Endpoint::FollowUp, Fault::ServerError);
    assert!(club.type_move(&club.alice, "e4").await.picture().is_some());

    club.discord.change(|world| world.uploads_limited = true);
    assert!(
        club.type_move(&club.bob, "e5")
            .await
            .content
            .contains("```")
    );
}

#[tokio::test]
async fn a_token_carries_no_more_than_its_five_posts() {
    let mut club = Club::among_friends().await;
    club.start_game(&[]).await;
    let direct = club.alice.in_direct_chat();
    // The challenge and its acceptance leave seven of their ten follow-ups.
    for (player, san) in [&direct, &club.bob.in_direct_chat()]
        .into_iter()
        .cycle()
        .zip(["e4", "e5", "Nf3", "Nc6", "Bb5", "a6", "Ba4"])
    {
        player.slash("move", &[("move", san)]).answer().await;
        club.discord.post(san).await;
    }
    club.bob
        .in_direct_chat()
        .slash("move", &[("move", "Nf6")])
        .answer()
        .await;
    club.bot.prints("a post was left out", 1).await;
}
