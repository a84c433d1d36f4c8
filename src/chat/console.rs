//! The console: a chat adapter for a terminal or a script.

mod buttons;
mod input;
mod line;
mod output;
mod picture;
mod screen;

use std::io::Read;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;

use self::input::LineReader;
use self::line::{Action, ConsoleLine, UserLine};
use self::output::{Response, ShownMessage};
use self::screen::Screen;
use crate::games::summary::summary;
use crate::protocol::{Code, Directory, Error, File, Input, Platform, Refusal, Request, text};
use crate::runtime::{Hub, Reply, Stop};
use crate::time::Moment;

pub use output::Format;

const PLATFORM: Platform = Platform::Console;

/// How often a terminal that is waiting for input looks for posts that timers have made.
const POLL_INTERVAL: Duration = Duration::from_millis(500);

struct Console {
    hub: Hub,
    screen: Screen,
    admins: Vec<String>,
}

/// Answers each line of standard input until it ends.
pub async fn run(format: Format, folder: &Path, hub: Hub, stop: Stop) -> Result<()> {
    hub.connected(PLATFORM).await?;
    let mut console = Console {
        screen: Screen::open(folder, &hub).await?,
        hub: hub.clone(),
        admins: Vec::new(),
    };
    let mut stdin = LineReader::open(format == Format::Plain);
    if stdin.is_terminal() {
        output::greet(console.guest_link().await.as_deref())?;
    }
    let result = console.read_lines(&mut stdin, format, &stop).await;
    hub.disconnected(PLATFORM, hub.now()).await?;
    // A closed pipe is a normal way to end.
    result.or_else(|error| match error.downcast_ref::<std::io::Error>() {
        Some(error) if error.kind() == std::io::ErrorKind::BrokenPipe => Ok(()),
        _ => Err(error),
    })
}

impl Console {
    async fn read_lines(
        &mut self,
        stdin: &mut LineReader,
        format: Format,
        stop: &Stop,
    ) -> Result<()> {
        let mut commits = self.hub.commits();
        stdin.prompt();
        loop {
            let typed = tokio::select! {
                biased;
                () = stop.requested() => return Ok(()),
                typed = stdin.next() => typed,
                // A move on a web page may have left the computer something to answer.
                _ = commits.changed(), if self.hub.web().url().is_some() => {
                    logged(self.hub.work_now().await);
                    continue;
                }
                () = tokio::time::sleep(POLL_INTERVAL), if stdin.is_terminal() => {
                    logged(self.hub.work_now().await);
                    let posts = self.posts().await;
                    if !posts.is_empty() {
                        output::print_over_prompt(&posts)?;
                    }
                    continue;
                }
            };
            let Some(typed) = typed else { return Ok(()) };
            if let Some(line) = line::parse(&typed) {
                self.answer(line).await.print(format)?;
            }
            stdin.prompt();
        }
    }

    /// A link that signs a newcomer in and takes them to a game against the computer.
    async fn guest_link(&self) -> Option<String> {
        self.hub.web().url()?;
        let ConsoleLine::User(line) = line::parse("guest: web")?.ok()? else {
            return None;
        };
        let reply = self.submit(line).await.ok()?;
        let row = reply.rows.first()?;
        let url = row["url"].as_str()?;
        Some(match row.get("game_url") {
            Some(_) => url.into(),
            None => format!("{url}.play"),
        })
    }

    /// Handles a line, runs the jobs that are then due, and collects the resulting messages.
    async fn answer(&mut self, line: Result<ConsoleLine, Refusal>) -> Response {
        // Finish tasks left from before a restart, such as the computer's move, before this line.
        logged(self.hub.work_now().await);
        let mut messages = self.posts().await;
        let user_line = match &line {
            Ok(ConsoleLine::User(user_line)) => user_line.clone(),
            _ => UserLine::nobody(),
        };
        let (reply, until) = self.carry_out(line).await;
        let mut reply = match reply {
            Ok(reply) => reply,
            Err(refusal) => self.hub.refuse(refusal).await,
        };
        for answer in reply.answers.drain(..) {
            self.screen.answer(&user_line, answer).await;
        }

        let mut timed = logged(self.hub.run_jobs(until).await).unwrap_or_default();
        timed.dedup();
        let only_timed = match timed[..] {
            [game] if user_line.is_nobody() => Some(game),
            _ => None,
        };
        messages.extend(self.posts().await);
        let game = match reply.game.or(only_timed) {
            Some(game) => {
                let read = self
                    .hub
                    .read(move |cx| summary(cx, game).map_err(Error::into_fault));
                logged(read.await)
            }
            None => None,
        };
        Response {
            ok: reply.error.is_none(),
            error: reply.error,
            choices: reply.choices,
            game,
            rows: reply.rows,
            messages,
        }
    }

    /// Also gives the moment up to which jobs should then run.
    async fn carry_out(
        &mut self,
        line: Result<ConsoleLine, Refusal>,
    ) -> (Result<Reply, Refusal>, Moment) {
        let now = self.hub.now();
        match line {
            Ok(ConsoleLine::User(user_line)) => (self.submit(user_line).await, now),
            Ok(ConsoleLine::Admin(person)) => {
                self.admins.push(person.id);
                (Ok(Reply::default()), now)
            }
            Ok(ConsoleLine::Wait(_) | ConsoleLine::Clock(_)) if self.hub.has_real_clock() => {
                let cause = text!(
                    "The clock is real, so I can't skip ahead. Start the console with \
                     `--start-time` for that."
                );
                (Err(Refusal::new(Code::NotAllowed, cause)), now)
            }
            Ok(ConsoleLine::Clock(time)) => {
                logged(self.hub.set_clock(time).await);
                (Ok(Reply::default()), time)
            }
            Ok(ConsoleLine::Wait(length)) => (Ok(Reply::default()), now + length),
            Err(refusal) => (Err(refusal), now),
        }
    }

    async fn submit(&self, line: UserLine) -> Result<Reply, Refusal> {
        let (sender, mut venue) = (line.sender, line.venue);
        let input = match line.action {
            Action::Press(name) => {
                let (id, there) = self.screen.find_button(&name, &sender, &venue)?;
                venue = there;
                Input::Press(id)
            }
            Action::Command { text, file } => Input::Line {
                text,
                people: Directory::Anyone,
                file: file.as_deref().map(attach).transpose()?,
            },
        };
        let request = Request {
            platform: PLATFORM,
            event: None,
            received: self.hub.now(),
            backlog: false,
            admin: self.admins.contains(&sender.id),
            sender,
            venue,
            about: None,
            input,
            memos: Vec::new(),
            from_web: None,
        };
        Ok(self.hub.submit(request).await)
    }

    /// Delivers the waiting posts, and returns every message shown since the last call.
    async fn posts(&self) -> Vec<ShownMessage> {
        logged(self.hub.deliver_now(PLATFORM, &self.screen).await);
        self.screen.take()
    }
}

/// Logs a failure that the console carries on after.
fn logged<T>(result: Result<T>) -> Option<T> {
    result
        .inspect_err(|error| tracing::error!("{error:#}"))
        .ok()
}

fn attach(path: &str) -> Result<File, Refusal> {
    let mut bytes = Vec::new();
    let read = std::fs::File::open(path)
        .and_then(|file| file.take(File::LARGEST as u64 + 1).read_to_end(&mut bytes));
    if let Err(error) = read {
        let cause = text!("I can't read the file `{}`: {}.", path, error.to_string());
        return Err(line::bad_argument(cause));
    }
    Ok(File {
        name: path.to_owned(),
        bytes,
    })
}
