//! What every page has round its content.

use super::site::Site;
use crate::club::preferences::Preferences;
use crate::protocol::{Platform, Result};
use crate::runtime::Context;
use crate::runtime::sessions::Session;

pub struct Layout<'a> {
    pub title: String,
    /// The path under which the embedded files are served.
    pub assets: &'a str,
    pub sign_in_commands: &'a [(Platform, String)],
    pub theme: String,
    /// The name of whoever is signed in.
    pub reader: Option<String>,
}

impl<'a> Layout<'a> {
    /// For a page that is the same for everyone.
    pub fn plain(site: &'a Site, title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            assets: &site.assets.path,
            sign_in_commands: &site.sign_in_commands,
            theme: Preferences::default().get("theme"),
            reader: None,
        }
    }

    pub fn new(
        cx: &Context,
        site: &'a Site,
        session: Option<&Session>,
        title: impl Into<String>,
    ) -> Result<Self> {
        let mut layout = Self::plain(site, title);
        if let Some(Session { player, .. }) = session {
            layout.theme = Preferences::load(cx, player.id)?.get("theme");
            layout.reader = Some(player.name.clone());
        }
        Ok(layout)
    }
}
