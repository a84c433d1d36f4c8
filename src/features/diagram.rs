//! `diagram`: a position for everyone here to see.

use crate::chess::notation::Letters;
use crate::chess::pgn::Reader;
use crate::chess::{Color, Line, Position, Square, Variant, is_link, moves_in_link};
use crate::club::preferences::Preferences;
use crate::games::diagrams;
use crate::games::options::FLIP;
use crate::protocol::{Button, Code, Extent, Message, Opt, Outcome, Result, Text, text};
use crate::render::{Arrow, Kind, Tone};
use crate::runtime::{Call, Command, Context, Deferred, Feature, Section};

pub const FEATURE: Feature = Feature {
    section: Section::Learning,
    commands: &[
        Command::deferred("diagram", "Show a position to everyone here", read_and_post)
            .details("Anyone who sees it can try moves of their own on it, with `/explore`.")
            .example("1. e4 c5 2. Nf3 arrows:d7d6,b8c6")
            .main(POSITION.spec)
            .options(&[ARROWS.spec, FLIP.spec]),
    ],
    ..Feature::NONE
};

const POSITION: Opt<String> = Opt::text(
    "position",
    "A FEN, an EPD line, an analysis link or some moves",
)
.extent(Extent::Prose)
.required();
const ARROWS: Opt<String> = Opt::text("arrows", "Such as e2e4,g1f3; a square alone gets a ring");

const MOST_ARROWS: usize = 16;
const MOST_PLIES: usize = 600;

/// Reading moves may take long, so it is kept off the writer.
fn read_and_post(_: &Context, call: &Call) -> Result<Option<Deferred>> {
    let call = call.clone();
    Ok(Some(Deferred::new(
        move |cx| line_of(cx, &call),
        |cx, call, line| post(cx, call, &line?),
    )))
}

fn line_of(cx: &Context, call: &Call) -> Result<Line> {
    let typed = call.args.text(POSITION).unwrap_or_default();
    let linked = moves_in_link(typed);
    let typed = linked.as_deref().unwrap_or(typed);
    let letters = match linked {
        Some(_) => Letters::English,
        None => Preferences::load(cx, call.player.id)?.letters,
    };
    let has_moves = typed.split([' ', ';']).any(is_move_number);
    let is_position = is_link(typed)
        || typed.matches('/').count() > 2 && !typed.contains(['\n', '[']) && !has_moves;
    let line = match is_position {
        true => from_fen(typed),
        false => from_moves(typed, letters)
            .or_else(|cause| from_moves(typed, Letters::English).or(Err(cause))),
    };
    // The refusal of a link has advice of its own.
    let line = line.map_err(|cause| match is_link(typed) {
        true => Code::BadArgument.because(cause),
        false => call.misused(cause),
    })?;
    if line.moves().len() > MOST_PLIES {
        return Err(Code::Limit.because(text!(
            "A diagram can follow at most {} moves. Give its FEN instead.",
            MOST_PLIES / 2
        )));
    }
    Ok(line)
}

fn is_move_number(word: &str) -> bool {
    (word.split_once('.')).is_some_and(|(number, _)| number.parse::<u16>().is_ok())
}

/// By the rules that keep the most castling rights, and else by the usual ones.
fn from_fen(typed: &str) -> Result<Line, Text> {
    let read = |variant| {
        Position::from_fen(typed, variant)
            .map_err(|error| text!("I can't show that position: {}.", error.to_string()))
    };
    let both = [read(Variant::Standard)?, read(Variant::Chess960)?];
    let [(usual, lost), (shuffled, fewer)] = both;
    Ok(Line::new(if fewer.len() < lost.len() {
        shuffled
    } else {
        usual
    }))
}

fn from_moves(typed: &str, letters: Letters) -> Result<Line, Text> {
    match Reader::new(typed.as_bytes(), letters).next() {
        // A picture has no room for doubts about what was meant.
        Some(Ok(parsed)) => match parsed.warnings.first() {
            Some(warning) => {
                let doubt = warning.split_once(": ").map_or(&**warning, |(_, it)| it);
                Err(text!(
                    "I am not sure of those moves, so I drew nothing. {}",
                    doubt
                ))
            }
            None => Ok(parsed.record.line),
        },
        Some(Err(error)) if !error.is_of_whole_file() => Err(error.cause().into()),
        _ => Err(text!(
            "I see no position and no moves in `{}`.",
            Text::quoted(typed)
        )),
    }
}

fn arrows(typed: &str) -> Result<Vec<Arrow>> {
    let joined = typed.to_lowercase().replace(['-', '–', '>', '→'], "");
    let words = Vec::from_iter(joined.split([',', ';', ' ']).filter(|it| !it.is_empty()));
    if words.len() > MOST_ARROWS {
        let cause = text!(
            "A diagram has room for {} arrows. Leave some out.",
            MOST_ARROWS
        );
        return Err(Code::Limit.because(cause));
    }
    let arrow = |word: &str| {
        let (from, to) = word.split_at_checked(2)?;
        let [from, to] = [from, if to.is_empty() { from } else { to }].map(Square::from_name);
        Some(Arrow {
            from: from?,
            to: to?,
            tone: Tone::Good,
        })
    };
    let unreadable = |word| {
        Code::BadArgument.because(text!(
            "`{}` is not an arrow. Give each as two squares, as in `arrows:e2e4,g1f3`.",
            Text::quoted(word)
        ))
    };
    words
        .into_iter()
        .map(|word| arrow(word).ok_or_else(|| unreadable(word)))
        .collect()
}

fn post(cx: &Context, call: &Call, line: &Line) -> Result<Outcome> {
    if !call.place.reply_only {
        call.ensure_we_can_post()?;
    }
    let prefs = Preferences::load(cx, call.player.id)?;
    let side = if call.args.is_yes(FLIP) {
        Color::Black
    } else {
        Color::White
    };
    let id = diagrams::store(cx, &call.place, line)?;
    let mut scene = prefs.scene(line, side).labelled(Kind::Game, "Diagram");
    scene.arrows = arrows(call.args.text(ARROWS).unwrap_or_default())?;
    scene.over = line.verdict().is_some();
    let turn = (!scene.over).then(|| text!(" {} to move.", line.position().turn()));
    let heading = text!("*Diagram {}* from {}.{}", id, &call.player, turn);
    let text = Text::join([heading, prefs.recent_moves(line, 0).into()], "\n");
    let explore = Button::new("Explore", format!("explore diagram:{id}"));
    Ok(Outcome::default().post(
        call.place.id,
        Message::from(text).scene(scene).buttons([explore]),
    ))
}
