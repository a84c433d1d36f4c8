//! A review as people and programs read it.

use serde_json::{Value, json};

use super::annotate;
use super::judgement::{Judgement, MarkedMove, PositionScore};
use super::measures::Grade;
use super::store::{self, Review};
use crate::chess::{ByColor, Color};
use crate::club::preferences::Preferences;
use crate::engine::Score;
use crate::games::pgn::PGN_TYPE;
use crate::games::{StoredGame, fair_play, wording};
use crate::identity::Place;
use crate::protocol::views::{GradedMove, ReviewView};
use crate::protocol::{Document, Message, Outcome, PlaceId, PlayerId, Result, Text, text};
use crate::render::{Arrow, Card, Contender, Graph, Kind, Point, Scene, Tone};
use crate::runtime::Context;

/// As many as fit in one Discord message beside the summary, in the longest notation.
const BLUNDERS_IN_A_POST: usize = 20;

/// The post that is updated as the work goes on.
pub fn progress(stored: &StoredGame, review: &Review) -> Message {
    const CELLS: usize = 10;
    let positions = store::positions(stored);
    let full = CELLS * review.done / positions;
    let bar = ["▰".repeat(full), "▱".repeat(CELLS - full)].concat();
    let text = match review.finished {
        true => text!("Reviewed game {}: {} done", stored.id, bar),
        false => text!(
            "Reviewing game {}: {} {} of {} positions",
            stored.id,
            bar,
            review.done,
            positions
        ),
    };
    (Message::from(text).about(stored.id)).in_slot(format!("review:{}", stored.id))
}

pub struct ReviewReport<'a> {
    stored: &'a StoredGame,
    judgement: Judgement<'a>,
    engine: String,
    fell_back: bool,
}

impl<'a> ReviewReport<'a> {
    /// It leaves out the present position of each running game that its reader `can_see`.
    pub fn new(
        cx: &Context,
        stored: &'a StoredGame,
        review: &Review,
        can_see: impl Fn(&StoredGame) -> Result<bool>,
    ) -> Result<Self> {
        let (line, first) = (&stored.game.line, store::plies(stored).start);
        let mut judgement = Judgement::new(line, first, review.evaluations(cx, line)?);
        judgement.leave_out(|position| fair_play::is_present(cx, position, &can_see))?;
        Ok(Self {
            stored,
            judgement,
            // With none, as when only two kings are shuffled, the rules decided every position.
            engine: review
                .engine
                .clone()
                .unwrap_or_else(|| "the rules alone".into()),
            fell_back: review.fell_back,
        })
    }

    /// For `reader`, who asked in `place`.
    pub fn for_chat(
        cx: &Context,
        stored: &'a StoredGame,
        review: &Review,
        place: PlaceId,
        reader: PlayerId,
    ) -> Result<Self> {
        let place = Place::load(cx.db, place)?;
        Self::new(cx, stored, review, |running| {
            Ok(running.side_of(reader).is_some() || running.is_visible_from(&place))
        })
    }

    /// All of it, as `reader` likes moves and boards to be shown.
    pub fn post(&self, cx: &Context, place: PlaceId, reader: PlayerId) -> Result<Outcome> {
        let prefs = Preferences::load(cx, reader)?;
        let blunders: Vec<_> = (self.judgement.marked_moves())
            .filter(|marked| marked.grade == Grade::Blunder)
            .map(|marked| self.blunder(marked, &prefs))
            .collect();
        let mut lists = (blunders.chunks(BLUNDERS_IN_A_POST))
            .map(|some| Text::join(some.iter().cloned(), ", "));

        let mut messages = vec![self.summary(cx, lists.next())?];
        messages.extend(lists.map(|list| Message::from(text!("*More blunders:* {}.", list))));
        let (points, own) = (self.judgement.turning_points(), self.stored.side_of(reader));
        for (number, &marked) in (1usize..).zip(&points) {
            let count = (points.len() > 1).then(|| text!(" {} of {}", number, points.len()));
            let why = self.explain(marked, &prefs);
            let board = self.board(cx, marked, &prefs, own.unwrap_or(marked.judged.side()))?;
            messages.push(Message::from(text!("*Turning point{}.* {}", count, why)).scene(board));
        }
        let post = |all: Outcome, message: Message| all.post(place, message.about(self.stored.id));
        Ok(messages.into_iter().fold(Outcome::default(), post))
    }

