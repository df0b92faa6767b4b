//! The name, the scenario picker, Reset and the menu.

use super::floating::{menu, menu_label};
use super::widgets::{button, div, find, live, option, select};
use super::{App, storage};
use crate::formats::Format;
use crate::scenario::{Decider, builtins};
use leptos::prelude::*;

pub fn header(app: App) -> AnyView {
    apply_theme();
    let actions = vec![
        live(move || reset(app, "quiet wide-only")),
        menu("main-menu", "quiet", menu_label("Menu"), live(move || items(app))),
    ];
    view! { <header class="top"><h1>"Replan"</h1> {vec![live(move || picker(app)), div("top-actions", actions)]}</header> }.into_any()
}

fn reset(app: App, class: &'static str) -> AnyView {
    button(class, "Reset").enabled(app.bench.read().is_edited() || app.moment() > 0).on(move || app.reset())
}

fn items(app: App) -> AnyView {
    let bench = app.bench.read();
    let (other, label) = match bench.reading.format {
        Format::Lines => (Format::Json, "Rewrite the plan as JSON"),
        _ => (Format::Lines, "Rewrite the plan as lines"),
    };
    let convert = move || {
        let text = other.write(&app.bench.read().reading.plan);
        app.edit(|scenario| scenario.plan = text.into());
    };
    let (as_text, is_yours) = (app.traces_as_text.get(), bench.scenario().lanes[1].decider == Decider::Learner);
    div(
        "",
        vec![
            button("item", "How Replan works")
                .on(|| super::widgets::after_render(|| _ = find("#help").map(|help| help.show_popover()))),
            reset(app, "item phone-only"),
            button("item phone-only", "Try every failure")
                .on(move || app.dialog.set(Some(super::dialog::Dialog::Sweep))),
            button("item", if is_yours { "Hand the right lane back to the rules" } else { "Take over the right lane" })
                .on(move || {
                    let decider = if is_yours { Decider::Rules } else { Decider::Learner };
                    app.edit(|scenario| scenario.lanes[1] = scenario.lanes[1].decided_by(decider));
                }),
            button("item", label).enabled(bench.problem.is_none()).on(convert),
            button("item", if as_text { "Show traces as rows" } else { "Show traces in the essay's notation" })
                .on(move || app.traces_as_text.set(!as_text)),
            button("item", "Switch between light and dark").on(switch_theme),
        ],
    )
}

fn apply_theme() {
    if let Some(theme) = storage::get(storage::THEME) {
        let _ = gloo::utils::document_element().set_attribute("data-theme", &theme);
    }
}

fn switch_theme() {
    let page = gloo::utils::document_element();
    let prefers_dark =
        || window().match_media("(prefers-color-scheme: dark)").ok().flatten().is_some_and(|query| query.matches());
    let theme = if page.get_attribute("data-theme").map_or_else(prefers_dark, |theme| theme == "dark") {
        "light"
    } else {
        "dark"
    };
    let _ = page.set_attribute("data-theme", theme);
    storage::set(storage::THEME, theme);
}

fn picker(app: App) -> AnyView {
    let bench = app.bench.read();
    let groups = builtins().chunk_by(|(_, one), (_, next)| one.group == next.group).map(|members| {
        let options = members.iter().map(|(name, scenario)| {
            let is_open = **name == *bench.name;
            let suffix = if is_open && *bench.scenario() != **scenario { " (edited)" } else { "" };
            option(name, &format!("{}{suffix}", scenario.title), is_open)
        });
        view! { <optgroup label=members[0].1.group.to_string()>{options.collect::<Vec<_>>()}</optgroup> }.into_any()
    });
    select("Scenario", groups.collect(), Box::new(move |name| app.open(&name)))
}
