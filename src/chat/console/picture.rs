//! A board inside a terminal: the picture itself where the terminal can show one, and coloured
//! squares with chess symbols elsewhere.

use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::chess::{Color, File, Piece, Rank, Square};
use crate::runtime::Picture;

/// How many rows of text a picture takes up.
const ROWS: u8 = 22;

pub fn draw(out: &mut impl Write, picture: &Picture) -> io::Result<()> {
    let env = |name| std::env::var(name).unwrap_or_default().to_lowercase();
    let (term, program) = (env("TERM"), env("TERM_PROGRAM"));
    // Kitty's protocol takes no GIF.
    let is_kitty = (term.contains("kitty") || term.contains("ghostty")) && !picture.is_animated();
    let file = picture
        .bytes
        .as_ref()
        .filter(|_| env("TMUX").is_empty())
        .map(|bytes| BASE64_STANDARD.encode(bytes));
    match file {
        _ if term == "dumb" || !env("NO_COLOR").is_empty() => {
            (picture.text.lines()).try_for_each(|line| writeln!(out, "{line}"))
        }
        Some(png) if is_kitty => kitty(out, &png),
        Some(file) if program == "iterm.app" || program == "wezterm" => {
            writeln!(out, "\x1b]1337;File=inline=1;height={ROWS}:{file}\x07")
        }
        _ => squares(out, picture),
    }
}

/// Kitty's graphics protocol takes its data in chunks of at most 4,096 bytes.
fn kitty(out: &mut impl Write, png: &str) -> io::Result<()> {
    let mut chunks = png.as_bytes().chunks(4096).peekable();
    let mut header = format!("a=T,f=100,q=2,r={ROWS},");
    while let Some(chunk) = chunks.next() {
        let more = u8::from(chunks.peek().is_some());
        write!(out, "\x1b_G{}m={more};", std::mem::take(&mut header))?;
        out.write_all(chunk)?;
        write!(out, "\x1b\\")?;
    }
    writeln!(out)
}

fn squares(out: &mut impl Write, picture: &Picture) -> io::Result<()> {
    let Some(scene) = picture.subject.scene() else {
        return Ok(());
    };
    let (mut files, mut ranks) = (File::ALL, Rank::ALL);
    match scene.orientation {
        Color::White => ranks.reverse(),
        Color::Black => files.reverse(),
    }
    for rank in ranks {
        write!(out, " {rank} ")?;
        for square in files.map(|file| Square::new(file, rank)) {
            let moved = scene
                .last_move
                .is_some_and(|(from, to)| square == from || square == to);
            // Mid tones from the 256-colour palette, on which pieces of both colours show.
            let background = match (square.is_light(), moved) {
                _ if scene.check == Some(square) => 160,
                _ if scene.marks.contains(square) => 68,
                (true, true) => 143,
                (false, true) => 100,
                (true, false) => 180,
                (false, false) => 137,
            };
            let piece = scene.board.piece_at(square);
            let foreground = piece.map_or(22, |piece| piece.color.pick(231, 16));
            let symbol = match piece.map(Piece::figurine) {
                // The black pawn is also an emoji, so its text form has to be asked for.
                Some('♟') => "♟\u{fe0e}".to_owned(),
                Some(figurine) => figurine.into(),
                None if scene.dots.contains(square) => "•".into(),
                None => " ".into(),
            };
            write!(out, "\x1b[48;5;{background};38;5;{foreground}m {symbol} ")?;
        }
        writeln!(out, "\x1b[0m")?;
    }
    writeln!(out, "   {}", files.map(|file| format!(" {file} ")).concat())
}
