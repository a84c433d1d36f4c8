//! What a console message's picture shows, in one line for a transcript.

use rookery::chess::{Bitboard, Color, Piece};
use rookery::render::{Arrow, Coordinates, Replay, Scene, Theme};
use serde::Deserialize;
use serde_json::Value;

use super::console::{list, strings};

/// A board or a card.
pub fn still(message: &Value) -> String {
    let picture = &message["picture"];
    if let Some(card) = picture.get("card") {
        let rows = card["table"].get("rows").into_iter().flat_map(list);
        let highlights: String = (rows.filter(|row| row["highlight"] == true))
            .map(|row| format!(" Highlighted: {}.", strings(&row["cells"])[..2].join(", ")))
            .collect();
        let signs = card["table"].get("legend").into_iter().flat_map(list);
        let signs: String =
            (signs.map(|key| format!(" {}", key["sign"].as_str().unwrap()))).collect();
        let legend = if signs.is_empty() { "" } else { " Legend:" };
        let alt = message["alt"].as_str().unwrap();
        return format!("card ({alt}{highlights}{legend}{signs})");
    }
    let scene = Scene::deserialize(&picture["board"]).unwrap();
    let state = match (scene.diagram, scene.over) {
        (true, _) => "diagram".into(),
        (_, true) => "over".into(),
        _ => format!("{} to move", scene.turn),
    };
    let mut details = view(scene.orientation, scene.theme, scene.coordinates);
    details.push(state);
    details.extend(scene.last_move.map(|(from, to)| format!("last {from}{to}")));
    details.extend(scene.check.map(|king| format!("check {king}")));
    details.extend(
        scene
            .arrows
            .iter()
            .map(|Arrow { from, to, tone }| format!("{tone:?} arrow {from}{to}").to_lowercase()),
    );
    details.extend(squares("dots", scene.dots));
    details.extend(squares("marks", scene.marks));
    let taken = Color::ALL.map(|by| scene.captured[by].iter().map(move |role| role.of(!by)));
    let taken: String = taken.into_iter().flatten().map(Piece::char).collect();
    details.extend((!taken.is_empty()).then(|| format!("taken {taken}")));
    details.extend((scene.clocks).map(|it| format!("clocks {} / {}", it.white, it.black)));
    let placement = String::from(scene.board);
    let words = words(&picture["board"], "banner");
    format!("board {placement} ({}) {words}", details.join(", "))
}

pub fn animation(message: &Value) -> String {
    let replay = Replay::deserialize(&message["picture"]["replay"]).unwrap();
    format!(
        "animation of {} plies to {} ({}) {}",
        replay.line.moves().len(),
        String::from(*replay.line.position().board()),
        view(replay.orientation, replay.theme, replay.coordinates).join(", "),
        words(&message["picture"]["replay"], "result")
    )
}

/// The words on a board: "<game: Game 1 | 1. e4 | alice 1500? vs bob 1500?>".
fn words(picture: &Value, banner: &str) -> String {
    let joined = |value: &Value, keys: &[&str], between| {
        Vec::from_iter(
            keys.iter()
                .filter_map(|key| value[key].as_str())
                .filter(|it| !it.is_empty()),
        )
        .join(between)
    };
    let player = |side| {
        joined(
            &picture["players"][side],
            &["name", "strength", "change"],
            " ",
        )
    };
    let players = (picture["players"].is_object())
        .then(|| format!("{} vs {}", player("white"), player("black")));
    let mut parts = vec![
        joined(&picture[banner], &["label", "text"], ", "),
        joined(picture, &["written_move"], ""),
        players.unwrap_or_default(),
    ];
    parts.retain(|part| !part.is_empty());
    let kind = picture[banner]["kind"].as_str().unwrap_or("game");
    format!("<{kind}: {}>", parts.join(" | "))
}

/// The side at the bottom, then the theme and the coordinates unless they are the defaults.
fn view(bottom: Color, theme: Theme, coordinates: Coordinates) -> Vec<String> {
    let mut details = vec![format!("{bottom} below")];
    if theme != Theme::default() {
        details.push(format!("{} theme", theme.name()));
    }
    if coordinates != Coordinates::default() {
        details.push(format!("{coordinates:?} coordinates").to_lowercase());
    }
    details
}

fn squares(label: &str, set: Bitboard) -> Option<String> {
    let names: String = set.into_iter().map(|it| format!(" {it}")).collect();
    (!names.is_empty()).then(|| format!("{label}{names}"))
}
