//! What surrounds the squares: coordinates, and for each player a bar with their name and rating, the
//! captured pieces, the lead in material and the clock.

use std::ops::Range;
use std::sync::LazyLock;

use resvg::tiny_skia::{Path, PathBuilder};

use super::cache::Cache;
use super::font::{self, LINE};
use super::frame::{AlphaMask, Frame, Ramp};
use super::layout::{
    BAR, BOARD, BOARD_TOP, CAPTURED, FAR_BAR_TOP, MARGIN, NEAR_BAR_TOP, SQUARE, files, ranks,
};
use super::pieces::PieceSet;
use super::ramps::Ramps;
use super::tiles::Tiles;
use super::typeset::legible_name;
use super::{Kind, Nameplate, Scene};
use crate::chess::{Color, Role};

/// The space between things in a bar, and between a badge's edge and its text.
pub(super) const GAP: usize = 10;
const MAX_CLOCK_WIDTH: usize = 140;
const MAX_RATING_WIDTH: usize = 150;
/// A name is not squeezed below this: the captured pieces give way first.
const MIN_NAME_WIDTH: usize = 130;
const RADIUS: usize = 6;
const DISC: usize = 20;
/// How far the next captured piece is from one of its own kind, and from one of another.
const TWIN_STEP: usize = 17;
const KIND_STEP: usize = 28;

/// The narrowest badge. A wider one is two of these with a rectangle between them.
static BADGE_END: LazyLock<AlphaMask> =
    LazyLock::new(|| AlphaMask::new(badge_end(), 2 * RADIUS, BAR));
static POINTER: LazyLock<AlphaMask> = LazyLock::new(|| AlphaMask::new(pointer(), MARGIN, BAR));
/// The rim of the disc that shows a player's colour, and its inside.
static DISCS: LazyLock<[AlphaMask; 2]> = LazyLock::new(|| {
    let (x, y) = (DISC as f32 / 2.0, BAR as f32 / 2.0);
    [x, x - 1.5].map(|radius| AlphaMask::new(PathBuilder::from_circle(x, y, radius), DISC, BAR))
});

pub(super) fn draw(
    frame: &mut Frame,
    scene: &Scene,
    ramps: &Ramps,
    tiles: &Tiles,
    pieces: &PieceSet,
) {
    coordinates(frame, scene, ramps.label);
    let near = scene.orientation;
    for (color, top) in [(!near, FAR_BAR_TOP), (near, NEAR_BAR_TOP)] {
        let mut bar = Bar {
            frame,
            scene,
            ramps,
            color,
            top,
        };
        let end = bar.clock();
        let start = bar.player(end - MARGIN);
        bar.material(start..end, tiles, pieces);
    }
}

fn coordinates(frame: &mut Frame, scene: &Scene, ramp: Ramp) {
    for (column, file) in files(scene.orientation).into_iter().enumerate() {
        let label = scene.file_label(file);
        let x = MARGIN + column * SQUARE + (SQUARE - font::width(label)) / 2;
        font::write(frame, label, ramp, x, BOARD_TOP + BOARD - 2);
    }
    for (row, rank) in ranks(scene.orientation).into_iter().enumerate() {
        let label = scene.rank_label(rank);
        let y = BOARD_TOP + row * SQUARE + (SQUARE - LINE) / 2;
        font::write(frame, label, ramp, (MARGIN - font::width(label)) / 2, y);
    }
}

/// One player's bar.
struct Bar<'a> {
    frame: &'a mut Frame,
    scene: &'a Scene,
    ramps: &'a Ramps,
    color: Color,
    top: usize,
}

