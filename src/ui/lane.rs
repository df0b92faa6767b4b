//! One executor's panel: its name, graph, trace and counts.

use super::rules_tab::BUDGET;
use super::widgets::*;
use super::{App, panes, trace};
use crate::data::{limits, words::capitalize};
use crate::scenario::{Decider, Policy};

const REPLANS: &str = "A replan rewrites the steps that are not finished. Finished steps are memoized: their results are kept, not fetched again.";

pub fn lane(app: App, side: usize) -> View {
    let name = move || {
        let lane = &app.bench.read().comparison.lanes[side];
        format!("{} {}", lane.name, lane.noun())
    };
    let title = live(move || {
        let bench = app.bench.read();
        let lane = &bench.comparison.lanes[side];
        let heading = tag(
            "h2",
            vec![term(
                &name(),
                &crate::present::explanation(&lane.trace.policy),
            )],
        );
        div(
            "panel-head",
            vec![
                heading,
                span("tagline", crate::present::tagline(&lane.trace.policy)),
                quick_controls(app, side),
            ],
        )
    });
    el(
        "section",
        "panel lane",
        vec![
            title,
            panes::panes(app, side),
            trace::trace(app, side),
            live(move || counts(app, side)),
        ],
    )
    .attr("id", &format!("lane-{side}"))
    .computed("aria-label", Box::new(name))
}

/// The settings that a scenario is about: its switches, or else the budget.
fn quick_controls(app: App, side: usize) -> View {
    let bench = app.bench.read();
    let mut policy = bench.scenario().lanes[side];
    let (is_agent, has_list) = (policy.is_agent(), policy.todos);
    let mut switch = |label: &str, is_usable: bool, slot: fn(&mut Policy) -> &mut bool| {
        let is_on = *slot(&mut policy);
        button("chip switch", label)
            .pressed(is_on && is_usable)
            .enabled(is_usable)
            .on(move || app.edit(|scenario| *slot(&mut scenario.lanes[side]) = !is_on))
    };
    if is_agent {
        let todos = switch("Todos", true, |policy| &mut policy.todos);
        let others = [
            switch("Briefing", has_list, |policy| &mut policy.briefing),
            switch("Nudge", has_list, |policy| &mut policy.nudge),
        ];
        return div(
            "budget switches",
            [todos].into_iter().chain(others).collect(),
        );
    } else if bench.scenario().critic.synthesis {
        return div(
            "budget switches",
            vec![switch("Reflection", true, |policy| &mut policy.reflect)],
        );
    }
    if !policy.can_replan() {
        return nothing();
    }
    let step = |label: &str, mark: Icon, budget: Option<u32>| {
        let budget = budget.filter(|budget| *budget <= limits::BUDGET);
        button("quiet", label)
            .icon_only(mark)
            .enabled(budget.is_some())
            .on(move || {
                app.edit(|scenario| scenario.lanes[side].budget = budget.unwrap_or_default());
            })
    };
    div(
        "budget",
        vec![
            term("Budget", BUDGET),
            step(
                "Lower the budget",
                Icon::Minus,
                policy.budget.checked_sub(1),
            ),
            bold(policy.budget.to_string()),
            step("Raise the budget", Icon::Plus, Some(policy.budget + 1)),
        ],
    )
}

fn counts(app: App, side: usize) -> View {
    let (bench, moment) = (app.bench.read(), app.moment());
    let lane = &bench.comparison.lanes[side];
    let (counts, policy) = (lane.state_at(moment).counts, lane.trace.policy);
    let status = match lane
        .trace
        .verdict()
        .filter(|_| moment >= lane.last_moment())
    {
        Some(verdict) => {
            let (class, mark) = style_of(verdict.outcome.into());
            el(
                "b",
                &format!("status ink {class}"),
                vec![icon(mark), text(capitalize(verdict.outcome.word()))],
            )
        }
        None => span(
            "status muted",
            format!("No {} yet", lane.scenario.goal.label),
        ),
    };
    let figure =
        |number: usize, label: View| el("span", "", vec![bold(format!("{number} ")), label]);
    let mut parts = vec![
        status,
        figure(
            counts.calls,
            text(if counts.calls == 1 { "call" } else { "calls" }),
        ),
        figure(counts.wasted, term("wasted", crate::present::WASTED)),
    ];
    if bench.comparison.is_about_habits() {
        parts[2] = figure(
            counts.model_calls,
            text(if counts.model_calls == 1 {
                "model call"
            } else {
                "model calls"
            }),
        );
    } else if lane.scenario.tools.values().any(|tool| tool.cost > 1) {
        parts[2] = el(
            "span",
            "",
            vec![text("cost "), bold(counts.cost.to_string())],
        );
    }
    if policy.is_agent() && policy.decider == Decider::Rules {
        parts.push(term("simulated", super::critic_panel::SIMULATED));
    }
    if policy.can_replan() && (counts.replans > 0 || !bench.comparison.is_about_habits()) {
        parts.push(figure(
            counts.replans,
            term(
                &format!(
                    "of {}",
                    crate::data::words::count(policy.budget as usize, "replan")
                ),
                REPLANS,
            ),
        ));
    }
    let mut afterwards = Vec::new();
    if let Some(earlier) = &bench.earlier[side] {
        let label = term(
            "Earlier run",
            "How this lane ended before your latest change to the world or the rules.",
        );
        afterwards.push(el(
            "span",
            "",
            vec![
                label,
                text(" "),
                inked(earlier.outcome.into(), earlier.in_brief()),
            ],
        ));
    }
    if bench.setup().answers[side]
        .iter()
        .any(|input| !input.reply.is_empty())
    {
        afterwards.push(
            button("link", "Prompts and replies")
                .on(move || app.dialog.set(Some(super::dialog::Dialog::ModelLane(side)))),
        );
    }
    if !bench.setup().answers[side].is_empty() {
        afterwards.push(
            button("link", "Answer again")
                .on(move || app.edit_setup(|setup| setup.answers[side].clear())),
        );
    }
    parts.push(div("earlier", afterwards));
    div("counts", parts)
}
