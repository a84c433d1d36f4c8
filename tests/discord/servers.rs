//! Being added to a server or removed from it, and deleted channels.

use super::Club;
use super::stand_in::permission::VIEW_CHANNEL;
use super::stand_in::{CHANNEL, Endpoint, Fault, SERVER};

const WELCOME: &str = "I look after games of chess";

impl Club {
    /// Waits until the bot has handled every event about servers so far, since those go in order.
    async fn catch_up(&self, server: u64) {
        let channel = self.discord.change(|world| {
            let channel = world.add_channel(server);
            world.add_bot(server, None);
            channel
        });
        let welcomed = self.discord.until("a welcome", |world| {
            world.posts().find(|post| post.channel == channel).map(drop)
        });
        welcomed.await;
    }

    /// Why the first game's place is parked, if it is.
    fn parked_for(&self) -> Option<String> {
        let (file, flags) = (
            self.bot.data().join("rookery.db"),
            rusqlite::OpenFlags::SQLITE_OPEN_READ_ONLY,
        );
        let sql = "SELECT parked_for FROM seats JOIN places ON places.id = place WHERE game = 1";
        let db = rusqlite::Connection::open_with_flags(file, flags).unwrap();
        db.query_row(sql, [], |row| row.get(0)).unwrap()
    }
}

#[tokio::test]
async fn a_new_server_is_welcomed_once_where_the_bot_may_post() {
    let mut club = Club::open().await;
    club.discord.fail(Endpoint::Post, Fault::ServerError);
    let first = club.discord.change(|world| {
        let [first, _, closed] = [(); 3].map(|()| world.add_channel(1));
        world.channel_mut(closed).permissions &= !VIEW_CHANNEL;
        world.add_bot(1, Some(closed));
        first
    });
    let welcome = club.discord.post(WELCOME).await;
    assert_eq!(welcome.channel, first);
    assert!(welcome.clickable().contains(&"challenge"));

    club.bot.kill().await;
    club.bot.restart().await;
    club.catch_up(2).await;
    let statuses = club.discord.look(|world| world.statuses(Endpoint::Post));
    assert_eq!(
        statuses,
        [502, 403, 200, 200],
        "one welcome for each new server"
    );
}

#[tokio::test]
async fn removal_parks_a_servers_games_until_it_adds_the_bot_again() {
    let mut club = Club::open().await;
    let thread = club.start_game(&[]).await.channel;
    club.discord.change(|world| world.report_outage(SERVER));
    club.catch_up(1).await;
    assert_eq!(club.parked_for(), None);

    club.discord.change(|world| world.remove_bot(SERVER));
    club.catch_up(2).await;
    assert_eq!(club.parked_for().unwrap(), "I was removed from the server");
    let direct = club.alice.in_direct_chat();
    direct
        .slash("move", &[("move", "e4"), ("game", "1")])
        .settled()
        .await;

    club.discord.change(|world| world.add_bot(SERVER, None));
    assert_eq!(club.discord.post("e4").await.channel, thread);
}

#[tokio::test]
async fn a_removal_while_the_bot_is_offline_is_noticed_at_its_next_login() {
    let mut club = Club::open().await;
    club.start_game(&[]).await;
    club.discord.change(|world| world.gateway.expire());
    club.catch_up(1).await;
    assert_eq!(club.parked_for(), None);

    club.discord.change(|world| {
        world.gateway.expire();
        world.remove_bot(SERVER);
    });
    club.catch_up(2).await;
    assert_eq!(club.parked_for().unwrap(), "I was removed from the server");
}

#[tokio::test]
async fn a_deleted_thread_sends_its_game_to_the_channel_and_a_deleted_channel_parks_it() {
    let mut club = Club::open().await;
    let thread = club.start_game(&[]).await.channel;
    club.discord.change(|world| world.delete_channel(thread));
    assert_eq!(club.discord.post("to move").await.channel, CHANNEL);
    club.catch_up(1).await;
    assert_eq!(
        club.play(&club.alice.at(CHANNEL), "e4").await.channel,
        CHANNEL
    );
    let statuses = club.discord.look(|world| world.statuses(Endpoint::Post));
    assert!(!statuses.contains(&404));

    club.discord.change(|world| world.delete_channel(CHANNEL));
    club.catch_up(2).await;
    assert_eq!(club.parked_for().unwrap(), "the channel no longer exists");
}