impl Bar<'_> {
    /// Draws their colour, name and rating in no more than `room`, and gives where that ends.
    fn player(&mut self, room: usize) -> usize {
        let (scene, color) = (self.scene, self.color);
        let plate = scene.players.as_ref().map(|players| &players[color]);
        let rating = plate.map_or_else(String::new, |plate| rating(plate, scene.banner.kind));
        let rating = font::fit(&rating, MAX_RATING_WIDTH);
        let around = DISC + 3 * GAP + spaced(font::width(rating));
        let material = spaced(self.captures_width()) + spaced(font::width(&self.lead()));
        let room = room.saturating_sub(around + material).max(MIN_NAME_WIDTH);
        let name = plate.and_then(shown_name);
        let name = font::words(
            name.as_deref().unwrap_or(color.pick("White", "Black")),
            room,
        );

        let lit = match scene.is_to_move(color) {
            true => Some(self.ramps.on_light),
            false => (scene.banner.winner == Some(color)).then_some(self.ramps.on_result),
        };
        if scene.is_to_move(color) {
            (self.frame).draw_mask(&POINTER, self.ramps.label, 0, self.top);
        }
        let width = around + name.width;
        let ramp = self.background(MARGIN, width, lit);
        let [rim, disc] = &*DISCS;
        // The rim, in the colour of the text, sets off a disc that is like its background.
        self.frame.draw_mask(rim, ramp, MARGIN + GAP, self.top);
        let fill = color.pick([255; 3], [0; 3]);
        let palette = self.frame.palette();
        let fill = Ramp::between(palette, ramp.foreground(), palette.index_of(fill));
        self.frame.draw_mask(disc, fill, MARGIN + GAP, self.top);
        let x = MARGIN + DISC + 2 * GAP;
        self.frame.draw_mask(&name.mask, ramp, x, self.top);
        self.write(rating, x + name.width + GAP, ramp.muted());
        MARGIN + width
    }

    /// Draws it against the right edge, and gives where the rest of the bar must end.
    fn clock(&mut self) -> usize {
        let Some(clocks) = &self.scene.clocks else {
            return MARGIN + BOARD;
        };
        let text = font::fit(&clocks[self.color], MAX_CLOCK_WIDTH - 2 * GAP);
        let width = font::width(text) + 2 * GAP;
        let x = MARGIN + BOARD - width;
        let lit = (self.scene.is_to_move(self.color)).then_some(self.ramps.on_light);
        let ramp = self.background(x, width, lit);
        self.write(text, x + GAP, ramp);
        x - GAP
    }

    /// One or two of a kind are drawn; more are one and a number, so that all fifteen fit.
    fn groups(&self) -> Vec<(Role, usize, String)> {
        let group = |(role, count)| match count {
            ..=2 => (role, count, String::new()),
            _ => (role, 1, format!("×{count}")),
        };
        self.scene.captures(self.color).map(group).collect()
    }

    fn captures_width(&self) -> usize {
        let width = |(_, drawn, number): (Role, usize, String)| {
            KIND_STEP + (drawn - 1) * TWIN_STEP + font::width(&number)
        };
        match self.groups().into_iter().map(width).sum() {
            0 => 0,
            all => all + 2 * RADIUS,
        }
    }

    fn lead(&self) -> String {
        (self.scene.lead(self.color)).map_or_else(String::new, |lead| format!("+{lead}"))
    }

    fn material(&mut self, room: Range<usize>, tiles: &Tiles, pieces: &PieceSet) {
        let (lead, width, on_dark) = (self.lead(), self.captures_width(), self.ramps.on_dark);
        let mut left = room.start + GAP;
        if width > 0 && left + width + spaced(font::width(&lead)) <= room.end {
            self.background(left, width, Some(on_dark));
            let (mut x, y) = (left + RADIUS, self.top + (BAR - CAPTURED) / 2);
            for (role, drawn, number) in self.groups() {
                let tile = tiles.captured(pieces, role.of(!self.color));
                for twin in 0..drawn {
                    let x = x + twin * TWIN_STEP - (CAPTURED - KIND_STEP) / 2;
                    self.frame.stamp(tile, CAPTURED, on_dark.background(), x, y);
                }
                x += KIND_STEP + (drawn - 1) * TWIN_STEP;
                self.write(&number, x, on_dark);
                x += font::width(&number);
            }
            left += width + GAP;
        }
        if left + font::width(&lead) <= room.end {
            self.write(&lead, left, self.ramps.label);
        }
    }

    /// Draws the badge for text in `lit`, if any, and gives the ramp to write in.
    fn background(&mut self, x: usize, width: usize, lit: Option<Ramp>) -> Ramp {
        let label = self.ramps.label;
        let Some(lit) = lit else { return label };
        let edge = Ramp::between(self.frame.palette(), label.background(), lit.background());
        badge(self.frame, x, self.top, width, edge);
        lit
    }

    fn write(&mut self, text: &str, x: usize, ramp: Ramp) {
        font::write(self.frame, text, ramp, x, self.top + (BAR - LINE) / 2);
    }
}

/// A width with the gap before it, unless it is nothing.
fn spaced(width: usize) -> usize {
    if width > 0 { width + GAP } else { 0 }
}

fn shown_name(plate: &Nameplate) -> Option<String> {
    static NAMES: Cache<(String, Option<String>), Option<String>> = Cache::new();
    let key = (plate.name.clone(), plate.handle.clone());
    NAMES.get(key, |(name, handle)| legible_name(name, handle.as_deref()))
}

/// "1662?", and beside a result "1662? +162".
fn rating(plate: &Nameplate, kind: Kind) -> String {
    let change = plate.change.as_deref().filter(|_| kind == Kind::Result);
    Vec::from_iter(plate.strength.as_deref().into_iter().chain(change)).join(" ")
}

/// A rounded rectangle in the foreground of `ramp`, as high as a bar.
pub(super) fn badge(frame: &mut Frame, x: usize, top: usize, width: usize, ramp: Ramp) {
    for end in [x, x + width - 2 * RADIUS] {
        frame.draw_mask(&BADGE_END, ramp, end, top);
    }
    let middle = x + RADIUS..x + width - RADIUS;
    frame.fill(middle, top..top + BAR, ramp.foreground());
}

fn badge_end() -> Option<Path> {
    let (radius, bottom) = (RADIUS as f32, BAR as f32);
    let mut path = PathBuilder::new();
    path.move_to(0.0, radius);
    path.quad_to(0.0, 0.0, radius, 0.0);
    path.quad_to(2.0 * radius, 0.0, 2.0 * radius, radius);
    path.line_to(2.0 * radius, bottom - radius);
    path.quad_to(2.0 * radius, bottom, radius, bottom);
    path.quad_to(0.0, bottom, 0.0, bottom - radius);
    path.close();
    path.finish()
}

/// A triangle that points at the name of the side to move.
fn pointer() -> Option<Path> {
    let middle = BAR as f32 / 2.0;
    let mut path = PathBuilder::new();
    path.move_to(8.0, middle - 9.0);
    path.line_to(22.0, middle);
    path.line_to(8.0, middle + 9.0);
    path.close();
    path.finish()
}
