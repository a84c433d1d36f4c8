//! Modals, clickable commands, people's menus, nicknames, and what Discord may leave out.

use super::Club;
use super::stand_in::SERVER;

#[tokio::test]
async fn a_move_is_typed_into_a_modal_which_outlives_a_restart() {
    let mut club = Club::open().await;
    club.start_game(&[]).await;
    let (alice, bob) = (club.alice.clone(), club.bob.clone());
    let (first, second) = (alice.press("Type a move"), alice.press("Type a move"));
    second.settled().await;
    let slip = alice.fill(alice.press("Type a move"), "e4 game:2").await;
    assert!(
        slip.answer().await.says("e4 game:2"),
        "all of it is the move"
    );

    club.bot.kill().await;
    club.bot.restart().await;
    alice.fill(first, "knight to f3").await.silence().await;
    assert_eq!(club.discord.post("Nf3").await.pings, [bob.id]);
    assert!(
        alice
            .fill(second, "e4")
            .await
            .answer()
            .await
            .says("out of date")
    );
}

#[tokio::test]
async fn a_slip_in_a_puzzles_modal_leaves_the_puzzle_and_a_move_replaces_it() {
    let club = Club::open().await;
    let alice = &club.alice;
    let puzzle = alice.slash("puzzle", &[]).answer().await;
    let slip = alice.fill(alice.press("Type a move"), "zz9").await;
    assert_ne!(slip.answer().await.id, puzzle.id);

    let pieces = alice.press_on(&puzzle, "Move").answer().await;
    let squares = alice.press_on(&pieces, pieces.labels()[0]).answer().await;
    let from = pieces.labels()[0].split(' ').next_back().unwrap();
    let is_square = |word: &&str| word.len() == 2 && word.ends_with(|c: char| c.is_ascii_digit());
    let to = squares.labels()[0].split(' ').find(is_square).unwrap();

    let puzzle = alice.slash("puzzle", &[]).answer().await;
    let press = alice.press_on(&puzzle, "Type a move");
    let verdict = alice
        .fill(press, &format!("{from}{to}"))
        .await
        .answer()
        .await;
    assert_eq!(verdict.id, puzzle.id, "{}", verdict.content);
}

#[tokio::test]
async fn commands_can_be_clicked_and_what_to_type_after_them_is_shown() {
    let club = Club::open().await;
    let help = club.alice.slash("help", &[]).answer().await;
    assert!(help.clickable().contains(&"challenge"));

    let about = [("command", "admin")];
    let admin = club.alice.slash("help", &about).answer().await;
    assert!(admin.clickable().contains(&"admin defaults"));
    assert!(admin.content.contains("> `time:5d`"), "{}", admin.content);
}

#[tokio::test]
async fn a_members_menu_challenges_them_and_both_go_by_their_nicknames() {
    let club = Club::open().await;
    let (alice, bob) = (&club.alice, &club.bob);
    let nicknames = [(alice.id, "Queenie".into()), (bob.id, "Rookie".into())];
    club.discord
        .change(|world| world.nicknames.extend(nicknames));
    alice
        .pick_from_menu_of(bob, "Challenge to chess")
        .silence()
        .await;
    assert_eq!(
        club.discord.post("Queenie challenges").await.pings,
        [bob.id]
    );
    alice.slash("cancel", &[]).settled().await;
    club.discord.post("Queenie's challenge to Rookie").await;
}

#[tokio::test]
async fn a_nickname_shows_in_its_own_server_only() {
    let club = Club::open().await;
    let (alice, bob) = (&club.alice, &club.bob);
    let other = club
        .discord
        .change(|world| world.add_channel(SERVER + (1 << 22)));
    let challenge = [("opponent", "bob"), ("color", "white")];
    alice
        .at(other)
        .slash("challenge", &challenge)
        .settled()
        .await;
    club.discord.post("alice challenges").await;

    club.discord
        .change(|world| world.nicknames.insert(alice.id, "Queenie".into()));
    alice.slash("challenge", &challenge).settled().await;
    club.discord.post("Queenie challenges").await;

    bob.at(other).slash("decline", &[]).settled().await;
    club.discord.post("declined alice's challenge").await;
}

#[tokio::test]
async fn somebody_whom_the_bot_has_never_met_gets_suggestions() {
    let club = Club::open().await;
    let times = club.alice.autocomplete("challenge", &[("time", "")]).await;
    assert!(times.iter().any(|(_, value)| value == "3d"), "{times:?}");
    assert_eq!(club.alice.autocomplete("move", &[("move", "")]).await, []);
    assert!(!club.bot.output().contains("cannot suggest"));
}

/// Every user of the stand-in also has nulls in their cosmetics.
#[tokio::test]
async fn a_command_is_not_lost_for_want_of_an_optional_field() {
    let mut club = Club::open().await;
    let unused = [
        "channel_id",
        "locale",
        "entitlements",
        "attachment_size_limit",
        "context",
    ];
    club.discord.change(|world| world.omitted.extend(unused));
    let board = club.start_game(&[]).await;
    assert_eq!(club.play(&club.alice, "e4").await.channel, board.channel);

    club.discord.change(|world| world.omitted.push("channel"));
    let nowhere = club.bob.slash("move", &[("move", "e5")]).answer().await;
    assert!(nowhere.says("did not say where"));
}
