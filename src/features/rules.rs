//! `rules`: a course for someone who has never played, in which each lesson can be read alone.

mod basics;
mod diagram;
mod endings;
mod notations;
mod special;
#[cfg(test)]
mod tests;
mod topic;

use self::diagram::Diagram;
use crate::club::preferences::Preferences;
use crate::protocol::{
    Button, Code, Error, Menu, Message, Opt, Outcome, Result, Style, Text, text,
};
use crate::runtime::{Call, Command, Context, Feature, Intent, Section, Suggestion};

pub const FEATURE: Feature = Feature {
    section: Section::Learning,
    commands: &[
        Command::new("rules", "Learn how to play chess, or look up one rule", run)
            .details("Each lesson has a diagram. Alone, it starts at the beginning.")
            .main(TOPIC.spec),
    ],
    suggesters: &[("topic", suggest)],
    intercept: Some(|cx, call, intent| match intent {
        Intent::Explain(typed) => topic::find(typed).map(|at| teach(cx, call, at)).transpose(),
        _ => Ok(None),
    }),
    ..Feature::NONE
};

const TOPIC: Opt<String> = Opt::text("topic", "Such as knight, castling or draws").suggested();

struct Lesson {
    /// What follows `rules` to ask for it.
    name: &'static str,
    title: &'static str,
    /// What else people call it: in lower case, in the singular, with commas between.
    aliases: &'static str,
    /// In the markup of [`Text::markup`].
    text: &'static str,
    diagram: Diagram,
}

/// In an order in which no lesson needs a later one.
static COURSE: [Lesson; 19] = [
    basics::GOAL,
    basics::SETUP,
    basics::ROOK,
    basics::BISHOP,
    basics::QUEEN,
    basics::KING,
    basics::KNIGHT,
    basics::PAWN,
    basics::CAPTURING,
    endings::CHECK,
    endings::CHECKMATE,
    special::CASTLING,
    special::CASTLING_LIMITS,
    special::EN_PASSANT,
    special::PROMOTION,
    endings::STALEMATE,
    endings::DRAWS,
    notations::ALGEBRAIC,
    notations::DESCRIPTIVE,
];

fn run(cx: &Context, call: &Call) -> Result<Outcome> {
    let at = match call.args.text(TOPIC) {
        None => 0,
        Some(typed) => topic::find(typed).ok_or_else(|| no_such_lesson(typed))?,
    };
    teach(cx, call, at)
}

/// The lesson with this place in the course.
fn teach(cx: &Context, call: &Call, at: usize) -> Result<Outcome> {
    let (previous, lesson, next) = (COURSE[..at].last(), &COURSE[at], COURSE.get(at + 1));
    let closing = match (previous, next) {
        (None, _) => topics(),
        (_, None) => text!("That is the last lesson, and you are ready to `/challenge` someone."),
        _ => Text::default(),
    };
    let heading = text!("*{}* · {} of {}", lesson.title, at + 1, COURSE.len());
    let message = Message {
        menu: previous.is_none().then(menu),
        ..Text::join([heading, Text::markup(lesson.text), closing], "\n").into()
    };
    let prefs = Preferences::load(cx, call.player.id)?;
    let message = message
        .scene(lesson.diagram.scene(&prefs)?.with_headline(lesson.title))
        .buttons(previous.map(|lesson| Button::shortcut("Back", lesson.command())))
        .buttons(next.map(|lesson| Button::new("Next", lesson.command()).style(Style::Primary)))
        .buttons(previous.map(|_| Button::shortcut("All lessons", "rules")));
    Ok(Outcome::answer(message))
}

fn no_such_lesson(typed: &str) -> Error {
    let typed = Text::quoted(typed);
    Code::BadArgument
        .because(Message::from(text!("I have no lesson on `{}`. {}", typed, topics())).menu(menu()))
}

impl Lesson {
    fn command(&self) -> String {
        format!("rules {}", self.name)
    }
}

fn topics() -> Text {
    let names = COURSE[1..].iter().map(|lesson| lesson.name.into());
    text!(
        "Name a topic to go straight to it, as in `/rules knight`: {}.",
        Text::join(names, ", ")
    )
}

fn menu() -> Menu {
    let choice = |lesson: &Lesson| Button::shortcut(lesson.title, lesson.command());
    Menu {
        prompt: "Go to a lesson".into(),
        choices: COURSE[1..].iter().map(choice).collect(),
    }
}

fn suggest(_: &Context, _: &Call, typed: &str) -> Result<Vec<Suggestion>> {
    let suggestion = |lesson: &Lesson| Suggestion {
        label: lesson.title.into(),
        value: lesson.name.into(),
    };
    Ok(topic::complete(typed).into_iter().map(suggestion).collect())
}
