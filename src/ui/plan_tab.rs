//! The Plan tab: goal, editor, step buttons, critic and levels.

use super::floating::{menu, menu_label};
use super::widgets::*;
use super::{App, critic_panel, editor, step_form};
use crate::data::words::clip;
use crate::formats::lines;
use crate::plan::Edit;
use crate::present::{level_line, plain_steps};
use crate::workbench::Workbench;

const MOST_LISTED: usize = 60;
const LEVELS: &str = "A step's level is one more than the deepest step that it needs. Steps on one level could run at the same time. A step on or behind a cycle has no level.";

pub fn plan_tab(app: App) -> View {
    let goal = live(move || {
        el(
            "p",
            "goal",
            vec![
                span("muted", "Goal "),
                text(&*app.bench.read().scenario().goal.text),
            ],
        )
    });
    let parts = vec![
        goal,
        editor::editor(app),
        live(move || step_buttons(app)),
        live(move || critic_panel::habits(app)),
        critic_panel::critic_panel(app),
        live(move || levels(app)),
    ];
    div("plan-tab", parts)
}

pub fn choose_step(app: App, position: usize) {
    // The form edits our notations only.
    if !app.bench.read().reading.is_ours() {
        app.edit_steps(&[]);
    }
    app.chosen.set(Some(position));
    app.tab.set(super::Tab::Plan);
    focus_soon(".step-form select");
    app.point_at(
        app.bench
            .read()
            .reading
            .plan
            .steps
            .get(position)
            .map(|step| step.id.clone()),
    );
    after_render(|| after_render(|| reveal(".editor", ".pointed")));
}

fn step_buttons(app: App) -> View {
    let bench = app.bench.read();
    let (steps, is_readable) = (&bench.reading.plan.steps, bench.error.is_none());
    if let Some(position) = app
        .chosen
        .get()
        .filter(|&position| is_readable && position < steps.len())
    {
        return step_form::step_form(app, &bench, position);
    }
    let tools = bench
        .scenario()
        .tools
        .iter()
        .take(MOST_LISTED)
        .map(|(name, tool)| (name.clone(), &**name, &*tool.about));
    let add = tools
        .chain([("".into(), "an idea", "A step with a purpose and no tool.")])
        .map(|(name, label, about)| {
            button("item code", label)
                .hint(about)
                .named(format!("Add {label}"))
                .enabled(is_readable)
                .on(move || {
                    let (step, position) = (
                        app.bench.read().new_step(&name),
                        app.bench.read().reading.plan.steps.len(),
                    );
                    app.edit_steps(&[Edit::Append(step)]);
                    choose_step(app, position);
                })
        });
    let change = steps
        .iter()
        .take(MOST_LISTED)
        .enumerate()
        .map(|(position, step)| {
            let item = button("item code", clip(&lines::write_step(step), 70))
                .named(format!("Change {}", clip(&step.id, 20)));
            item.about_step(&step.id)
                .enabled(is_readable)
                .on(move || choose_step(app, position))
        });
    let mut menus = vec![menu(
        "add-menu",
        "small",
        menu_label("Add a step"),
        div("", add.collect()),
    )];
    if !steps.is_empty() {
        menus.push(menu(
            "change-menu",
            "small",
            menu_label("Change a step"),
            div("", change.collect()),
        ));
        menus.push(menu(
            "words-menu",
            "small",
            vec![span("", "In words")],
            in_words(&bench),
        ));
    }
    div("step-buttons", menus)
}

fn in_words(bench: &Workbench) -> View {
    let steps = plain_steps(bench.checked(), bench.scenario())
        .into_iter()
        .take(MOST_LISTED);
    let steps = aria(
        "list",
        "",
        "numbered",
        steps
            .map(|step| aria("listitem", "", "", vec![text(step)]))
            .collect(),
    );
    let caveat = bench.checked().errors().next().map(|_| {
        paragraph(
            "hint",
            "The critic rejects this plan, so it is not ready for a customer.",
        )
    });
    div(
        "form",
        [
            bold("The plan in plain words"),
            paragraph("", "This is how I will go about it:"),
            steps,
        ]
        .into_iter()
        .chain(caveat)
        .collect(),
    )
}

fn levels(app: App) -> View {
    let bench = app.bench.read();
    let steps = bench.checked().plan.steps.len();
    if steps == 0
        || bench
            .scenario()
            .lanes
            .iter()
            .all(|policy| policy.is_agent())
    {
        return nothing();
    }
    let mut line = level_line(bench.checked())
        .take(MOST_LISTED)
        .collect::<Vec<_>>()
        .join(", ");
    if steps > MOST_LISTED {
        line += &format!(" and {} more", steps - MOST_LISTED);
    }
    let label = el("b", "", vec![term("Levels", LEVELS)]);
    el("p", "levels", vec![label, text(" "), span("code", line)]).attr("tabindex", "0")
}
