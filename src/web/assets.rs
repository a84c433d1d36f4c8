//! The scripts, styles and pieces, which are all part of the binary.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{Path, State};
use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use sha2::{Digest, Sha256};

use super::failure::Failure;
use super::site::Site;
use crate::render::{Renderer, Theme};

macro_rules! embedded {
    ($($name:literal)*) => {
        [$(($name, include_str!(concat!("../../assets/web/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = &embedded!(
    "actions.js" "api.js" "arrows.js" "board.js" "clocks.js" "club.js" "club-link.js" "dom.js"
    "game.js" "home.js" "input.js" "live.js" "move-list.js" "promotion.js" "puzzle.js" "sign-in.js"
    "sound.js" "undone.js" "icon.svg"
);
/// These are served as one file, after the themes.
const STYLES: &[(&str, &str)] = &embedded!("base.css" "board.css" "game.css" "club.css");

pub struct Assets {
    /// It holds a hash of every file, so a browser may keep them for ever.
    pub path: String,
    files: BTreeMap<&'static str, Bytes>,
}

impl Assets {
    pub fn new(renderer: &Renderer) -> Self {
        let pieces = (renderer.piece_files()).map(|(name, svg)| (name, svg.to_vec().into()));
        let mut files = BTreeMap::from_iter(FILES.iter().map(|&(name, text)| (name, text.into())));
        files.extend(pieces);
        files.insert("style.css", Bytes::from(style_sheet(renderer)));

        let hash = (files.values()).fold(Sha256::new(), |hash, file| hash.chain_update(file));
        let version = format!("{:x}", hash.finalize());
        Self {
            path: format!("/static/{}", &version[..12]),
            files,
        }
    }
}

fn style_sheet(renderer: &Renderer) -> String {
    let theme = |theme: Theme| {
        let variable = |(name, [r, g, b]): (_, [u8; 3])| format!("--{name}:rgb({r} {g} {b});");
        let variables = theme.square_colors().map(variable).concat();
        format!("[data-theme={theme}]{{{variables}}}\n")
    };
    let piece = |(file, _): (&str, _)| {
        let code = file.trim_end_matches(".svg");
        format!(".{code},[data-piece={code}]{{--piece:url({file})}}\n")
    };
    let generated = (Theme::all().map(theme)).chain(renderer.piece_files().map(piece));
    (generated.chain(STYLES.iter().map(|&(_, text)| text.into()))).collect()
}

pub async fn serve(
    State(site): State<Arc<Site>>,
    Path((version, name)): Path<(String, String)>,
) -> Result<Response, Failure> {
    let is_current = site.assets.path.strip_prefix("/static/") == Some(&version);
    let file = site.assets.files.get(name.as_str()).filter(|_| is_current);
    let media_type = match name.rsplit('.').next() {
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        _ => "image/svg+xml",
    };
    // An operator's pieces may have inline styles, but nothing in a file may run as a page.
    let policy = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'; sandbox";
    let headers = [
        (CONTENT_TYPE, media_type),
        (CACHE_CONTROL, "max-age=31536000, immutable"),
    ];
    let policy = name
        .ends_with(".svg")
        .then_some([(CONTENT_SECURITY_POLICY, policy)]);
    Ok((headers, policy, file.ok_or(Failure::NotFound)?.clone()).into_response())
}
