//! From a move's POST to the opponent's event, with two streams open and with a thousand.

use std::net::TcpStream;
use std::time::{Duration, Instant};

use anyhow::Result;
use tokio::runtime::Runtime;
use tokio::task::JoinSet;

use crate::games::Games;
use crate::support::console::Console;
use crate::support::web::{Events, Visitor, free_port, split};
use crate::table::{Row, Target, percentile};

const GAMES: usize = 25;
const PLIES: usize = 40;
/// With the two players', a thousand.
const OTHER_STREAMS: usize = 998;
/// Between two moves on one server. A crowd of onlookers is then always being sent an update.
const BEAT: Duration = Duration::from_millis(60);

/// Who has the other streams.
#[derive(Clone, Copy, PartialEq)]
enum Crowd {
    Nobody,
    Onlookers,
    OtherPlayers,
}

struct Server {
    console: Console,
    crowd: Crowd,
    /// Each reads one of the crowd's streams, and discards it.
    readers: JoinSet<()>,
    times: Vec<Duration>,
}

struct Seat {
    game: i64,
    path: String,
    visitor: Visitor,
    events: Events,
}

impl Server {
    fn start(crowd: Crowd) -> Self {
        let config = format!("[web]\nport = {}\nrequests_per_minute = 60000", free_port());
        let mut server = Self {
            console: Console::with(&config, None),
            crowd,
            readers: JoinSet::new(),
            times: Vec::new(),
        };
        for pair in (0..OTHER_STREAMS / 2).filter(|_| crowd == Crowd::OtherPlayers) {
            for seat in server.start_game(&format!("other{pair}")) {
                server.readers.spawn(discard(seat.events.into_socket()));
            }
        }
        server
    }

    /// A live game with both players on its page.
    fn start_game(&mut self, name: &str) -> [Seat; 2] {
        let players = ["white", "black"].map(|side| format!("{name}{side}"));
        let [white, black] = &players;
        (self.console).ok(&format!("{white}: challenge {black} color:white time:10+0"));
        let game = self.console.ok(&format!("{black}: accept"))["game"]["id"]
            .as_i64()
            .unwrap();
        players.map(|player| {
            let row = self.console.ok(&format!("{player}: web"))["rows"][0].take();
            let visitor = Visitor::signed_in_by(row["url"].as_str().unwrap());
            let path = split(row["game_url"].as_str().unwrap()).1.to_owned();
            let mut events = visitor.follow(&path);
            events.game_at(0);
            Seat {
                game,
                path,
                visitor,
                events,
            }
        })
    }

    fn bring_onlookers(&mut self, seat: &Seat) {
        if self.crowd == Crowd::Onlookers {
            let onlooker = Visitor {
                cookie: None,
                ..seat.visitor.clone()
            };
            self.readers = JoinSet::new();
            for _ in 0..OTHER_STREAMS {
                (self.readers).spawn(discard(onlooker.follow(&seat.path).into_socket()));
            }
        }
    }

    fn play(&mut self, [white, black]: &mut [Seat; 2], ply: usize, written: &str) {
        let (mover, opponent) = if ply.is_multiple_of(2) {
            (white, black)
        } else {
            (black, white)
        };
        let (button, began) = (
            format!("move {written} game:{}", mover.game),
            Instant::now(),
        );
        let state = std::thread::scope(|scope| {
            scope.spawn(|| mover.visitor.ok(&button));
            let state = opponent.events.game_at(ply + 1);
            self.times.push(began.elapsed());
            state
        });
        mover.events.game_at(ply + 1);
        opponent
            .visitor
            .ok(state["seat"]["shown_button"].as_str().unwrap());
        std::thread::sleep(BEAT.saturating_sub(began.elapsed()));
    }
}

async fn discard(socket: TcpStream) {
    socket.set_nonblocking(true).unwrap();
    let mut socket = tokio::net::TcpStream::from_std(socket).unwrap();
    let _ = tokio::io::copy(&mut socket, &mut tokio::io::sink()).await;
}

pub fn measure(games: &Games) -> Result<Vec<Row>> {
    rlimit::increase_nofile_limit(8192)?;
    let runtime = Runtime::new()?;
    let _entered = runtime.enter();
    let mut servers = [Crowd::Nobody, Crowd::Onlookers, Crowd::OtherPlayers].map(Server::start);
    for (number, moves) in games.openings(GAMES, PLIES)?.iter().enumerate() {
        for server in &mut servers {
            let mut seats = server.start_game(&format!("timed{number}"));
            server.bring_onlookers(&seats[0]);
            // Their first updates go out before the timing begins.
            std::thread::sleep(Duration::from_millis(500));
            for (ply, written) in moves.iter().enumerate() {
                server.play(&mut seats, ply, written);
            }
            std::thread::sleep(Duration::from_millis(500));
        }
    }

    let [alone, crowded @ ..] = &mut servers;
    let mut rows = Vec::new();
    for (server, crowd) in crowded
        .iter_mut()
        .zip(["onlookers", "players of other games"])
    {
        let mut row = |name, share| {
            let work = format!("A move's POST to the opponent's event, with 998 {crowd}, {name}");
            Row::new(work, percentile(&mut server.times, share))
                .beside("two streams", percentile(&mut alone.times, share))
        };
        rows.extend([
            row("median", 0.5),
            row("p99", 0.99).target(Target::Within(2.0)),
        ]);
    }
    Ok(rows)
}
