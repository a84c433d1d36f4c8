//! A challenge as somebody proposes it: its options, its terms and the words for them.

use super::challenge::Challenge;
use super::start::start_position;
use super::terms::{Terms, read_control};
use super::{Seat, pick};
use crate::chess::{Color, Line, Piece, Position, Role, Variant, is_link};
use crate::club::defaults::Defaults;
use crate::club::preferences::Preferences;
use crate::game::{Control, Game};
use crate::identity::Player;
use crate::protocol::{AccountId, Code, Error, GameId, Message, Opt, Outcome, Result, Text, text};
use crate::render::Kind;
use crate::runtime::{Call, Context};

pub const COLOR: Opt<String> = Opt::choice("color", &["white", "black", "random"], "Your side");
pub const TIME: Opt<String> = Opt::text(
    "time",
    "3d a move, a bank such as 10d+1d, a live clock such as 10+5, or none",
)
.suggested()
.recognised_by(|word| word.starts_with(char::is_numeric) && Control::parse(word).is_ok());
pub const TIMEOUT: Opt<String> = Opt::choice(
    "timeout",
    &["auto", "claim"],
    "Whether running out of time loses at once, or only when claimed",
);
pub const RATED: Opt<bool> = Opt::yes_no("rated", "Whether it is recorded as a rated game");
pub const VARIANT: Opt<String> = Opt::choice(
    "variant",
    &["standard", "chess960"],
    "Chess960 shuffles the back rank",
);
pub const ODDS: Opt<String> = Opt::choice(
    "odds",
    &["queen", "rook", "knight"],
    "A piece that you play without",
);
pub const FEN: Opt<String> =
    Opt::text("fen", "A position to start from: a FEN or an analysis link");
pub const FROM: Opt<i64> = Opt::number("from", "A finished or imported game to play on from");
pub const PLY: Opt<i64> = Opt::number(
    "ply",
    "With from: how many of its moves to keep, counting both sides'",
);
pub const INVITE: Opt<bool> =
    Opt::yes_no("invite", "Make a code for a friend who is somewhere else");

/// The longest game that may be continued, so that 500 more moves fit under the limit.
const MOST_INHERITED: usize = Game::MOST_PLIES - 1000;

/// Opens the caller's challenge. Its message gives the terms, and any unusual position.
pub fn open(
    cx: &Context,
    call: &Call,
    opponent: Option<(Player, AccountId)>,
    code: Option<String>,
) -> Result<(Challenge, Message, Outcome)> {
    let (terms, words) = read(cx, call)?;
    let color_known = (call.args.text(COLOR)).map_or(terms.odds, |color| color != "random");
    let mut challenge = Challenge {
        id: 0,
        challenger: Seat {
            player: call.player.clone(),
            account: Some(call.account),
            place: call.place.clone(),
        },
        their_place: (opponent.is_some() && code.is_none()).then(|| call.place.clone()),
        opponent,
        code,
        terms,
        color_known,
        rematch_of: None,
        is_for_ladder: false,
    };
    let opened = challenge.open(cx)?;

    let mut message = Message::from(words);
    // The missing piece would give away colours that were drawn by lot.
    let reveals_colors = challenge.terms.odds && !color_known;
    if challenge.terms.line != Line::new(Position::start()) && !reveals_colors {
        // From White's side, so as not to give away colours that were drawn by lot.
        let prefs = Preferences::load(cx, call.player.id)?;
        let scene = prefs.scene(&challenge.terms.line, Color::White);
        message = message.scene(scene.labelled(Kind::Game, "Challenge"));
    }
    Ok((challenge, message, opened))
}

/// The terms, and what the challenge should say of them.
pub fn read(cx: &Context, call: &Call) -> Result<(Terms, Text)> {
    let args = &call.args;
    let is_given = |role: &Role| args.text(ODDS) == Some(role.name());
    let odds = Role::ALL.into_iter().find(is_given);
    let chosen = match args.text(COLOR) {
        Some("white") => Some(Color::White),
        Some("black") => Some(Color::Black),
        // By custom, whoever gives odds has the first move.
        None if odds.is_some() => Some(Color::White),
        _ => None,
    };
    let color = chosen.unwrap_or_else(|| Color::ALL[rand::random_range(0..2)]);
    let (line, setting) = start(cx, call, odds.map(|role| role.of(color)))?;
    if line.verdict().is_some() {
        return Err(refuse(text!(
            "The game would already be over in that position. Choose one in which there is \
             still play."
        )));
    }

    let usual = args.text(FEN).is_none() && odds.is_none() && args.number(FROM).is_none();
    let defaults = Defaults::of(cx, &call.place)?;
    let rated = usual && args.yes_no(RATED).unwrap_or(defaults.rated);
    let rating = match args.yes_no(RATED) {
        Some(false) => text!("It is unrated."),
        None if !defaults.rated => text!("It is unrated, as games here usually are."),
        _ if !usual => text!("It is unrated, since it does not begin at the usual start."),
        _ if call.place.community.is_none() => {
            text!("It is unrated, since ratings belong to a server or room.")
        }
        _ if args.is_yes(INVITE) => {
            text!("It is unrated unless it is accepted in this server or room.")
        }
        _ => text!("It is rated."),
    };
    let control = args.text(TIME).map_or(Ok(defaults.control), read_control)?;
    let timeout = args.text(TIMEOUT);
    if call.place.reply_only && (control.is_some_and(Control::is_live) || timeout == Some("auto")) {
        return Err(refuse(text!(
            "In this chat I can only reply, so I could not tell you when time runs out. Choose \
             days, as in `time:3d`, where a timeout must be claimed, or `time:none`."
        )));
    }
    let terms = Terms {
        color,
        line,
        control,
        claim: timeout.map_or(defaults.claim, |timeout| timeout == "claim"),
        rated,
        odds: odds.is_some(),
    };

    let sides = match chosen {
        Some(color) => text!("{} plays {}", &call.player, color),
        None => text!("Colours are drawn by lot"),
    };
    let summary = text!("{}; {}.", sides, terms.time_in_words());
    Ok((terms, Text::join([summary, setting, rating], " ")))
}

