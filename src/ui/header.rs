//! The name, the scenario picker, Reset and the menu.

use super::dialog::Dialog;
use super::floating::{menu, menu_label};
use super::widgets::*;
use super::{App, host, library, storage};
use crate::data::words::clip;
use crate::formats::Format;
use crate::scenario::{DEFAULT, Decider, builtin, builtins};

pub fn header(app: App) -> View {
    apply_theme();
    let actions = vec![
        live(move || reset(app, "quiet wide-only")),
        live(move || {
            let is_presenting = app.presenting.get();
            button(
                "quiet presenter",
                if is_presenting {
                    "Stop presenting"
                } else {
                    "Present"
                },
            )
            .on(move || app.presenting.set(!is_presenting))
        }),
        opener(app, "wide-only", "Share", Dialog::Share),
        menu(
            "main-menu",
            "quiet",
            menu_label("Menu"),
            live(move || items(app)),
        ),
    ];
    let parts = vec![
        worded("h1", "", "Replan"),
        live(move || picker(app)),
        opener(app, "quiet wide-only course", "Lessons", Dialog::Lessons),
        div("top-actions", actions),
    ];
    el("header", "top", parts)
}

fn opener(app: App, class: &'static str, label: &str, dialog: Dialog) -> View {
    button(class, label).on(move || app.dialog.set(Some(dialog)))
}

fn reset(app: App, class: &'static str) -> View {
    button(class, "Reset")
        .enabled(app.bench.read().is_edited() || app.moment() > 0)
        .on(move || app.reset())
}

fn items(app: App) -> View {
    let bench = app.bench.read();
    let (other, label) = match bench.reading.format {
        Format::Lines if bench.reading.is_ours() => (Format::Json, "Rewrite the plan as JSON"),
        _ => (Format::Lines, "Rewrite the plan as lines"),
    };
    let convert = move || {
        let text = other.write(&app.bench.read().reading.plan);
        app.rewrite_plan(text);
    };
    let (as_text, is_yours) = (
        app.traces_as_text.get(),
        bench.scenario().lanes[1].decider != Decider::Rules,
    );
    div(
        "",
        vec![
            button("item", "How Replan works")
                .on(|| after_render(|| _ = find("#help").map(|help| help.show_popover()))),
            opener(app, "item phone-only course", "Lessons", Dialog::Lessons),
            live(move || reset(app, "item phone-only")),
            opener(app, "item phone-only", "Share", Dialog::Share),
            opener(
                app,
                "item phone-only sweeper",
                "Try every failure",
                Dialog::Sweep,
            ),
            button(
                "item",
                if is_yours {
                    "Hand the right lane back to the rules"
                } else {
                    "Take over the right lane"
                },
            )
            .enabled(app.shows("rules") && app.shows("decider"))
            .on(move || {
                let decider = if is_yours {
                    Decider::Rules
                } else {
                    Decider::Learner
                };
                app.edit(|scenario| scenario.lanes[1] = scenario.lanes[1].decided_by(decider));
            }),
            opener(app, "item", "Use a real model", Dialog::Model),
            button("item", label)
                .enabled(bench.error.is_none() && app.shows("plan"))
                .on(convert),
            button("item", "Open a file").on(host::choose_file),
            opener(app, "item", "Save and export", Dialog::Save),
            opener(app, "item", "Make a lesson of this", Dialog::MakeLesson),
            if library::opened()
                .iter()
                .any(|(name, _)| *name == bench.name)
            {
                button("item danger", "Delete this from the browser").on(move || forget(app))
            } else {
                nothing()
            },
            button(
                "item",
                if as_text {
                    "Show traces as rows"
                } else {
                    "Show traces in the essay's notation"
                },
            )
            .on(move || app.traces_as_text.set(!as_text)),
            button("item", "Switch between light and dark").on(switch_theme),
        ],
    )
}

fn forget(app: App) {
    if window()
        .confirm_with_message("Delete this scenario, and your edits to it, from this browser?")
        == Ok(true)
    {
        library::forget(&app.bench.read().name);
        app.open(DEFAULT);
    }
}

fn apply_theme() {
    if let Some(theme) = storage::get(storage::THEME) {
        let _ = gloo::utils::document_element().set_attribute("data-theme", &theme);
    }
}

fn switch_theme() {
    let page = gloo::utils::document_element();
    let prefers_dark = || {
        window()
            .match_media("(prefers-color-scheme: dark)")
            .ok()
            .flatten()
            .is_some_and(|query| query.matches())
    };
    let theme = if page
        .get_attribute("data-theme")
        .map_or_else(prefers_dark, |theme| theme == "dark")
    {
        "light"
    } else {
        "dark"
    };
    let _ = page.set_attribute("data-theme", theme);
    storage::set(storage::THEME, theme);
}

fn picker(app: App) -> View {
    let bench = app.bench.read();
    let entry = |name: &str, title: &str| {
        let is_open = *name == *bench.name;
        let suffix = if is_open && bench.is_scenario_edited() && bench.source.lesson.is_none() {
            " (edited)"
        } else {
            ""
        };
        let is_retitled = is_open
            && bench.scenario().title != bench.source.setup.scenario.title
            && bench.source.lesson.is_none();
        option(
            name,
            &format!(
                "{}{suffix}",
                clip(
                    if is_retitled {
                        &bench.scenario().title
                    } else {
                        title
                    },
                    60
                )
            ),
            is_open,
        )
    };
    let group = |label: &str, options: Vec<View>| tag("optgroup", options).attr("label", label);
    let mut groups: Vec<View> = (builtins()
        .chunk_by(|(_, one), (_, next)| one.group == next.group))
    .map(|members| {
        group(
            &members[0].1.group,
            members
                .iter()
                .map(|(name, scenario)| entry(name, &scenario.title))
                .collect(),
        )
    })
    .collect();
    let mut others = library::opened();
    if builtin(&bench.name).is_err() && others.iter().all(|(name, _)| *name != bench.name) {
        others.push((bench.name.clone(), bench.source.title().into()));
    }
    if !others.is_empty() {
        groups.push(group(
            "Opened here",
            others
                .iter()
                .map(|(name, title)| {
                    entry(
                        name,
                        &format!(
                            "{title}{}",
                            if name.starts_with(library::LESSON) {
                                ""
                            } else {
                                " (opened)"
                            }
                        ),
                    )
                })
                .collect(),
        ));
    }
    select("Scenario", groups, Box::new(move |name| app.open(&name)))
}
