//! The left panel: its tabs, and Undo and Redo.

use super::widgets::*;
use super::{App, Tab, plan_tab, rules_tab, world_tab};
use crate::workbench::Workbench;

pub fn workbench(app: App) -> View {
    let shown = Memo::new(move |_| (app.workbench_tab(), app.bench.read().name.clone()));
    // One slot for each tab, drawn afresh for each scenario, so that no element or half-filled form is reused.
    let pages = [
        (Tab::Plan, plan_tab::plan_tab as fn(App) -> View),
        (Tab::World, world_tab::world_tab),
        (Tab::Rules, rules_tab::rules_tab),
    ];
    let pages = pages.map(|(tab, page)| {
        live(move || {
            if shown.get().0 == tab {
                untrack(|| page(app))
            } else {
                nothing()
            }
        })
    });
    let parts: Vec<View> = [live(move || head(app))].into_iter().chain(pages).collect();
    el("section", "panel workbench", parts).attr("aria-label", "Workbench")
}

/// Where the focus goes when its button has removed itself.
pub fn focus_undo() {
    focus_soon(".workbench .head-tools button");
}

fn head(app: App) -> View {
    let bench = app.bench.read();
    let tab = |tab: Tab| {
        button("tab", tab.name())
            .pressed(app.workbench_tab() == tab)
            .on(move || app.tab.set(tab))
    };
    let history = vec![
        button("quiet", "Undo")
            .icon_only(Icon::Undo)
            .enabled(bench.can_undo())
            .on(move || app.undo_or_redo(Workbench::undo)),
        button("quiet", "Redo")
            .icon_only(Icon::Redo)
            .enabled(bench.can_redo())
            .on(move || app.undo_or_redo(Workbench::redo)),
    ];
    div(
        "panel-head",
        vec![
            worded("h2", "unseen", "Workbench"),
            div(
                "tabs",
                [Tab::Plan, Tab::World, Tab::Rules]
                    .into_iter()
                    .filter(|tab| app.offers(*tab))
                    .map(tab)
                    .collect(),
            ),
            div("head-tools", history),
        ],
    )
}
