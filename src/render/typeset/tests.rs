//! Cleaning, choosing fonts, ordering and shaping.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

static NO_FONTS: Installed = Installed::new(|_| {});

fn glyphs(text: &str) -> Vec<u32> {
    let phrase = Phrase::new(text);
    assert!(phrase.is_legible, "install a font for {text}");
    phrase.shape().glyphs.iter().map(|it| it.id).collect()
}

#[test]
fn ornaments_and_controls_are_left_out() {
    for (name, shown) in [
        ("Nguye\u{302}\u{303}n", "Nguyễn"),
        ("Дмитрий 1½", "Дмитрий 1½"),
        ("<b>&amp;</b>", "<b>&amp;</b>"),
        ("𝓐𝓵𝓲𝓬𝓮", "Alice"),
        ("👑 bob\u{202e}\n❤\u{fe0f}", "bob"),
        ("x\u{35c}\u{336}\u{35b}\u{35d}y", "x\u{336}y"),
        ("Ann 王", "Ann □"),
        ("\u{200b}\u{e000}", "□"),
        ("", ""),
    ] {
        assert_eq!(Phrase::with(&NO_FONTS, name).text, shown);
    }
}

#[test]
fn a_name_that_no_font_can_draw_gives_way_to_the_handle() {
    for name in ["محمد", "王小明", "Ann 王", "👑", "\u{3164}", ""] {
        let shown = |handle| legible_name_in(&NO_FONTS, name, handle);
        assert_eq!(shown(Some("mo")).as_deref(), Some("@mo"), "{name}");
        assert_eq!(shown(None), None, "{name}");
    }
}

#[test]
fn installed_fonts_are_not_looked_at_for_what_the_embedded_one_has() {
    static UNTOUCHED: Installed = Installed::new(|_| panic!("the fonts were listed"));
    for name in ["Zoë", "Ελένη 👑", "Дмитрий"] {
        let shown = legible_name_in(&UNTOUCHED, name, Some("x"));
        assert_eq!(shown.as_deref(), Some(name));
    }
}

#[test]
#[ignore = "needs fonts"]
fn arabic_letters_join() {
    let (joined, apart) = (glyphs("محمد"), ["م", "ح", "د"].map(glyphs).concat());
    assert!(joined.iter().all(|glyph| !apart.contains(glyph)));
}

#[test]
#[ignore = "needs fonts"]
fn hebrew_runs_from_right_to_left_and_other_words_within_it_do_not() {
    let expected = ["a", "b", "ן", "ד"].map(glyphs).concat();
    let mut found = glyphs("דן ab");
    found.remove(2);
    assert_eq!(found, expected);

    let cut = Phrase::new(&"דן".repeat(30)).fit(5.0);
    assert_eq!(cut.glyphs[0].id, glyphs("…")[0], "it ends on the left");
}

#[test]
#[ignore = "needs fonts"]
fn a_devanagari_vowel_goes_before_its_consonant() {
    assert_eq!(glyphs("कि")[1..], glyphs("क"));
}

#[test]
#[ignore = "needs fonts"]
fn names_in_many_scripts_are_drawn_whole() {
    for name in [
        "王小明",
        "김민준",
        "ルーク",
        "สมชาย",
        "அருண்",
        "علی\u{200c}رضا",
    ] {
        assert_eq!(Phrase::new(name).text, name);
        assert!(!glyphs(name).contains(&0), "{name}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_is_drawn_in_real_glyphs_and_within_its_room(
        text in prop_oneof![any::<String>(), "[a (1\u{5d0}\u{645}\u{915}\u{94d}\u{301}\u{200d}\u{202e}]{0,40}"],
        room in 1.5f32..20.0,
    ) {
        let shaped = Phrase::new(&text).fit(room);
        prop_assert!(shaped.width <= room);
        prop_assert!(shaped.glyphs.iter().all(|glyph| glyph.id != 0));
        prop_assert_eq!(shaped.glyphs.is_empty(), text.trim().is_empty());
    }
}
