//! A finished game's review: its graph, its figures and its remarks on moves.

use askama::Template;

use super::view::GameView;
use crate::protocol::capitalised;
use crate::protocol::views::{GradedMove, ReviewState, ReviewView};
use crate::render::{Arrow, Tone};

/// In the order of a point's `mark`.
const GRADES: [&str; 3] = ["inaccuracy", "mistake", "blunder"];

#[derive(Template)]
#[template(path = "game/review_running.html")]
struct ProgressHtml {
    done: usize,
    positions: usize,
}

#[derive(Template)]
#[template(path = "game/review.html")]
struct ReviewHtml<'a> {
    review: &'a ReviewView,
    has_notes: bool,
    /// White's part of the graph, as the points of a polygon in a square of 100.
    area: String,
    /// Where each marked move is in that square, and its grade.
    dots: Vec<(String, String, &'static str)>,
}

pub fn html(view: &GameView) -> askama::Result<String> {
    match view.extras.review {
        None | Some(ReviewState::Possible) if view.notes.is_empty() => Ok(String::new()),
        None | Some(ReviewState::Possible) => {
            Ok(r#"<p id="remark" aria-live="polite"></p>"#.into())
        }
        Some(ReviewState::Running { done, positions }) => ProgressHtml { done, positions }.render(),
        Some(ReviewState::Finished(ref review)) => {
            ReviewHtml::of(review, !view.notes.is_empty()).render()
        }
    }
}

impl<'a> ReviewHtml<'a> {
    fn of(review: &'a ReviewView, has_notes: bool) -> Self {
        let (points, mut area, mut dots) = (&review.graph.points, String::new(), Vec::new());
        for (index, point) in points.iter().enumerate() {
            let x = format!(
                "{:.1}",
                100.0 * index as f32 / (points.len() - 1).max(1) as f32
            );
            let y = format!("{:.1}", 100.0 * (1.0 - point.share));
            area.push_str(&format!("{x},{y} "));
            dots.extend(point.mark.map(|mark| (x, y, GRADES[mark])));
        }
        area += "100,100 0,100";
        Self {
            review,
            has_notes,
            area,
            dots,
        }
    }
}

pub fn graded(view: &GameView) -> &[GradedMove] {
    match &view.extras.review {
        Some(ReviewState::Finished(review)) => &review.graded,
        _ => &[],
    }
}

/// "Blunder: 12. Nf3?? Better was Nc3.", and an arrow for the better move.
pub fn remark(view: &GameView, marked: &GradedMove) -> (String, Arrow) {
    let (line, prefs) = (&view.stored.game.line, &view.prefs);
    let before = line.up_to(marked.ply);
    let played = prefs.numbered(&before, line.moves()[marked.ply]);
    let (grade, better) = (
        capitalised(marked.grade),
        prefs.write(&before, marked.better),
    );
    (
        format!("{grade}: {played}{} Better was {better}.", marked.sign),
        Arrow::of(marked.better, before.position(), Tone::Good),
    )
}
