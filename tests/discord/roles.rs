//! Roles for rating bands and for winners.

use serde_json::json;

use super::Club;
use super::stand_in::permission::{MANAGE_ROLES, MANAGE_SERVER, VIEW_CHANNEL};
use super::stand_in::{APPLICATION, CHANNEL, Endpoint, Fault, User};

/// A club with two plain roles below the bot's and the admin's, and that admin.
async fn with_roles() -> (Club, User) {
    let club = Club::open().await;
    let admin = club.discord.user("olga").managing_the_server();
    club.discord.change(|world| {
        world.add_role("Strong", 0, &[]);
        world.add_role("Champion", 0, &[]);
        world.add_role("Rookery", MANAGE_ROLES, &[APPLICATION]);
        world.add_role("Staff", MANAGE_ROLES, &[admin.id]);
    });
    (club, admin)
}

async fn record_wins(admin: &User, winner: &str, loser: &str, games: usize) {
    for _ in 0..games {
        let game = [("white", winner), ("black", loser), ("result", "1-0")];
        admin.slash("admin record", &game).silence().await;
    }
}

async fn held_by(club: &Club, role: &str, holders: &[&User]) {
    let ids = Vec::from_iter(holders.iter().map(|user| user.id));
    let is_held = |world: &super::World| (world.role(role).holders == ids).then_some(());
    club.discord.until("a role to change hands", is_held).await;
}

#[tokio::test]
async fn a_band_follows_the_leaderboard_through_a_failure_and_a_restart() {
    let (mut club, admin) = with_roles().await;
    let band = [("role", "Strong"), ("from", "1550")];
    admin.slash("roles rating", &band).silence().await;
    club.discord
        .post("correspondence leaderboard with a rating of 1550 or more")
        .await;

    club.discord.fail(Endpoint::GiveRole, Fault::Hang);
    record_wins(&admin, "alice", "bob", 3).await;
    club.discord.failed().await;
    club.bot.kill().await;
    club.bot.restart().await;
    held_by(&club, "Strong", &[&club.alice]).await;

    record_wins(&admin, "bob", "alice", 4).await;
    held_by(&club, "Strong", &[&club.bob]).await;
    admin
        .slash("admin bar", &[("player", "bob")])
        .silence()
        .await;
    held_by(&club, "Strong", &[]).await;
    admin
        .slash("admin unbar", &[("player", "bob")])
        .silence()
        .await;
    held_by(&club, "Strong", &[&club.bob]).await;

    // Somebody who was given it by hand keeps it.
    club.discord
        .change(|world| world.role_mut("Strong").holders.push(admin.id));
    assert!(
        admin
            .slash("roles list", &[])
            .answer()
            .await
            .says("1 member")
    );
    admin.press("Remove #1").settled().await;
    held_by(&club, "Strong", &[&admin]).await;
}

#[tokio::test]
async fn a_winners_role_passes_to_the_next_and_goes_with_their_data() {
    let (club, admin) = with_roles().await;
    let Club { alice, bob, .. } = &club;
    admin
        .slash("roles season", &[("role", "Champion")])
        .silence()
        .await;
    record_wins(&admin, "alice", "bob", 3).await;
    admin
        .slash("season", &[("action", "close"), ("confirm", "true")])
        .silence()
        .await;
    held_by(&club, "Champion", &[alice]).await;

    let mapping = [("role", "Champion"), ("number", "1")];
    assert!(
        admin
            .slash("roles tournament", &mapping)
            .answer()
            .await
            .says("No tournament")
    );
    admin
        .slash("tournament create", &[("format", "knockout")])
        .silence()
        .await;
    admin.slash("roles tournament", &mapping).silence().await;
    for player in [alice, bob] {
        player.slash("tournament join", &[]).silence().await;
    }
    admin.slash("tournament start", &[]).silence().await;
    admin
        .slash("admin adjudicate", &[("game", "4"), ("result", "0-1")])
        .settled()
        .await;
    held_by(&club, "Champion", &[bob]).await;

    bob.slash("privacy", &[("choice", "delete"), ("confirm", "true")])
        .answer()
        .await;
    held_by(&club, "Champion", &[]).await;
}

#[tokio::test]
async fn a_role_is_refused_unless_it_is_harmless_and_both_could_give_it() {
    let (club, admin) = with_roles().await;
    let junior = club.discord.user("jun").managing_the_server();
    club.discord.change(|world| {
        world.add_role("Top", 0, &[]);
        world.add_role("High", 0, &[]);
        world.role_mut("High").position = 4;
        world.role_mut("Staff").position = 5;
        world.role_mut("Top").position = 6;
        world.role_mut("Strong").permissions = MANAGE_SERVER;
        let keyed = world.add_role("Keyed", 0, &[]).to_string();
        let allow = VIEW_CHANNEL.to_string();
        world.overwrite(
            CHANNEL,
            json!([{ "id": keyed, "type": 0, "allow": allow, "deny": "0" }]),
        );
    });
    for (user, role, cause) in [
        (&admin, "Strong", "carries permissions"),
        (&admin, "Keyed", "carries permissions"),
        (&admin, "Rookery", "gives that role by itself"),
        (&admin, "Top", "could not give that role by hand"),
        (&junior, "Champion", "could not give that role by hand"),
        (&admin, "High", "above mine"),
    ] {
        let refusal = user.slash("roles season", &[("role", role)]).answer().await;
        assert!(refusal.says(cause), "{role}: {}", refusal.content);
    }

    club.discord
        .change(|world| world.role_mut("Rookery").permissions = 0);
    let refusal = admin
        .slash("roles season", &[("role", "Champion")])
        .answer()
        .await;
    assert!(
        refusal.says("Manage Roles") && refusal.says("oauth2/authorize"),
        "{}",
        refusal.content
    );
    assert!(
        admin
            .slash("roles list", &[])
            .answer()
            .await
            .says("I give no roles")
    );
}

#[tokio::test]
async fn a_role_that_has_gained_permissions_is_not_given_until_it_loses_them() {
    let (club, admin) = with_roles().await;
    admin
        .slash("roles rating", &[("role", "Strong"), ("from", "1550")])
        .silence()
        .await;
    club.discord
        .change(|world| world.role_mut("Strong").permissions = MANAGE_SERVER);
    record_wins(&admin, "alice", "bob", 3).await;
    let looks = |world: &super::World| world.statuses(Endpoint::ListChannels).len();
    club.discord
        .until("the role to be checked", |world| {
            (looks(world) > 1).then_some(())
        })
        .await;

    club.discord
        .change(|world| world.role_mut("Strong").permissions = 0);
    while !admin
        .slash("roles list", &[])
        .answer()
        .await
        .says("carries permissions")
    {}
    held_by(&club, "Strong", &[&club.alice]).await;
}
