//! The options that every command which draws a board takes.

use std::path::PathBuf;

use anyhow::Result;

use crate::chess::Color;
use crate::render::{Renderer, Theme};

#[derive(clap::Args)]
pub struct BoardOptions {
    /// Put Black at the bottom
    #[arg(long)]
    flip: bool,
    /// The board's colours
    #[arg(long, default_value = "brown")]
    pub theme: Theme,
    /// A folder of SVG pieces to draw instead of the built-in ones
    #[arg(long, value_name = "DIR")]
    pieces: Option<PathBuf>,
}

impl BoardOptions {
    pub fn orientation(&self) -> Color {
        if self.flip {
            Color::Black
        } else {
            Color::White
        }
    }

    pub fn renderer(&self) -> Result<Renderer> {
        match &self.pieces {
            Some(pieces) => Ok(Renderer::with_pieces(pieces)?),
            None => Ok(Renderer::new()),
        }
    }
}
