//! `help`, and the command reference in the docs. Both are made from the declarations.

use std::collections::BTreeMap;

use crate::protocol::{Code, Opt, Outcome, Platform, Result, Text, misspelt, paging, text};
use crate::runtime::{Call, Command, Context, Feature, Intent, Registry, Section, Suggestion};

pub const FEATURE: Feature = Feature {
    section: Section::Learning,
    commands: &[
        Command::new("help", "List the commands, or explain one", run)
            .main(TOPIC.spec)
            .options(&[PAGE.spec]),
    ],
    suggesters: &[("command", suggest)],
    ..Feature::NONE
};

const TOPIC: Opt<String> = Opt::text("command", "The command to explain").suggested();
const PAGE: Opt<i64> = Opt::number("page", "Which page of a long explanation").cued_by(&["page"]);

fn run(cx: &Context, call: &Call) -> Result<Outcome> {
    let Some(typed) = call.args.text(TOPIC) else {
        let describe = (!call.place.platform.has_alt_text())
            .then(|| text!("\nFor a screen reader: `/settings describe:yes`"));
        return Ok(Outcome::answer(text!(
            "{}{}",
            overview(cx.registry, call.place.platform),
            describe
        )));
    };
    let words = typed.split(|c: char| !c.is_alphanumeric());
    let mut words = words.filter(|word| !word.is_empty());
    let name = words.next().unwrap_or_default();
    let verb = words.next().unwrap_or_default();
    let specs = || cx.registry.public_commands();
    if let Some(spec) =
        specs().find(|spec| spec.name.eq_ignore_ascii_case(name) || spec.has_alias(typed))
    {
        let subcommand = (spec.listed()).find(|it| it.verb().eq_ignore_ascii_case(verb));
        return (subcommand.unwrap_or(spec)).help(paging::asked(&call.args), call.pressed);
    }
    let near = misspelt(name, specs().map(|spec| spec.name));
    if near.is_none()
        && let Some(explained) = cx.intercept(call, Intent::Explain(typed))?
    {
        return Ok(explained);
    }
    if let Some(spec) = specs().find(|spec| (spec.is_implied_by)(typed)) {
        return spec.help(paging::asked(&call.args), call.pressed);
    }
    let advice = match near {
        Some(near) => text!("Try `/help {}`.", near),
        None => text!("`/help` lists them all, and `/rules` explains the game."),
    };
    let cause = text!("I have no command `{}`. {}", Text::quoted(typed), advice);
    Err(Code::BadArgument.because(cause))
}

/// The commands under each heading.
fn sections(registry: &Registry) -> BTreeMap<Section, Vec<&'static Command>> {
    let mut sections = BTreeMap::<_, Vec<_>>::new();
    for feature in registry.features() {
        let specs = feature.commands.iter();
        (sections.entry(feature.section).or_default())
            .extend(specs.filter(|spec| spec.is_public()));
    }
    sections
}

fn overview(registry: &Registry, platform: Platform) -> Text {
    let section = |(section, specs): (Section, Vec<&Command>)| {
        let names = specs.iter().map(|spec| match platform {
            // The prefix before each would double the length of the list.
            Platform::Matrix => text!("`{}`", spec.name),
            Platform::Discord | Platform::Console => text!("`/{}`", spec.name),
        });
        text!("*{}*: {}", section.title(), Text::join(names, " "))
    };
    text!(
        "Start with `/challenge` and a name, then take turns with `/move e4`.\n{}\n\
         More on one: `/help challenge`",
        Text::join(sections(registry).into_iter().map(section), "\n"),
    )
}

fn suggest(cx: &Context, _: &Call, typed: &str) -> Result<Vec<Suggestion>> {
    let typed = typed.trim().to_lowercase();
    let fitting = (cx.registry.public_commands()).filter(|spec| spec.name.contains(&typed));
    let suggestions = fitting.map(|spec| Suggestion {
        label: format!("{}: {}", spec.name, spec.summary),
        value: spec.name.into(),
    });
    Ok(suggestions.collect())
}

#[cfg(test)]
mod tests {
    use std::fmt::Write;

    use super::*;
    use crate::features::REGISTRY;
    use crate::protocol::screen;
    use crate::testing::Room;

    const HEAD: &str = "# Commands

Type `/name` on Discord, `!chess name` on Matrix, and the name alone in the console. A typed command
is its name, any subcommand, its main argument, then `key:value` options.

This page is made from the declarations in the code. After changing one, run
`ROOKERY_BLESS=1 cargo test --lib help`.
";

