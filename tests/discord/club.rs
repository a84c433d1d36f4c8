//! Running a club on Discord: cards, tournaments, admins and privacy, with one awkward member.

use resvg::tiny_skia::Pixmap;
use serde_json::Value;

use super::Club;
use super::stand_in::{CHANNEL, Message, SERVER, User};

const ODD: &str = "**x** <b>y</b> @everyone [a](b) 棋";
/// As it must be sent for Discord to show it as it is.
const ESCAPED: &str = "\\*\\*x\\*\\* \\<b>y\\</b> @\u{200b}everyone \\[a\\](b) 棋";

fn assert_names_them_plainly(message: &Message) {
    let content = &message.content;
    assert!(content.contains(ESCAPED), "{content}");
    assert!(!content.contains("@everyone"), "{content}");
}

/// Checks that it has a card, and gives that in words.
fn card(message: &Message) -> &str {
    let picture = message.picture().expect("a card");
    assert_eq!(picture.name, "card.png");
    Pixmap::decode_png(&picture.bytes).unwrap();
    picture.alt.as_ref().unwrap()
}

async fn record(admin: &User, white: &str, black: &str) {
    let game = [("white", white), ("black", black), ("result", "1-0")];
    admin.slash("admin record", &game).silence().await;
}

/// A club in which the odd member has beaten alice three times.
async fn ranked() -> (Club, User) {
    let club = Club::open().await;
    let odd = club.discord.user(ODD);
    for _ in 0..3 {
        record(&club.bob.managing_the_server(), ODD, "alice").await;
        let news = club.discord.post("over the board").await;
        assert_names_them_plainly(&news);
        assert_eq!(news.pings, [odd.id, club.alice.id]);
    }
    (club, odd)
}

#[tokio::test]
async fn leaderboards_profiles_and_final_tables_come_as_cards_with_the_same_in_words() {
    let (club, _) = ranked().await;
    let board = club.alice.slash("leaderboard", &[]).answer().await;
    assert_names_them_plainly(&board);
    assert!(board.says("alice (you): rating 1247?"), "{}", board.content);
    assert!(card(&board).contains(&format!("1, {ODD}, 1753?, 3")));

    let wins = club.alice.press_on(&board, "Wins").answer().await;
    assert!(card(&wins).starts_with("Table: Most wins"));
    assert_eq!(wins.files.len(), 1, "the new card replaces the old");

    let profile = club
        .alice
        .slash("profile", &[("player", ODD)])
        .answer()
        .await;
    assert_names_them_plainly(&profile);
    assert!(profile.says("Against alice: won 3") && card(&profile).contains("to 1753?"));

    let admin = club.bob.managing_the_server();
    admin.slash("season", &[("action", "close")]).answer().await;
    admin.press("Close the season").settled().await;
    let table = club.discord.post("final table").await;
    assert_names_them_plainly(&table);
    assert!(card(&table).contains("Season 1") && table.pings.is_empty());
}

#[tokio::test]
async fn a_tournament_is_joined_by_button_played_in_threads_and_ends_in_a_crosstable() {
    let club = Club::open().await;
    let Club {
        alice,
        bob,
        discord,
        ..
    } = &club;
    let odd = discord.user(ODD);
    let create = [("format", "round robin"), ("name", ODD)];
    alice.slash("tournament create", &create).silence().await;
    let invitation = discord.post("for entries").await;
    assert_names_them_plainly(&invitation);
    for player in [&odd, alice, bob] {
        player.press_on(&invitation, "Join").silence().await;
    }
    let refusal = bob.press_on(&invitation, "Start").answer().await;
    assert!(refusal.says("Only alice"));
    alice.press_on(&invitation, "Start").silence().await;

    for (game, white, black) in [(1, alice, bob), (2, &odd, alice), (3, bob, &odd)] {
        let thread = discord.until("a game's first board", |world| {
            let title = format!("Game {game}:");
            let thread = world.threads().find(|it| it.name.starts_with(&title))?;
            let board = world.posts().find(|post| post.channel == thread.id)?;
            assert_eq!(
                (thread.parent, &board.pings),
                (Some(CHANNEL), &vec![white.id])
            );
            Some(thread.id)
        });
        let thread = thread.await;
        let (white, black) = (white.at(thread), black.at(thread));
        white.slash("move", &[("move", "e4")]).silence().await;
        black.slash("move", &[("move", "e5")]).silence().await;
        let refusal = white.slash("takeback", &[]).answer().await;
        assert!(refusal.says("tournament rules"));
        let loser = if game == 1 { white } else { black };
        loser
            .slash("resign", &[("confirm", "true")])
            .silence()
            .await;
    }

    let table = discord.post("is over").await;
    assert_names_them_plainly(&table);
    assert!(table.says("bob wins") && table.channel == CHANNEL && table.pings.is_empty());
    assert!(
        card(&table).contains(&format!("2, {ODD}, 0, ×, 1, 1, 0")),
        "{}",
        card(&table)
    );
    let csv = bob.press_on(&table, "CSV").answer().await;
    assert_eq!(csv.files[0].name, "tournament-1.csv");
    assert!(String::from_utf8_lossy(&csv.files[0].bytes).contains(ODD));
    assert!(
        discord
            .posts()
            .iter()
            .all(|post| !post.content.contains("@everyone"))
    );
}

