//! What surrounds the squares: coordinates, and for each player a bar with the turn, the captured
//! pieces, the lead in material and the clock.

use std::sync::LazyLock;

use resvg::tiny_skia::{Path, PathBuilder};

use super::Scene;
use super::font::{self, LINE};
use super::frame::{AlphaMask, Frame, Ramp};
use super::layout::{
    BAR, BOARD, BOARD_TOP, CAPTURED, FAR_BAR_TOP, MARGIN, NEAR_BAR_TOP, SQUARE, files, ranks,
};
use super::pieces::PieceSet;
use super::tiles::Tiles;
use crate::chess::Color;

/// The space between things in a bar, and between a badge's edge and its text.
const GAP: usize = 10;
const NAME_WIDTH: usize = 92;
const MAX_CLOCK_WIDTH: usize = 140;
const RADIUS: usize = 6;

/// The narrowest badge. A wider one is two of these with a rectangle between them.
static BADGE_END: LazyLock<AlphaMask> =
    LazyLock::new(|| AlphaMask::new(badge_end(), 2 * RADIUS, BAR));
static POINTER: LazyLock<AlphaMask> = LazyLock::new(|| AlphaMask::new(pointer(), MARGIN, BAR));

pub(super) fn draw(frame: &mut Frame, scene: &Scene, tiles: &Tiles, pieces: &PieceSet) {
    coordinates(frame, scene, tiles.ramps.label);
    let near = scene.orientation;
    for (color, top) in [(!near, FAR_BAR_TOP), (near, NEAR_BAR_TOP)] {
        let mut bar = Bar {
            frame,
            scene,
            tiles,
            color,
            top,
        };
        bar.name();
        bar.material(pieces);
        bar.clock();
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
    tiles: &'a Tiles,
    color: Color,
    top: usize,
}

impl Bar<'_> {
    fn name(&mut self) {
        if self.scene.is_to_move(self.color) {
            let ramp = self.tiles.ramps.light_badge;
            self.frame.draw_mask(&POINTER, ramp, 0, self.top);
        }
        self.label(self.color.pick("White", "Black"), MARGIN, NAME_WIDTH);
    }

    fn clock(&mut self) {
        if let Some(clocks) = &self.scene.clocks {
            let text = font::fit(&clocks[self.color], MAX_CLOCK_WIDTH - 2 * GAP);
            let width = font::width(text) + 2 * GAP;
            self.label(text, MARGIN + BOARD - width, width);
        }
    }

    fn material(&mut self, pieces: &PieceSet) {
        let ramps = &self.tiles.ramps;
        // One or two of a kind are drawn; more are one and a number, so that all fifteen fit.
        let groups: Vec<_> = (self.scene.captures(self.color))
            .map(|(role, count)| match count {
                ..=2 => (role, count, String::new()),
                _ => (role, 1, format!("×{count}")),
            })
            .collect();

        let mut x = MARGIN + NAME_WIDTH + GAP;
        if !groups.is_empty() {
            let widths = groups
                .iter()
                .map(|(_, drawn, number)| drawn * CAPTURED + font::width(number));
            self.badge(x, widths.sum::<usize>() + 2 * RADIUS, ramps.dark_badge);
            x += RADIUS;
            for (role, drawn, number) in groups {
                let tile = self.tiles.captured(pieces, role.of(!self.color));
                for _ in 0..drawn {
                    self.frame
                        .paste::<CAPTURED>(tile, x, self.top + (BAR - CAPTURED) / 2);
                    x += CAPTURED;
                }
                self.write(&number, x, ramps.on_dark);
                x += font::width(&number);
            }
            x += RADIUS + GAP;
        }
        if let Some(lead) = self.scene.lead(self.color) {
            self.write(&format!("+{lead}"), x, ramps.label);
        }
    }

    /// Centred text that is highlighted on this player's turn.
    fn label(&mut self, text: &str, x: usize, width: usize) {
        let ramps = &self.tiles.ramps;
        let ramp = if self.scene.is_to_move(self.color) {
            self.badge(x, width, ramps.light_badge);
            ramps.on_light
        } else {
            ramps.label
        };
        self.write(text, x + (width - font::width(text)) / 2, ramp);
    }

    fn badge(&mut self, x: usize, width: usize, ramp: Ramp) {
        for end in [x, x + width - 2 * RADIUS] {
            self.frame.draw_mask(&BADGE_END, ramp, end, self.top);
        }
        let middle = x + RADIUS..x + width - RADIUS;
        self.frame
            .fill(middle, self.top..self.top + BAR, ramp.foreground());
    }

    fn write(&mut self, text: &str, x: usize, ramp: Ramp) {
        font::write(self.frame, text, ramp, x, self.top + (BAR - LINE) / 2);
    }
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
