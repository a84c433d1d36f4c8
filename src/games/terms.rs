//! The terms on which a game is proposed.

use crate::chess::{Color, Line, Position, Variant};
use crate::game::{Control, ControlError};
use crate::protocol::{Code, Result, Text, text};

pub struct Terms {
    /// The challenger's side. One that is left to chance is drawn at once, and kept quiet.
    pub color: Color,
    pub line: Line,
    pub control: Option<Control>,
    /// A timeout must be claimed.
    pub claim: bool,
    pub rated: bool,
    pub odds: bool,
}

impl Terms {
    /// What somebody who has not seen the challenge must know before accepting.
    pub fn in_brief(&self) -> Text {
        let start = self.line.start();
        let setting = match start.variant() {
            _ if self.odds => "at odds",
            Variant::Chess960 => "Chess960",
            Variant::Standard if self.line == Line::new(Position::start()) => "",
            Variant::Standard => "from a set position",
        };
        Text::join([setting.into(), self.time_in_words()], ", ")
    }

    pub fn time_in_words(&self) -> Text {
        match self.control {
            None => text!("no clock"),
            Some(control) if self.claim => {
                text!("{}, and a timeout must be claimed", control.to_string())
            }
            Some(control) => control.to_string().into(),
        }
    }
}

/// A time control as somebody typed it.
pub fn read_control(typed: &str) -> Result<Option<Control>> {
    Control::parse(typed).map_err(|error| {
        Code::BadArgument.because(match error {
            ControlError::NoUnit(number @ 361..) => {
                text!(
                    "Give {} a unit, as in `time:{}s` for seconds.",
                    number,
                    number
                )
            }
            ControlError::NoUnit(number) => text!(
                "Is that `time:{}d`, days for each move, or `time:{}+0`, minutes for the game?",
                number,
                number
            ),
            ControlError::OutOfRange(range) => text!(
                "`{}` is out of range: such a time control goes {}.",
                Text::quoted(typed),
                range
            ),
            ControlError::Unreadable => text!(
                "I can't read `{}` as a time control. Try `3d` for each move, `10d+1d` for a bank \
                 and an increment, `10+5` for a live game, or `none`.",
                Text::quoted(typed),
            ),
        })
    })
}
