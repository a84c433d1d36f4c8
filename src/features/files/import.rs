//! `import`: games from elsewhere, kept as finished games that only their importer can see.

use super::allowance;
use super::listing::{self, ImportSummary, ImportedGame};
use super::upload::{MOST_BYTES, MOST_GAMES, Upload, unwrapped};
use crate::chess::notation::Letters;
use crate::chess::pgn::{Record, Score};
use crate::chess::{ByColor, Color, Position, Variant, is_link, moves_in_link};
use crate::club::preferences::Preferences;
use crate::game::{Ending, Game, Reason};
use crate::games::options::{ENCODING, code_page};
use crate::games::pgn::score;
use crate::games::store::NewGame;
use crate::games::{Seat, StoredGame, board};
use crate::identity::Player;
use crate::protocol::{Code, Extent, File, Message, Opt, Outcome, Result, Text, text};
use crate::runtime::{Call, Command, Context, Deferred};

pub const IMPORT: Command = Command::new(
    "import",
    "Bring in games from a file, or paste one",
    introduce,
)
.prepared_by(read)
.implied_by(is_link)
.details(
    "Step through them, save them or play on unrated. PGN and bare moves both work, in \
     algebraic or descriptive notation. Alone, it lists your latest imports.",
)
.main(PASTED.spec)
.options(&[FILE.spec, ENCODING.spec]);

const PASTED: Opt<String> =
    Opt::text("pgn", "A game, as PGN or just its moves").extent(Extent::Line);
const FILE: Opt<File> = Opt::file("file", "A file of games");

/// The PGN standard's limit for a tag's name and for its value.
const LONGEST_TAG: usize = 255;

fn read(cx: &Context, call: &Call) -> Result<Option<Deferred>> {
    // Words that come with a file are its caption, which is often just its name.
    let (file, pasted) = (call.args.file(FILE), call.args.text(PASTED));
    let linked = pasted
        .filter(|it| file.is_none() && is_link(it))
        .and_then(moves_in_link);
    let bytes = match (file, linked.as_deref().or(pasted)) {
        (Some(file), _) => &file.bytes,
        (None, Some(pasted))
            if is_link(pasted)
                && !pasted.contains(char::is_whitespace)
                && Position::from_fen(pasted, Variant::Standard).is_err() =>
        {
            return Err(Code::BadArgument.because(text!(
                "I don't open links. Get the game's PGN from that site's share or export menu, and \
                 paste it after `/import` or attach it."
            )));
        }
        (None, Some(pasted)) => unwrapped(pasted).as_bytes(),
        (None, None) => return Ok(None),
    };
    if bytes.len() > MOST_BYTES {
        return Err(Code::Limit.because(too_much()));
    }
    let code_page = code_page(call)?;
    allowance::admit(cx, call, bytes.len())?;
    let letters = match linked {
        Some(_) => Letters::English,
        None => Preferences::load(cx, call.player.id)?.letters,
    };
    let text = bytes.to_vec();
    let work = move |_: &Context| (text.len(), Upload::read(&text, letters, code_page));
    Ok(Some(Deferred::new(work, import)))
}

fn import(cx: &Context, call: &Call, (bytes, upload): (usize, Option<Upload>)) -> Result<Outcome> {
    let left = allowance::admit(cx, call, bytes)?;

    // From here on a refusal is an outcome, so that the charge for reading is not undone.
    let over_limit = |cause: Text| Outcome::answer(cause).refused(Code::Limit);
    let (games, outcome) = match upload {
        None => (0, over_limit(too_much())),
        Some(upload) if upload.games.len() > left => (0, over_limit(allowance::exceeded(cx, left))),
        Some(upload) => (upload.games.len(), store_all(cx, call, upload)?),
    };
    allowance::charge(cx, call, bytes, games)?;
    Ok(outcome)
}

fn too_much() -> Text {
    text!(
        "Nothing was imported: I take up to {} games and {} KB at a time. Send a file with only \
         the games that you want.",
        MOST_GAMES,
        MOST_BYTES >> 10
    )
}

