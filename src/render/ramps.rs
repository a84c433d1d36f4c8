//! The colours round the squares, which tell one kind of board from another.

use super::Kind;
use super::frame::Ramp;
use super::palette::{Palette, mix};
use super::theme::{Colors, rgb};

/// The pairs of background and foreground that the border uses.
pub(super) struct Ramps {
    /// Text on the frame.
    pub label: Ramp,
    pub on_light: Ramp,
    pub on_dark: Ramp,
    pub on_band: Ramp,
    pub on_result: Ramp,
}

impl Ramps {
    /// A game and its result add the same colours to `palette`, so that one GIF can hold both.
    pub fn new(palette: &mut Palette, colors: &Colors, kind: Kind) -> Ramps {
        let [light, dark] = colors.squares;
        let on_band = match kind {
            Kind::Past => colors.foreground,
            _ => [255; 3],
        };
        let (frame, band) = match kind {
            Kind::Game | Kind::Result => (colors.border, mix(colors.border, colors.label, 36)),
            Kind::Past => (rgb(0x4d5663), rgb(0xc5ccd6)),
            Kind::Private => (rgb(0x40286f), rgb(0x7445c4)),
            Kind::Puzzle => (rgb(0x143a6b), rgb(0x1c66c4)),
            Kind::Right => (rgb(0x14452a), rgb(0x1a7f3e)),
            Kind::Wrong => (rgb(0x5e1b18), rgb(0xbd2c24)),
        };
        let on_dark = Ramp::between(
            palette,
            palette.index_of(dark),
            palette.index_of(colors.foreground),
        );
        Ramps {
            on_dark,
            label: Ramp::add(palette, frame, colors.label),
            on_light: Ramp::add(palette, light, colors.foreground),
            on_band: Ramp::add(palette, band, on_band),
            on_result: Ramp::add(palette, rgb(0xf5c84c), colors.foreground),
        }
    }
}