    fn reference() -> Result<String, std::fmt::Error> {
        let mut page = HEAD.to_owned();
        for (section, specs) in sections(&REGISTRY) {
            writeln!(page, "\n## {}", section.title())?;
            let with_subcommands = |it: &'static Command| [it].into_iter().chain(it.listed());
            for spec in specs.into_iter().flat_map(with_subcommands) {
                let explained = Text::join(spec.explain(), "\n").plain();
                let is_command = spec.name == spec.verb();
                let level = if is_command { "###" } else { "####" };
                let about = Vec::from_iter(explained.lines().take(2)).join("\n\n");
                writeln!(page, "\n{level} {}\n\n{about}", spec.name)?;
                for (index, option) in explained.lines().skip(2).enumerate() {
                    writeln!(page, "{}- {option}", if index == 0 { "\n" } else { "" })?;
                }
            }
        }
        Ok(page)
    }

    #[test]
    fn the_reference_in_the_docs_is_up_to_date() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/commands.md");
        if std::env::var_os("ROOKERY_BLESS").is_some() {
            std::fs::write(path, reference().unwrap()).unwrap();
        }
        assert_eq!(std::fs::read_to_string(path).unwrap(), reference().unwrap());
    }

    #[test]
    fn a_command_is_found_by_its_first_word_and_a_miss_says_what_to_try() {
        let room = Room::new();
        for (line, start) in [
            ("help /Vote start", "`vote [choice]"),
            ("help `move`?", "`move "),
            ("help tournament Extend", "`tournament extend [name] ends:"),
            (
                "help chalenge",
                "I have no command `chalenge`. Try `help challenge`.",
            ),
            ("help en passant", "En passant"),
            ("help undo", "`takeback"),
            (
                "help weather",
                "I have no command `weather`. `help` lists them all",
            ),
        ] {
            let answer = room.text("cy", line);
            assert!(answer.starts_with(start), "{line}: {answer}");
        }
    }

    #[test]
    fn the_overview_fits_a_phone() {
        let rows = screen::rows(&Room::new().say("cy", "help").unwrap().text);
        assert!((10..=20).contains(&rows), "{rows}");
    }

    #[test]
    fn each_page_fits_a_phone_and_together_they_leave_nothing_out() {
        let room = Room::new();
        let with_subcommands = |it: &'static Command| [it].into_iter().chain(it.listed());
        for spec in REGISTRY.public_commands().flat_map(with_subcommands) {
            let (mut read, mut next) = (Vec::new(), Some(format!("help {}", spec.name)));
            while let Some(line) = next {
                let page = room.say("cy", &line).unwrap();
                // Matrix writes each button out on about one more row.
                let rows = screen::rows(&page.text) + page.buttons.len();
                assert!(rows <= 20, "{line}: {rows}");
                read.extend(page.text.plain().lines().map(String::from));
                let more = page.buttons.into_iter().find(|it| it.label == "More");
                next = more.and_then(|button| button.typed);
            }
            read.retain(|line| !line.starts_with("Page "));
            assert_eq!(read, Vec::from_iter(spec.explain().iter().map(Text::plain)));
        }
    }

    #[test]
    fn a_typo_leads_to_its_command_and_an_ordinary_word_to_none() {
        let room = Room::new();
        let advice = |word| {
            let answer = room.text("cy", word);
            let advice = answer.strip_prefix(&format!("I have no command `{word}`. "));
            advice.unwrap_or(&answer).to_owned()
        };
        for (command, typos) in [
            ("challenge", "chalenge challange chalange chall cahllenge"),
            ("accept", "acept accpet accepts"),
            ("move", "mvoe mov moove moves omve"),
            ("board", "bord baord boardd boards"),
            ("games", "game gmaes"),
            ("help", "hepl hlep helpp"),
            ("leaderboard", "leaderbord leader leaderboards"),
            ("tournament", "turnament tornament tournment tourn"),
            ("puzzle", "puzle puzzel puzzles"),
            ("settings", "setings setting"),
            ("takeback", "takebak take-back"),
            ("rules", "rule ruels"),
        ] {
            for typo in typos.split(' ') {
                assert_eq!(advice(typo), format!("Did you mean `{command}`?"), "{typo}");
            }
        }
        for (command, typo) in [("resign", "resgin"), ("abort", "abrot"), ("draw", "darw")] {
            let expected = format!("Check the spelling, or see `help {command}`.");
            assert_eq!(advice(typo), expected);
        }
        let ordinary = "about short sport design sign plain plant clock black lock hello \
                        held love movie more mode nope none text line like drew drawn beard \
                        reason except preview presume remove stats status start stop quit \
                        results rank time names location explain unlike thanks";
        for word in ordinary.split(' ') {
            assert_eq!(advice(word), "`help` lists them all.", "{word}");
        }
    }

    #[test]
    fn names_are_unique_and_every_suggested_option_has_a_suggester() {
        let mut names = std::collections::HashSet::new();
        for spec in REGISTRY.public_commands() {
            assert!(names.insert(spec.name), "{} is declared twice", spec.name);
            for option in spec.line_options().filter(|option| option.suggested) {
                let mut suggesters = REGISTRY.features().flat_map(|feature| feature.suggesters);
                let has_suggester = suggesters.any(|(key, _)| *key == option.key);
                assert!(has_suggester, "{} {}", spec.name, option.key);
            }
        }
    }
}
