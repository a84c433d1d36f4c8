//! What onlookers and the club's page are shown, and how an admin changes that.

use super::{Site, links};
use crate::support::console::text_of;
use crate::support::web::split;

/// Three rated games and a round robin, so that ann and ben are ranked. Games 4 to 6 are the
/// tournament's, and 7 is a friendly.
pub const SEASON: &str = "
    olga: admin record ann vs ben 1-0
    olga: admin record ann vs ben draw
    olga: admin record ben vs ann 0-1
    olga: tournament create round robin name:Winter
    ann: tournament join
    ben: tournament join
    cy: tournament join
    olga: tournament start
    ann: challenge ben color:white
    ben: accept
";

/// Opens a ladder, and starts a match in which ann plays zelda of another community.
pub fn add_ladder_and_match(site: &mut Site) {
    let offer = text_of(&site.chat.ok("olga: match create name:Rooks"));
    site.chat.ok(&format!(
        "olga@pub/corner: {}",
        offer.split('`').nth(1).unwrap()
    ));
    site.play(
        "ann: match join
         zelda@pub/corner: match join
         olga: match start
         olga: ladder create
         ben: ladder join
         ann: ladder join",
    );
}

#[test]
fn the_other_side_of_a_match_is_named_only_once_its_own_admin_agrees() {
    let mut site = Site::new();
    add_ladder_and_match(&mut site);
    site.play("ben: report ann reason:marzipan\nolga: match edit names:yes");
    let (club, stranger) = (site.open_club(), site.stranger());
    let front = stranger.page(&club);
    assert!(
        front.contains("Ladder") && front.contains("Rooks vs Away"),
        "{front}"
    );
    assert!(
        !front.contains("zelda") && !front.contains("marzipan"),
        "{front}"
    );

    let path = links(&front, &format!("{club}/match"))[0];
    let boards = stranger.page(path);
    assert!(
        boards.contains(">ann<") && !boards.contains("zelda"),
        "{boards}"
    );
    site.chat.ok("olga@pub/corner: match edit names:yes");
    let boards = stranger.page(path);
    assert!(boards.contains("zelda"), "{boards}");
    assert_eq!(links(&boards, &format!("{club}/player")).len(), 1);

    let third = site.url_from("olga@park/bench: admin web club:yes");
    assert_eq!(
        stranger.get(&format!("{}/match/1", split(&third).1)).status,
        404
    );
}

#[test]
fn an_admin_can_stop_onlookers_at_once_and_the_players_play_on() {
    let mut site = Site::new();
    let game = site.start_game("");
    let mut events = site.stranger().follow(&game);
    site.chat.ok("alice: e4");
    assert!(events.game_at(1)["seat"].is_null());

    assert_eq!(
        site.chat.say("alice: admin web watching:no")["error"],
        "not_allowed"
    );
    site.chat.ok("olga: admin web watching:no");
    events.until_gone();
    assert_eq!(site.stranger().get(&game).status, 404);
    assert_eq!(site.sign_in("olga").get(&game).status, 404);
    site.sign_in("bob").page(&game);
}

#[test]
fn a_game_between_two_communities_needs_both_to_allow_it_and_is_on_neither_page() {
    let mut site = Site::new();
    let offer = text_of(&site.chat.ok("alice: challenge invite:yes"));
    site.chat.ok(&format!(
        "bob@pub/corner: {}",
        offer.split('`').nth(1).unwrap()
    ));
    let (game, club) = (site.path_of("alice", 1), site.open_club());
    site.stranger().page(&game);
    assert!(!site.stranger().page(&club).contains("bob"));
    site.chat.ok("olga@pub/corner: admin web watching:no");
    assert_eq!(site.stranger().get(&game).status, 404);
}

#[test]
fn the_clubs_page_is_off_until_turned_on_and_its_address_can_be_revoked() {
    let mut site = Site::new();
    assert!(site.chat.ok("olga: admin web")["rows"][0]["url"].is_null());
    let (first, stranger) = (site.open_club(), site.stranger());
    let mut events = stranger.follow(&first);
    site.start_game("");
    events.until_region("games", "<bdi>alice</bdi> vs <bdi>bob</bdi>");
    assert_eq!(site.open_club(), first);

    site.chat.ok("olga: admin web club:no");
    events.until_gone();
    let second = site.open_club();
    assert_eq!(
        [first, second].map(|it| stranger.get(&it).status),
        [404, 200]
    );
}

#[test]
fn a_crosstable_links_each_result_to_its_game() {
    let mut site = Site::new();
    site.play(SEASON);
    let (club, stranger) = (site.open_club(), site.stranger());
    let table = stranger.page(links(&stranger.page(&club), &format!("{club}/tournament"))[0]);
    let rows = Vec::from_iter(table.split("<tr>").skip(2));
    assert_eq!(rows.len(), 3);
    for row in rows {
        let is_theirs = |name: &&str| row.contains(&format!(">{name}<"));
        let name = ["ann", "ben", "cy"].into_iter().find(is_theirs).unwrap();
        let games = links(row, "/game/");
        assert_eq!(games.len(), 2);
        for game in games {
            assert!(stranger.page(game).contains(&format!("<bdi>{name}</bdi>")));
        }
    }
}

#[test]
fn a_player_who_is_not_listed_is_named_nowhere_on_the_clubs_pages() {
    let mut site = Site::new();
    site.play(SEASON);
    let (club, stranger) = (site.open_club(), site.stranger());
    let all_that_is_linked = || {
        let (mut paths, mut html, mut done) = (vec![club.clone()], String::new(), 0);
        while let Some(path) = paths.get(done) {
            let page = stranger.page(path);
            for link in [links(&page, "/club/"), links(&page, "/game/")].concat() {
                paths.extend((!paths.iter().any(|it| it == link)).then(|| link.to_owned()));
            }
            (html, done) = (html + page.as_str(), done + 1);
        }
        html
    };
    let before = all_that_is_linked();
    assert!(before.contains("<h1><bdi>ben</bdi>") && before.contains("<polyline"));

    site.chat.ok("ben: leaderboard listed:no");
    let after = all_that_is_linked();
    assert!(!after.contains("ben") && after.contains("Unlisted player"));
    let profiles = (1..9).map(|id| stranger.get(&format!("{club}/player/{id}")).body);
    assert!(!String::from_iter(profiles).contains("ben"));
}

#[test]
fn the_leaderboard_passes_over_players_who_have_been_idle_too_long() {
    let mut site = Site::new();
    site.play(SEASON);
    let (club, stranger) = (site.open_club(), site.stranger());
    assert!(stranger.page(&club).contains("2 players"));
    site.chat.ok("/wait 700d");
    assert!(!stranger.page(&club).contains("Leaderboard"));
}
