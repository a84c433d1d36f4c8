//! The embedded font, and the search among installed fonts for letters that it lacks.

use std::collections::BTreeSet;
use std::sync::{LazyLock, OnceLock};

use fontdb::{Database, FaceInfo, ID, Style};
use resvg::tiny_skia::{Path, PathBuilder};
use skrifa::charmap::Charmap;
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::OutlinePen;
use skrifa::{FontRef, GlyphId, MetadataProvider};

use super::clean::is_joiner;
use crate::render::cache::Cache;

pub(super) static EMBEDDED: LazyLock<Face> =
    LazyLock::new(|| Face::new(ttf_noto_sans::BOLD, 0).expect("the embedded font is sound"));

pub(super) static INSTALLED: Installed = Installed::new(Database::load_system_fonts);

pub(super) struct Face {
    font: FontRef<'static>,
    charmap: Charmap<'static>,
    pub(super) shaper: harfrust::Font,
}

impl Face {
    fn new(data: &'static [u8], index: u32) -> Option<Face> {
        let font = FontRef::from_index(data, index).ok()?;
        Some(Face {
            charmap: font.charmap(),
            shaper: harfrust::Font::new(data, index)?,
            font,
        })
    }

    pub fn has(&self, letter: char) -> bool {
        self.charmap.map(letter).is_some()
    }

    /// With the y axis pointing up from the baseline.
    pub(super) fn outline(&self, glyph: u32, size: f32) -> Option<Path> {
        let mut builder = OutlineBuilder(PathBuilder::new());
        let outline = self.font.outline_glyphs().get(GlyphId::new(glyph))?;
        let settings = (Size::new(size), LocationRef::default());
        outline.draw(settings, &mut builder).ok()?;
        builder.0.finish()
    }
}

/// Fonts on disk. They are listed when one is first wanted, and each is read when it is first used.
pub(super) struct Installed {
    find: fn(&mut Database),
    listing: OnceLock<Listing>,
    choices: Cache<BTreeSet<char>, Option<&'static Face>>,
}

struct Listing {
    database: Database,
    /// The best match for the embedded font first.
    faces: Vec<(ID, OnceLock<Option<&'static Face>>)>,
}

impl Installed {
    pub const fn new(find: fn(&mut Database)) -> Installed {
        Installed {
            find,
            listing: OnceLock::new(),
            choices: Cache::new(),
        }
    }

    /// The best font that has all of `letters`.
    pub fn covering(&self, letters: impl Iterator<Item = char>) -> Option<&'static Face> {
        let letters = letters.filter(|&letter| !is_joiner(letter)).collect();
        self.choices.get(letters, |letters| {
            let Listing { database, faces } = self.listing.get_or_init(|| Listing::new(self.find));
            faces.iter().find_map(|(id, face)| {
                let has_all = |data: &[u8], index| covers(data, index, letters);
                database.with_face_data(*id, has_all)?.then_some(())?;
                *face.get_or_init(|| database.with_face_data(*id, leak_face)?)
            })
        })
    }
}

impl Listing {
    fn new(find: fn(&mut Database)) -> Listing {
        let mut database = Database::new();
        find(&mut database);
        let mut faces = Vec::from_iter(database.faces());
        faces.sort_by_key(|&face| unlikeness(face));
        let faces = faces.iter().map(|it| (it.id, OnceLock::new())).collect();
        Listing { database, faces }
    }
}

/// How far a font is from Noto Sans Bold. Its name settles a tie, so that every run chooses alike.
fn unlikeness(face: &FaceInfo) -> (bool, bool, u16, usize, &str) {
    let name = face.post_script_name.as_str();
    (
        face.style != Style::Normal || face.monospaced,
        !name.starts_with("NotoSans"),
        face.weight.0.abs_diff(700),
        name.len(),
        name,
    )
}

/// A font of bitmaps covers nothing, since only outlines are drawn.
fn covers(data: &[u8], index: u32, letters: &BTreeSet<char>) -> bool {
    FontRef::from_index(data, index).is_ok_and(|font| {
        let charmap = font.charmap();
        letters.iter().all(|&letter| {
            (charmap.map(letter)).is_some_and(|glyph| font.outline_glyphs().get(glyph).is_some())
        })
    })
}

/// Reads a font for the life of the process, which happens at most once for each.
fn leak_face(data: &[u8], index: u32) -> Option<&'static Face> {
    let face = Face::new(data.to_vec().leak(), index)?;
    Some(Box::leak(Box::new(face)))
}

struct OutlineBuilder(PathBuilder);

impl OutlinePen for OutlineBuilder {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
