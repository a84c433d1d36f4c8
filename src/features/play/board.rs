//! `board`: a game as it stands, or as it stood.

use super::announce::View;
use super::pick::{GAME, seated, view};
use super::{Table, move_button, outcome_in_words};
use crate::chess::{ByColor, Color};
use crate::features::openings;
use crate::features::settings::Preferences;
use crate::protocol::{Button, Code, Kind, Message, Opt, Outcome, Result, Spec, Text, text};
use crate::runtime::{Call, Command, Context};

pub const BOARD: Command = Command {
    spec: Spec::new("board", "Show a game's board, now or at an earlier move")
        .details("Its buttons step back and forth through the game.")
        .options(&[
            GAME,
            Opt::new(
                "ply",
                Kind::Number,
                "Show it after this many moves, counting both sides'; 0 is the start",
            ),
            Opt::new("flip", Kind::YesNo, "Show it from the other side"),
            Opt::new(
                "here",
                Kind::YesNo,
                "Post your boards of this game here from now on",
            ),
        ]),
    run,
};

/// How many of the latest plies are written under the board.
const RECENT: usize = 6;

fn run(cx: &Context, call: &Call) -> Result<Outcome> {
    let switches = ["here", "flip"]
        .into_iter()
        .filter(|key| call.args.is_yes(key));
    let command = (switches.map(|key| format!(" {key}:yes")))
        .chain(call.args.number("ply").map(|ply| format!(" ply:{ply}")))
        .fold("board".to_owned(), |command, option| {
            command + option.as_str()
        });
    view(cx, call, &command, |table| {
        if call.args.is_yes("here") {
            return bring_here(cx, call, table);
        }
        let (plies, asked) = (table.game.line.moves().len(), call.args.number("ply"));
        let ply = asked
            .and_then(|ply| usize::try_from(ply).ok())
            .unwrap_or(plies);
        if ply > plies && !call.pressed {
            return Err(Code::BadArgument.because(text!(
                "`ply` goes from 0 to {} in game {}.",
                plies,
                table.id
            )));
        }
        Ok(Outcome::answer(show(cx, call, &table, ply.min(plies))?))
    })
}

/// The board after `ply` moves, as the caller likes it.
pub fn show(cx: &Context, call: &Call, table: &Table, ply: usize) -> Result<Message> {
    let (game, flip) = (&table.game, call.args.is_yes("flip"));
    let mine = table.side_of(call.player.id);
    let side = mine.unwrap_or(if game.ending.is_some() {
        Color::White
    } else {
        game.turn()
    });
    let taste = Preferences::load(cx, call.player.id)?;
    let view = View {
        table,
        side: if flip { !side } else { side },
        taste,
        readers: ByColor::default(),
        now: cx.now,
    };

    let plies = game.line.moves().len();
    let mut line = game.line.clone();
    line.truncate(ply);
    let (state, scene) = match game.ending {
        _ if ply == 0 && plies > 0 => (text!("This is how it began."), view.scene_of(&line)),
        _ if ply < plies => (
            text!(
                "This is how it stood after {} of {} half-moves.",
                ply,
                plies
            ),
            view.scene_of(&line),
        ),
        Some(_) => (
            outcome_in_words(table, |side| view.name(side)),
            view.scene(),
        ),
        None => (view.status(view.name(game.turn())), view.scene()),
    };
    let recent = view.taste.moves(&line, ply.saturating_sub(RECENT));
    let text = Text::join(
        [
            text!("*{}*. {}", table.title(), state),
            recent.into(),
            view.footer_with(&openings::of(cx.db, &line)?.into()),
        ],
        "\n",
    );

    let steps = [
        ("Start", 0, ply > 1),
        ("Back", ply.saturating_sub(1), ply > 0),
        ("Forward", ply + 1, ply < plies),
        ("Latest", plies, ply + 1 < plies),
    ];
    let steps = steps
        .into_iter()
        .filter(|&(.., useful)| useful)
        .map(|(label, ply, _)| {
            Button::shortcut(
                label,
                format!(
                    "board game:{} ply:{ply}{}",
                    table.id,
                    if flip { " flip:yes" } else { "" }
                ),
            )
        });
    let action = match game.ending {
        None => (ply == plies && mine == Some(game.turn())).then(|| move_button(table)),
        Some(_) => (table.import.is_some() && line.verdict().is_none()).then(|| {
            Button::new(
                "Play on from here",
                format!("challenge from:{} ply:{ply}", table.id),
            )
        }),
    };
    let message = Message::from(text)
        .scene(scene)
        .buttons(action)
        .buttons(steps);
    Ok(message.about(table.id).secret_if(table.is_secret_for(call)))
}

fn bring_here(cx: &Context, call: &Call, mut table: Table) -> Result<Outcome> {
    let side = seated(&table, call)?;
    if table.game.ending.is_some() {
        return Err(Code::GameOver.because(text!(
            "Game {} is over, so there is nothing more to post.",
            table.id
        )));
    }
    call.ensure_we_can_post()?;
    if super::seats::game_of_thread(cx, &call.place)?.is_some_and(|game| game != table.id) {
        return Err(Code::NotAllowed.because(text!(
            "This thread belongs to another game. Try it in the channel."
        )));
    }
    let theirs = table.seats[!side].place.clone();
    table.reseat(
        cx,
        side,
        if theirs.is_same_as(&call.place) {
            &theirs
        } else {
            &call.place
        },
    )?;
    let mut board = show(cx, call, &table, table.game.line.moves().len())?;
    board.text = text!(
        "{}'s boards of this game come here now.\n{}",
        &call.player,
        board.text
    );
    Ok(table.save(cx)?.post(call.place.id, board))
}