/// The one that was chosen for `option`.
pub fn variant(call: &Call, option: Opt<String>) -> Option<Variant> {
    call.args.text(option).map(|name| match name {
        "chess960" => Variant::Chess960,
        _ => Variant::Standard,
    })
}

fn refuse(cause: Text) -> Error {
    Code::BadArgument.because(cause)
}

/// Where the game starts, and a sentence on that if it is unusual.
fn start(cx: &Context, call: &Call, odds: Option<Piece>) -> Result<(Line, Text)> {
    let args = &call.args;
    let is_chess960_link = |fen: &str| is_link(fen) && fen.to_lowercase().contains("chess960");
    let linked = (args.text(FEN))
        .is_some_and(is_chess960_link)
        .then_some(Variant::Chess960);
    let variant = variant(call, VARIANT).or(linked).unwrap_or_default();
    let named = (variant == Variant::Chess960).then(|| text!("It is Chess960."));
    if args.number(PLY).is_some() && args.number(FROM).is_none() {
        return Err(refuse(text!(
            "`ply` needs `from`, the game to play on from."
        )));
    }
    let (position, words) = match (args.text(FEN), args.number(FROM), odds) {
        (None, Some(game), None) if args.text(VARIANT).is_none() => {
            return continued(cx, call, GameId(game));
        }
        (Some(fen), None, None) => from_fen(fen, variant)?,
        (None, None, odds) => {
            let start = start_position(variant);
            let given = odds.and_then(|piece| start.with_odds(piece.color, piece.role));
            let words = odds.map(|it| text!("{} gives {} odds.", &call.player, it.role.name()));
            (given.unwrap_or(start), words.into())
        }
        _ => {
            return Err(refuse(text!(
                "Give only one of `fen`, `odds` and `from`, since each sets the position; `from` \
                 also sets the variant."
            )));
        }
    };
    Ok((Line::new(position), Text::join([named.into(), words], " ")))
}

fn from_fen(fen: &str, variant: Variant) -> Result<(Position, Text)> {
    let (position, dropped) = Position::from_fen(fen, variant).map_err(|error| {
        refuse(text!(
            "I can't play from that FEN: {}. Fix it and challenge again.",
            error.to_string()
        ))
    })?;
    let mut sentences = vec![text!("It starts from a set position.")];
    sentences.extend(dropped.iter().take(5).map(|note| note.to_string().into()));
    let as_chess960 = Position::from_fen(fen, Variant::Chess960);
    if as_chess960.is_ok_and(|(_, lost)| lost.len() < dropped.len()) {
        sentences.push(text!("With `variant:chess960` such rights are kept."));
    }
    Ok((position, Text::join(sentences, " ")))
}

fn continued(cx: &Context, call: &Call, id: GameId) -> Result<(Line, Text)> {
    let stored = pick::visible(cx, call, id)?;
    if stored.game.ending.is_none() {
        return Err(Code::NotAllowed.because(text!(
            "Game {} is still being played. Try again once it is over.",
            id
        )));
    }
    let mut line = stored.game.line;
    let plies = line.moves().len();
    let ply = call.args.number(PLY).map_or(Ok(plies), usize::try_from);
    let too_many = || refuse(text!("`ply` goes from 0 to {} in game {}.", plies, id));
    line.truncate(ply.ok().filter(|&ply| ply <= plies).ok_or_else(too_many)?);
    if line.moves().len() > MOST_INHERITED {
        return Err(Code::Limit.because(text!(
            "A game can play on from at most {} half-moves. Choose an earlier position with `ply`.",
            MOST_INHERITED
        )));
    }
    let words = text!(
        "It plays on from move {} of game {}.",
        line.position().move_number(),
        id
    );
    Ok((line, words))
}
