//! What is left standing as a game goes on.

use super::Club;
use super::stand_in::permission::{SEND_IN_THREADS, SEND_MESSAGES};
use super::stand_in::{CHANNEL, Endpoint, Fault, Message, World};

impl Club {
    /// Waits until the post that `was` is now as `fits` wants it.
    async fn edited(&self, was: &Message, fits: impl Fn(&Message) -> bool) -> Message {
        let find = |world: &World| {
            world
                .posts()
                .find(|it| it.id == was.id && fits(it))
                .cloned()
        };
        self.discord.until("an edit", find).await
    }

    /// Plays the fool's mate, and waits until its thread is archived.
    async fn mate(&self, thread: u64) {
        for (player, san) in [
            (&self.alice, "f3"),
            (&self.bob, "e5"),
            (&self.alice, "g4"),
            (&self.bob, "Qh4"),
        ] {
            self.play(player, san).await;
        }
        self.until_archived(thread).await;
    }

    fn boards(&self) -> usize {
        let posts = self.discord.posts();
        posts.iter().filter(|it| it.picture().is_some()).count()
    }
}

#[tokio::test]
async fn a_whole_game_leaves_one_board_and_its_result_on_the_first_post() {
    let mut club = Club::open().await;
    let thread = club.start_game(&[]).await.channel;
    club.mate(thread).await;

    let posts = club.discord.posts();
    let [challenge, first, shrunk @ .., last] = &posts[..] else {
        panic!("{posts:?}")
    };
    assert_eq!(club.boards(), 1);
    assert!(last.picture().is_some() && last.says("Checkmate"));
    assert_eq!(
        Vec::from_iter(shrunk[1..].iter().map(|it| it.text().replace('*', ""))),
        [
            "alice played 1. f3.",
            "bob played 1... e5.",
            "alice played 2. g4."
        ]
    );
    assert!(
        shrunk
            .iter()
            .chain([challenge])
            .all(|it| it.labels().is_empty())
    );
    assert_eq!(first.channel, CHANNEL);
    assert!(
        first.says("bob beats alice: 0-1") && first.labels().contains(&"Rematch"),
        "{first:?}"
    );

    for player in [&club.alice, &club.bob] {
        player
            .at(CHANNEL)
            .press_on(first, "Rematch")
            .settled()
            .await;
    }
    let first = club
        .edited(first, |it| !it.labels().contains(&"Rematch"))
        .await;
    assert!(first.says("0-1") && first.labels().contains(&"PGN"));
}

#[tokio::test]
async fn a_thread_is_archived_even_if_its_first_post_was_deleted() {
    let mut club = Club::open().await;
    let thread = club.start_game(&[]).await.channel;
    // A thread has the id of its first post. Under another id, that post is unknown to the bot.
    club.discord.change(|world| {
        let first = world.messages.iter_mut().find(|it| it.id == thread);
        first.unwrap().id = 1;
    });
    club.mate(thread).await;
    let edits = club.discord.look(|world| world.calls.clone());
    assert!(edits.iter().any(|&(_, status)| status == 404));
}

#[tokio::test]
async fn an_admin_can_keep_every_board_and_their_buttons_still_go() {
    let mut club = Club::open().await;
    let admin = club.alice.managing_the_server();
    admin
        .slash("admin defaults", &[("boards", "all")])
        .settled()
        .await;
    let thread = club.start_game(&[]).await.channel;
    club.mate(thread).await;
    assert_eq!(club.boards(), 5);
    assert!(
        club.discord
            .posts()
            .iter()
            .all(|it| !it.labels().contains(&"Move"))
    );
}

#[tokio::test]
async fn an_offer_keeps_its_buttons_until_it_lapses() {
    let mut club = Club::open().await;
    let board = club.start_game(&[]).await;
    club.alice.slash("draw", &[]).settled().await;
    let offer = club.discord.post("offers").await;
    club.play(&club.alice, "e4").await;
    club.edited(&board, |it| it.picture().is_none()).await;
    assert_eq!(
        club.edited(&offer, |_| true).await.labels(),
        ["Accept", "Decline"]
    );

    club.play(&club.bob, "e5").await;
    assert!(
        club.edited(&offer, |it| it.labels().is_empty())
            .await
            .says("offers")
    );
}

#[tokio::test]
async fn an_edit_that_hangs_delays_no_board() {
    let mut club = Club::open().await;
    let first = club.start_game(&[]).await;
    club.edited(&club.discord.posts()[0], |it| it.labels().is_empty())
        .await;
    club.discord.fail(Endpoint::EditPost, Fault::Hang);
    club.play(&club.alice, "e4").await;
    club.discord.failed().await;
    club.play(&club.bob, "e5").await;
    assert!(club.edited(&first, |_| true).await.picture().is_some());
}

#[tokio::test]
async fn a_board_comes_by_itself_to_its_thread_once_posting_is_allowed_again() {
    let mut club = Club::open().await;
    let thread = club.start_game(&[("time", "3+0")]).await.channel;
    club.discord.deny(SEND_MESSAGES | SEND_IN_THREADS);
    club.alice.slash("move", &[("move", "e4")]).settled().await;
    for _ in 0..2 {
        let notice = club.discord.post("stands still").await;
        assert!(notice.says("Send Messages") && ![thread, CHANNEL].contains(&notice.channel));
    }
    club.discord.allow(SEND_MESSAGES | SEND_IN_THREADS);
    let board = club.discord.post("e4").await;
    assert_eq!(
        (board.channel, &board.pings[..]),
        (thread, &[club.bob.id][..])
    );
    assert_eq!(club.count("1. e4"), 1);
}
