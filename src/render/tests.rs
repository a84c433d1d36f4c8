//! Tests that decode the PNG and look at its pixels.

mod board;
mod border;
mod labels;
mod pieces;
mod replay;
mod text;

use std::sync::LazyLock;

use resvg::tiny_skia::Pixmap;

use super::layout::{BOARD_TOP, MARGIN, SQUARE};
use super::palette::{Rgb, over};
use super::{Renderer, Scene};
use crate::chess::{Color, Line, Position, Square};

static RENDERER: LazyLock<Renderer> = LazyLock::new(Renderer::new);

fn play(start: Position, moves: &str) -> Scene {
    Scene::of_line(&Line::new(start).followed_by(moves).unwrap())
}

fn opening(moves: &str) -> Scene {
    play(Position::start(), moves)
}

/// Any placement of pieces, playable or not, from White's side.
fn placed(placement: &str) -> Scene {
    Scene {
        board: placement.parse().unwrap(),
        ..opening("")
    }
}

struct Picture {
    pixmap: Pixmap,
    viewer: Color,
}

impl Picture {
    fn of(scene: &Scene) -> Picture {
        Picture::by(&RENDERER, scene)
    }

    fn by(renderer: &Renderer, scene: &Scene) -> Picture {
        Picture {
            pixmap: Pixmap::decode_png(&renderer.png(scene).unwrap()).unwrap(),
            viewer: scene.orientation,
        }
    }

    fn at(&self, x: usize, y: usize) -> Rgb {
        over(self.pixmap.pixel(x as u32, y as u32).unwrap(), [0; 3])
    }

    fn area(&self, x: usize, y: usize, width: usize, height: usize) -> Vec<Rgb> {
        (y..y + height)
            .flat_map(|y| (x..x + width).map(move |x| self.at(x, y)))
            .collect()
    }

    /// The pixels of the square that is so many from the left and from the top.
    fn cell(&self, column: usize, row: usize) -> Vec<Rgb> {
        self.area(
            MARGIN + column * SQUARE,
            BOARD_TOP + row * SQUARE,
            SQUARE,
            SQUARE,
        )
    }

    fn square(&self, square: Square) -> Vec<Rgb> {
        let (x, y) = super::layout::corner(square, self.viewer);
        self.area(x, y, SQUARE, SQUARE)
    }

    fn middle(&self, square: Square) -> Rgb {
        self.square(square)[SQUARE * SQUARE / 2 + SQUARE / 2]
    }

    fn squares_unlike(&self, other: &Picture) -> Vec<Square> {
        let differs = |&square: &Square| self.square(square) != other.square(square);
        Square::ALL.into_iter().filter(differs).collect()
    }
}

fn brightness([red, green, blue]: Rgb) -> u32 {
    (3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue)) / 10
}

/// How many pixels differ clearly to someone who sees no colour.
fn grey_difference(a: &[Rgb], b: &[Rgb]) -> usize {
    let differs = |&(&a, &b): &(&Rgb, &Rgb)| brightness(a).abs_diff(brightness(b)) > 60;
    a.iter().zip(b).filter(differs).count()
}