    /// Each side's figures.
    pub fn rows(&self) -> Vec<Value> {
        let row = |side: Color| {
            let accuracy = self.judgement.accuracy(side);
            let [inaccuracies, mistakes, blunders] = self.counts(side);
            json!({
                "color": side.name(),
                "name": self.stored.player(side).name,
                "accuracy": accuracy.map(|accuracy| (accuracy * 10.0).round() / 10.0),
                "inaccuracies": inaccuracies,
                "mistakes": mistakes,
                "blunders": blunders,
                "engine": self.engine,
            })
        };
        Color::ALL.map(row).into()
    }

    /// For the game's web page.
    pub fn view(&self) -> ReviewView {
        let graded = |marked: MarkedMove| GradedMove {
            ply: marked.judged.before.ply,
            grade: marked.grade.noun(1),
            sign: marked.grade.sign(),
            better: marked.better,
        };
        ReviewView {
            graph: self.graph(),
            first_ply: store::plies(self.stored).start,
            graded: self.judgement.marked_moves().map(graded).collect(),
        }
    }

    fn summary(&self, cx: &Context, blunders: Option<Text>) -> Result<Message> {
        let stored = self.stored;
        let outcome = wording::outcome_in_words(stored, |side| stored.player(side).into());
        let why = (self.fell_back).then_some(", since the UCI engine could not finish it");
        let lines = [
            text!("*Review of game {}.* {}", stored.id, outcome),
            self.figures(Color::White),
            self.figures(Color::Black),
            blunders.map(|list| text!("*Blunders:* {}.", list)).into(),
            self.left_out(),
            text!(
                "Analysed by {}{}. The PGN has the evaluations and the better lines.",
                &self.engine,
                why
            ),
        ];
        let record = stored.pgn_record(cx)?;
        let document = Document {
            name: format!("game-{}-review.pgn", stored.id),
            media_type: PGN_TYPE.into(),
            content: annotate::pgn(record, &self.judgement, &self.engine),
        };
        Ok(Message::from(Text::join(lines, "\n"))
            .card(Card::Graph(self.graph()))
            .document(document))
    }

    fn counts(&self, side: Color) -> [usize; 3] {
        Grade::ALL.map(|grade| self.judgement.count(side, grade))
    }

    fn accuracy(&self, side: Color) -> Option<String> {
        (self.judgement.accuracy(side)).map(|accuracy| format!("{accuracy:.0}%"))
    }

    fn figures(&self, side: Color) -> Text {
        let player = self.stored.player(side);
        // An imported game that names nobody has players called White and Black.
        let color = (player.name != side.to_string()).then(|| text!(" ({})", side));
        let Some(accuracy) = self.accuracy(side) else {
            let has_moved = self.judgement.moves.iter().any(|it| it.side() == side);
            let why = if has_moved {
                "has no move that I may judge"
            } else {
                "made no move"
            };
            return text!("{}{} {}.", player, color, why);
        };
        let counts = (Grade::ALL.into_iter().zip(self.counts(side)))
            .map(|(grade, count)| text!("{} {}", count, grade.noun(count)));
        let counts = Text::join(counts, ", ");
        text!("{}{}: *{}* accuracy, {}.", player, color, accuracy, counts)
    }

