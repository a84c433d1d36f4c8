//! The colour schemes that a player can choose from.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::palette::Rgb;

/// The colours of a board.
///
/// ```
/// use rookery::render::Theme;
///
/// assert_eq!("High Contrast".parse(), Ok(Theme::HighContrast));
/// assert_eq!(Theme::HighContrast.name(), "high-contrast");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Theme {
    /// Maple and walnut.
    #[default]
    Brown,
    /// The buff and green of a club's roll-up board.
    Green,
    /// Ice and steel blue.
    Blue,
    /// Lilac and heather.
    Purple,
    /// White and grey, with highlights that differ in shape as well as in colour.
    HighContrast,
}

impl Theme {
    pub(crate) const ALL: [Theme; 5] = [
        Theme::Brown,
        Theme::Green,
        Theme::Blue,
        Theme::Purple,
        Theme::HighContrast,
    ];

    /// Every theme, the default first.
    ///
    /// ```
    /// use rookery::render::Theme;
    ///
    /// assert_eq!(Theme::all().next(), Some(Theme::default()));
    /// assert!(Theme::all().all(|theme| theme.name().parse().ok() == Some(theme)));
    /// ```
    pub fn all() -> impl Iterator<Item = Theme> {
        Theme::ALL.into_iter()
    }

    /// What players type to choose it.
    pub const fn name(self) -> &'static str {
        match self {
            Theme::Brown => "brown",
            Theme::Green => "green",
            Theme::Blue => "blue",
            Theme::Purple => "purple",
            Theme::HighContrast => "high-contrast",
        }
    }

    /// The colours of its squares, each with a name, for the web board.
    pub(crate) fn square_colors(self) -> [(&'static str, Rgb); 7] {
        let colors = self.colors();
        [
            ("light", colors.squares[0]),
            ("dark", colors.squares[1]),
            ("light-moved", colors.moved[0]),
            ("dark-moved", colors.moved[1]),
            ("light-marked", colors.marked[0]),
            ("dark-marked", colors.marked[1]),
            ("check", colors.check),
        ]
    }

    pub(super) fn colors(self) -> Colors {
        let pair = |light, dark| [rgb(light), rgb(dark)];
        let brown = Colors {
            squares: pair(0xf1dfbf, 0xb68b64),
            moved: pair(0xf3e07c, 0xcfb048),
            marked: pair(0xa9d2ea, 0x6ba3c8),
            check: rgb(0xe8211a),
            border: rgb(0x2b2826),
            label: rgb(0xddd5c6),
            foreground: rgb(0x171514),
            patterned: false,
        };
        match self {
            Theme::Brown => brown,
            Theme::Green => Colors {
                squares: pair(0xeeecd3, 0x6f9666),
                moved: pair(0xf1e987, 0xb9c24f),
                border: rgb(0x222b24),
                label: rgb(0xd5dcc6),
                ..brown
            },
            Theme::Blue => Colors {
                squares: pair(0xe1e8ee, 0x7c9cb8),
                moved: pair(0xdbeb9f, 0xa0bf74),
                marked: pair(0xf8cf9c, 0xe0a05c),
                border: rgb(0x212932),
                label: rgb(0xcdd8e2),
                ..brown
            },
            Theme::Purple => Colors {
                squares: pair(0xebe3f0, 0x9c83b5),
                moved: pair(0xf4e6a2, 0xd0b873),
                marked: pair(0xa6e0d6, 0x62b2a8),
                border: rgb(0x2a2532),
                label: rgb(0xdad1e2),
                ..brown
            },
            Theme::HighContrast => Colors {
                squares: pair(0xffffff, 0x8a8a8a),
                moved: pair(0xffe94d, 0xe0bb00),
                marked: pair(0xa5dcff, 0x4aa8e8),
                check: rgb(0xd40000),
                border: rgb(0x000000),
                label: rgb(0xffffff),
                foreground: rgb(0x000000),
                patterned: true,
            },
        }
    }
}

/// Each pair holds the colour for a light square, then for a dark one.
#[derive(Clone, Copy)]
pub(super) struct Colors {
    pub squares: [Rgb; 2],
    pub moved: [Rgb; 2],
    pub marked: [Rgb; 2],
    pub check: Rgb,
    pub border: Rgb,
    /// Text on the border.
    pub label: Rgb,
    /// Text and patterns on the colours of the squares.
    pub foreground: Rgb,
    /// Whether each kind of highlight has a pattern of its own.
    pub patterned: bool,
}

pub(super) const fn rgb(hex: u32) -> Rgb {
    let [_, red, green, blue] = hex.to_be_bytes();
    [red, green, blue]
}

impl fmt::Display for Theme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// The text was not the name of a theme.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("There is no such theme. Choose one of: {}.", Theme::ALL.map(Theme::name).join(", "))]
#[non_exhaustive]
pub struct UnknownTheme;

impl FromStr for Theme {
    type Err = UnknownTheme;

    /// Letter case, spaces and punctuation make no difference.
    fn from_str(text: &str) -> Result<Theme, UnknownTheme> {
        fn letters(text: &str) -> impl Iterator<Item = char> {
            let letters = text.chars().filter(|letter| letter.is_alphanumeric());
            letters.map(|letter| letter.to_ascii_lowercase())
        }
        Theme::ALL
            .into_iter()
            .find(|theme| letters(theme.name()).eq(letters(text)))
            .ok_or(UnknownTheme)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_theme_is_typed_shown_and_stored_under_one_name() {
        for theme in Theme::ALL {
            assert_eq!(theme.to_string().parse(), Ok(theme));
            assert_eq!(serde_json::to_value(theme).unwrap(), theme.name());
        }
    }

    #[test]
    fn names_are_read_as_people_type_them() {
        for text in [" HIGH contrast ", "high_contrast", "“HighContrast”"] {
            assert_eq!(text.parse(), Ok(Theme::HighContrast), "{text}");
        }
    }

    #[test]
    fn an_unknown_name_is_answered_with_the_choices() {
        let error = "tartan".parse::<Theme>().unwrap_err().to_string();
        assert!(error.ends_with("brown, green, blue, purple, high-contrast."));
    }
}