#[tokio::test]
async fn an_admin_is_whoever_manages_the_server_and_rules_only_there() {
    let (club, odd) = ranked().await;
    let (admin, void) = (club.bob.managing_the_server(), [("game", "1")]);
    for (command, options) in [
        ("season", &[("action", "close"), ("confirm", "true")][..]),
        ("leaderboard", &[("weekly", "true")]),
    ] {
        let refusal = club
            .bob
            .with_a_granted_role()
            .slash(command, options)
            .answer()
            .await;
        assert!(refusal.says("Only those who manage"), "{command}");
    }

    let abroad = club
        .discord
        .change(|world| world.add_channel(SERVER + (1 << 22)));
    let foreigner = club.discord.user("carol").managing_the_server().at(abroad);
    assert!(
        foreigner
            .slash("admin void", &void)
            .answer()
            .await
            .says("no game 1 here")
    );
    let board = foreigner.slash("leaderboard", &[]).answer().await;
    assert!(board.says("No rated game"));
    let bar = [("player", ODD), ("reason", ODD)];
    foreigner.slash("admin bar", &bar).silence().await;
    assert_names_them_plainly(&club.discord.post("barred").await);
    assert!(
        odd.at(abroad)
            .slash("challenge", &[])
            .answer()
            .await
            .says("barred")
    );
    odd.slash("challenge", &[]).silence().await;

    admin.slash("admin void", &void).silence().await;
    assert_eq!(club.discord.post("voided game 1").await.channel, CHANNEL);
    let board = odd.slash("leaderboard", &[]).answer().await;
    assert!(board.says("1 more rated"), "{}", board.content);
    let log = admin.slash("admin log", &[]).answer().await;
    assert!(log.says("bob voided game 1") && !log.says("barred"));
}

#[tokio::test]
async fn a_member_takes_a_copy_of_their_data_and_has_it_deleted() {
    let (club, odd) = ranked().await;
    let copy = odd.slash("privacy", &[("choice", "export")]).answer().await;
    assert_eq!(
        (copy.viewer, &*copy.files[0].name),
        (Some(odd.id), "rookery-data.json")
    );
    let data: Value = serde_json::from_slice(&copy.files[0].bytes).unwrap();
    assert_eq!(data["name"], ODD);
    assert_eq!(data["accounts"][0]["id"], odd.id.to_string());
    assert_eq!(data["rating_changes"].as_array().unwrap().len(), 3);

    odd.slash("privacy", &[("choice", "delete")]).answer().await;
    assert!(
        odd.press("Delete my data")
            .answer()
            .await
            .says("is deleted")
    );
    let profile = club.alice.slash("profile", &[]).answer().await;
    assert!(profile.says("lost 3") && profile.says("lost to Deleted player"));
    let board = club.alice.slash("leaderboard", &[]).answer().await;
    assert!(board.says("1 player") && board.says("1247?") && !board.says("everyone"));
    assert!(
        odd.slash("profile", &[])
            .answer()
            .await
            .says("has not finished a game")
    );
}

#[tokio::test]
async fn a_flat_command_from_before_subcommands_is_understood_and_its_names_resolve() {
    let club = Club::open().await;
    let Club {
        alice,
        bob,
        discord,
        ..
    } = &club;
    let say = |user: &User, action| user.slash_flat("tournament", &[("action", action)]);
    let create = [("action", "create swiss"), ("name", "Bob's Cup")];
    alice.slash_flat("tournament", &create).silence().await;
    say(alice, "join").silence().await;
    assert!(
        say(alice, "withdraw bob")
            .answer()
            .await
            .says("may be a person")
    );

    bob.slash("tournament join", &[]).silence().await;
    say(alice, "withdraw bob").silence().await;
    discord.post("alice withdrew").await;
    let entrants = say(bob, "show").answer().await;
    assert!(entrants.says("1 player") && entrants.says("alice"));

    let admin = alice.managing_the_server();
    let mention = format!("bar <@{}>", bob.id);
    admin
        .slash_flat("admin", &[("task", &mention)])
        .silence()
        .await;
    let log = admin.slash_flat("admin", &[("task", "log")]).answer().await;
    assert!(log.says("alice barred bob"));
}