    /// Says which moves were not reviewed, if any.
    fn left_out(&self) -> Text {
        let (line, plies) = (self.judgement.line, store::plies(self.stored));
        let inherited = (plies.start > 0)
            .then(|| text!("The moves that it took over from an earlier game are not judged."));
        let beyond = line.steps().nth(plies.end).map(|(position, _)| {
            text!(
                "A review has room for {} moves by each side, so it stops before move {}.",
                plies.len() / 2,
                position.move_number()
            )
        });
        let guarded = (self.judgement.moves.iter().any(|it| it.is_left_out)).then(|| {
            text!("The moves to and from a position in which a running game stands are left out.")
        });
        Text::join([inherited.into(), beyond.into(), guarded.into()], " ")
    }

    /// "3... Nf6?? (better: g6)".
    fn blunder(&self, marked: MarkedMove, prefs: &Preferences) -> Text {
        let line = self.judgement.line_before(marked.judged);
        let played = prefs.numbered(&line, marked.judged.played);
        let better = prefs.write(&line, marked.better);
        text!("{}{} (better: {})", played, marked.grade.sign(), better)
    }

    fn explain(&self, marked: MarkedMove, prefs: &Preferences) -> Text {
        let (judged, grade) = (marked.judged, marked.grade);
        let (mut line, side) = (self.judgement.line_before(judged), judged.side());
        let played = prefs.numbered(&line, judged.played);
        let better = prefs.write(&line, marked.better);
        judged.best.iter().for_each(|&next| line.push(next));
        let continuation = (judged.best.len() > 1)
            .then(|| text!(", as in {}", prefs.moves(&line, judged.before.ply)));
        let [before, after] =
            [judged.before, judged.after].map(|score| format!("{:.0}%", score.chances(side)));
        text!(
            "{} played *{}{}* (red), a {} that took {}'s winning chances from {} to {}. Better \
             was *{}* (green){}.",
            self.stored.player(side),
            played,
            grade.sign(),
            grade.noun(1),
            side,
            before,
            after,
            better,
            continuation
        )
    }

    fn board(
        &self,
        cx: &Context,
        marked: MarkedMove,
        prefs: &Preferences,
        viewer: Color,
    ) -> Result<Scene> {
        let judged = marked.judged;
        let played = Arrow::of(judged.played, &judged.position, Tone::Bad);
        let better = Arrow::of(marked.better, &judged.position, Tone::Good);
        let line = self.judgement.line_before(judged);
        let mut scene = self.stored.scene(cx, prefs, &line, viewer)?;
        // The band names the two arrows, and a third move there would confuse them.
        (scene.arrows, scene.written_move) = (vec![played, better], None);
        let prefs = prefs.in_letters();
        let text = format!(
            "{}{} Better was {}",
            prefs.numbered(&line, judged.played),
            marked.grade.sign(),
            prefs.write(&line, marked.better)
        );
        Ok(scene.labelled(Kind::Past, "Review").with_headline(text))
    }

    fn graph(&self) -> Graph {
        let point = |score: PositionScore, number, mark| Point {
            share: (score.chances(Color::White) / 100.0) as f32,
            number,
            mark,
        };
        let moves = &self.judgement.moves;
        // The graph stays level across the moves that are left out.
        let even = PositionScore {
            ply: 0,
            turn: Color::White,
            score: Score::Centipawns(0),
        };
        let mut score = self
            .judgement
            .shown_moves()
            .next()
            .map_or(even, |first| first.before);
        let start = point(score, None, None);
        let rest = moves.iter().map(|judged| {
            let number = (judged.side() == Color::White).then(|| judged.position.move_number());
            let mark = judged.as_marked().map(|it| it.grade as usize);
            score = if judged.is_left_out {
                score
            } else {
                judged.after
            };
            point(score, number, mark)
        });
        let points = [start].into_iter().chain(rest).collect();
        Graph {
            title: format!("Review of game {}", self.stored.id),
            subtitle: format!("Winning chances by move, from {}", self.engine),
            sides: ByColor::from_fn(|side| Contender {
                name: self.stored.player(side).name.clone(),
                handle: self.stored.player(side).handle(),
                accuracy: self.accuracy(side).unwrap_or_else(|| "–".into()),
                slips: self.counts(side),
            }),
            points,
        }
    }
}