fn store_all(cx: &Context, call: &Call, upload: Upload) -> Result<Outcome> {
    let (mut games, mut warnings) = (Vec::new(), upload.warnings);
    for (record, notes) in upload.games {
        let stated = record.result;
        let stored = store(cx, call, record)?;
        if let Some(notes) = notes {
            notes.store(cx, stored.id)?;
        }
        warnings.extend(overruled(&stored, stated));
        games.push(stored);
    }

    let mut summary = ImportSummary::default();
    let listed = listing::latest(cx, call, games.len())?;
    match &games[..] {
        [] => summary.say(text!("Nothing was imported.")),
        [only] => {
            summary.say(text!("Imported as game {}.", only.id));
            summary.rows.extend(listed.iter().map(ImportedGame::row));
        }
        several => {
            summary.say(text!("Imported {} games:", several.len()));
            summary.games(listed.iter().rev());
        }
    }
    if !games.is_empty() && !upload.faults.is_empty() {
        summary.say(text!("*Left out* (games are counted as in the file):"));
    }
    summary.remarks(&upload.faults);
    if !warnings.is_empty() {
        let heading = text!("*Worth checking* (games are counted as in the file):");
        summary.say(heading);
    }
    summary.remarks(&warnings);

    match &games[..] {
        [] => Ok(summary.finish().refused(Code::BadArgument)),
        [only] => {
            let board = board::show(cx, call, only, only.game.line.moves().len())?;
            Ok(summary.above(board).about(only.id))
        }
        [first, ..] => {
            summary.say(listing::uses(first.id));
            Ok(summary.finish())
        }
    }
}

fn introduce(cx: &Context, call: &Call) -> Result<Outcome> {
    let mut summary = ImportSummary::default();
    summary.say(text!(
        "Attach a file of up to {} games to `/import`, or paste one: `/import 1. e4 e5 2. Nf3`\n\
         I read PGN or bare moves, algebraic or descriptive. Only you can call up what you \
         import, to step through it or play on unrated, until you `/share` it.",
        MOST_GAMES
    ));
    let latest = listing::latest(cx, call, MOST_GAMES)?;
    if let Some(newest) = latest.first() {
        summary.say(text!("*Your latest imports*"));
        summary.games(&latest);
        summary.say(listing::uses(newest.id));
    }
    Ok(summary.above(Message::default().secret_if(!latest.is_empty())))
}

fn store(cx: &Context, call: &Call, record: Record) -> Result<StoredGame> {
    let seat = |side: Color| -> Result<Seat> {
        let label = side.pick("White", "Black");
        let name = Player::tidy(record.tag(label).unwrap_or_default());
        let is_unknown = name.chars().all(|c| "?-., ".contains(c));
        let player = Player::create(cx.db, if is_unknown { label } else { &name })?;
        Ok(Seat {
            player: Player::load(cx.db, player)?,
            account: None,
            place: call.place.clone(),
        })
    };
    let seats = ByColor {
        white: seat(Color::White)?,
        black: seat(Color::Black)?,
    };
    let cut = |text: &str| text.chars().take(LONGEST_TAG).collect();
    let tags = (record.tags.iter()).map(|(name, value)| (cut(name), cut(value)));
    let import = Some((call.account, tags.collect()));

    let ending = ending(&record);
    let mut game = Game::new(record.line, None, false, cx.now);
    game.end(ending, cx.now);
    let new = NewGame {
        game,
        seats,
        rated_in: None,
        odds: false,
        import,
    };
    new.insert(cx)
}

fn ending(record: &Record) -> Ending {
    let stated = match record.result {
        Score::WhiteWins => Ending::win(Color::White, Reason::Adjudicated),
        Score::BlackWins => Ending::win(Color::Black, Reason::Adjudicated),
        Score::Draw => Ending::without_winner(Reason::Adjudicated),
        Score::Unfinished => Ending::without_winner(Reason::Unfinished),
    };
    record.line.verdict().map_or(stated, Ending::from)
}

/// A warning, if the rules gave the game another result than its file did.
fn overruled(stored: &StoredGame, stated: Score) -> Option<String> {
    let result = score(stored.game.ending?);
    (stated != Score::Unfinished && stated != result).then(|| {
        let title = Text::quoted(&stored.title().plain()).plain();
        format!("{title} is given as {stated}, but by the rules its last position is {result}.")
    })
}
