//! What the console prints: one line of JSON for a program, or a conversation for a person.

use std::io::{self, IsTerminal, Write};

use serde::{Serialize, Serializer};

use super::input::PROMPT;
use super::line::LOBBY;
use super::picture;
use crate::games::summary::GameSummary;
use crate::protocol::Code;
use crate::runtime::Picture;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Plain,
    Json,
}

/// Everything that one line caused. Its JSON is public: fields may be added, but not changed.
#[derive(Serialize)]
pub struct Response {
    pub ok: bool,
    pub error: Option<Code>,
    pub choices: Vec<String>,
    pub game: Option<GameSummary>,
    pub rows: Vec<serde_json::Value>,
    pub messages: Vec<ShownMessage>,
}

#[derive(Serialize)]
pub struct ShownMessage {
    pub channel: String,
    pub to: Option<String>,
    pub text: String,
    pub pings: Vec<String>,
    pub files: Vec<String>,
    pub alt: Option<String>,
    pub buttons: Vec<ShownButton>,
    #[serde(serialize_with = "subject")]
    pub picture: Option<Picture>,
}

fn subject<S: Serializer>(picture: &Option<Picture>, to: S) -> Result<S::Ok, S::Error> {
    picture.as_ref().map(|it| &it.subject).serialize(to)
}

#[derive(Serialize)]
pub struct ShownButton {
    pub label: String,
    pub id: String,
}

impl Response {
    pub fn print(&self, format: Format) -> io::Result<()> {
        let mut out = io::stdout().lock();
        match format {
            Format::Json => writeln!(out, "{}", serde_json::to_string(self)?)?,
            Format::Plain => self
                .messages
                .iter()
                .try_for_each(|message| message.print(&mut out))?,
        }
        out.flush()
    }
}

impl ShownMessage {
    fn print(&self, out: &mut impl Write) -> io::Result<()> {
        let heading = match (&self.to, self.channel.as_str()) {
            (Some(reader), _) => format!("(to {reader}) "),
            (None, LOBBY) => String::new(),
            (None, channel) => format!("({channel}) "),
        };
        writeln!(out, "{}", without_controls(&(heading + self.text.as_str())))?;
        match &self.picture {
            Some(picture) if picture.bytes.is_some() && io::stdout().is_terminal() => {
                picture::draw(out, picture)?
            }
            Some(picture) if !self.files.is_empty() && !picture.text.is_empty() => {
                writeln!(out, "{}", picture.text)?
            }
            _ => {}
        }
        let buttons = self.buttons.iter().map(|it| format!("[{}]", it.label));
        let extras: Vec<_> = buttons.chain(self.files.iter().cloned()).collect();
        if !extras.is_empty() {
            writeln!(out, "{}", without_controls(&extras.join(" ")))?;
        }
        Ok(())
    }
}

/// Text that cannot send commands to a terminal.
fn without_controls(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', " ")
}

pub fn greet(link: Option<&str>) -> io::Result<()> {
    let browser = link.map_or_else(String::new, |link| {
        format!(
            "To play the computer in your browser, open this within ten minutes:\n\n  {link}\n\n\
             `guest: web` gives a new link. Or play here. "
        )
    });
    let example = "  alice: challenge bob color:white\n  bob: accept\n  alice: e4";
    writeln!(
        io::stdout(),
        "Welcome to Rookery. {browser}Say who speaks, then what they say:\n\n{example}\n\n`alice: help` \
         lists the commands, `bob: [Accept]` presses a button, and Ctrl-D leaves."
    )
}

/// Prints posts that came while a prompt was waiting.
pub fn print_over_prompt(posts: &[ShownMessage]) -> io::Result<()> {
    let mut out = io::stdout().lock();
    write!(out, "\r\x1b[K")?;
    posts.iter().try_for_each(|post| post.print(&mut out))?;
    write!(out, "{PROMPT}")?;
    out.flush()
}
