//! The name, the scenario picker, Reset and Help.

use super::App;
use super::widgets::{button, live, option, select};
use crate::scenario::builtins;
use leptos::prelude::*;

pub fn header(app: App) -> AnyView {
    let reset = live(move || {
        let has_effect = app.bench.read().is_edited() || app.moment() > 0;
        button("quiet", "Reset").enabled(has_effect).on(move || app.reset())
    });
    view! {
        <header class="top">
            <h1>"Replan"</h1>
            {live(move || picker(app))}
            <div class="top-actions">
                {reset}
                <button type="button" class="quiet" popovertarget="help">"Help"</button>
            </div>
        </header>
    }
    .into_any()
}

fn picker(app: App) -> AnyView {
    let bench = app.bench.read();
    let groups = builtins().chunk_by(|(_, one), (_, next)| one.group == next.group).map(|members| {
        let options = members.iter().map(|(name, scenario)| {
            let is_open = **name == *bench.name;
            let suffix = if is_open && bench.is_edited() { " (edited)" } else { "" };
            option(name, &format!("{}{suffix}", scenario.title), is_open)
        });
        view! { <optgroup label=members[0].1.group.to_string()>{options.collect::<Vec<_>>()}</optgroup> }.into_any()
    });
    select("Scenario", groups.collect(), Box::new(move |name| app.open(&name)))
}
