//! The critic's verdict, its findings with their fixes, and reading errors.

use super::App;
use super::editor::select_span;
use super::widgets::*;
use crate::agent::HABITS;
use crate::critic::{Finding, Rule};
use crate::data::{ParseError, words::count};
use crate::scenario::{Decider, Policy};
use crate::workbench::Workbench;

const MOST_FINDINGS: usize = 30;
const CRITIC: &str = "The critic reads the plan and the list of tools before anything runs. It calls nothing, so it catches mistakes on paper and cannot know what the world will answer.";

pub const SIMULATED: &str = "The agent is simulated. Its habits were chosen to illustrate the source, and are no evidence about real models.";

/// Says what stands in for the model, wherever a lane has the simulated agent.
pub fn habits(app: App) -> View {
    let is_simulated = |policy: &Policy| policy.is_agent() && policy.decider == Decider::Rules;
    if !app.bench.read().scenario().lanes.iter().any(is_simulated) {
        return nothing();
    }
    let habits = HABITS
        .iter()
        .map(|habit| aria("listitem", "", "", vec![text(*habit)]))
        .collect();
    div(
        "habits",
        vec![
            paragraph("", SIMULATED),
            super::widgets::details(
                vec![text("Its habits")],
                vec![aria("list", "", "numbered", habits)],
            ),
        ],
    )
}

pub fn critic_panel(app: App) -> View {
    let verdict = live(move || {
        let (class, mark, words) = verdict(&app.bench.read());
        el("span", class, vec![icon(mark), text(words)])
    });
    el(
        "section",
        "critic",
        vec![
            tag("p", vec![tag("b", vec![term("Critic", CRITIC)]), verdict])
                .attr("id", "critic-verdict"),
            live(move || details(app)),
        ],
    )
    .attr("aria-label", "Critic")
    .attr("tabindex", "0")
}

fn verdict(bench: &Workbench) -> (&'static str, Icon, String) {
    let errors = bench.checked().errors().count();
    match bench.checked().findings.len() - errors {
        _ if bench.error.is_some() => ("ink bad", Icon::Cross, "Cannot read the plan.".into()),
        0 if errors > 0 => (
            "ink bad",
            Icon::Cross,
            format!("{}. Rejected.", count(errors, "problem")),
        ),
        warnings if errors > 0 => (
            "ink bad",
            Icon::Cross,
            format!(
                "{}, {}. Rejected.",
                count(errors, "problem"),
                count(warnings, "warning")
            ),
        ),
        0 => (
            "ink good",
            Icon::Check,
            "No problems. Cleared to run.".into(),
        ),
        warnings => (
            "ink revised",
            Icon::Warning,
            format!("{}. Cleared to run.", count(warnings, "warning")),
        ),
    }
}

fn details(app: App) -> View {
    let bench = app.bench.read();
    if let Some(error) = &bench.error {
        return div("findings", vec![reading_error(app, error)]);
    }
    let findings = &bench.checked().findings;
    let mut parts: Vec<View> = findings
        .iter()
        .take(MOST_FINDINGS)
        .map(|each| finding(app, &bench, each))
        .collect();
    if findings.len() > MOST_FINDINGS {
        parts.push(paragraph(
            "muted",
            format!("And {} more.", findings.len() - MOST_FINDINGS),
        ));
    }
    if findings.is_empty() && !bench.scenario().lanes.iter().all(Policy::is_agent) {
        let passed = Rule::ALL.iter().map(|rule| rule.info()).filter_map(|rule| {
            Some(el(
                "span",
                "",
                vec![icon(Icon::Check), term(rule.passed?, rule.why)],
            ))
        });
        parts.push(div("passed", passed.collect()));
    }
    let has_unknown = findings
        .iter()
        .any(|finding| finding.rule() == Rule::UnknownTool);
    if has_unknown && app.shows("world") && app.shows("plan") {
        let is_foreign = bench.scenario().is_foreign(&bench.reading.plan);
        let declare = button(
            if is_foreign { "small primary" } else { "link" },
            "Declare the unknown tools as stand-ins",
        )
        .on(move || {
            let plan = app.bench.read().reading.plan.clone();
            app.edit(|scenario| scenario.declare_stand_ins(&plan));
            focus_soon(".critic");
        });
        parts.insert(
            if is_foreign { 0 } else { parts.len() },
            div("", vec![declare]),
        );
    }
    if !bench.reading.is_ours() || !bench.reading.notes.is_empty() {
        let mut said = vec![bold(format!(
            "Read as {}. ",
            bench.reading.format.names().1
        ))];
        said.extend(
            (!bench.reading.is_ours() && app.shows("plan"))
                .then(|| button("link", "Convert to lines").on(move || app.edit_steps(&[]))),
        );
        parts.splice(
            ..0,
            [
                el("p", "", said),
                paragraph("muted", bench.reading.notes.join(" ")),
            ],
        );
    }
    div("findings", parts)
}

fn reading_error(app: App, error: &ParseError) -> View {
    let place = error.span.zip(error.place).map(|(at, (line, column))| {
        button("link", format!("Line {line}, column {column}:")).on(move || select_span(app, at))
    });
    div(
        "finding bad",
        vec![el(
            "p",
            "",
            place
                .into_iter()
                .chain([text(format!(" {}", error.message))])
                .collect(),
        )],
    )
}

fn finding(app: App, bench: &Workbench, finding: &Finding) -> View {
    let mut words = vec![span("", format!("{finding} "))];
    words.push(el(
        "span",
        "muted",
        vec![term("Why?", finding.rule().info().why)],
    ));
    let mut parts = vec![el("p", "", words)];
    if let Some(fix) = bench
        .checked()
        .fix(finding, bench.scenario().critic_context())
    {
        parts.push(button("small", &fix.label).on(move || {
            app.edit_steps(&fix.edits);
            focus_soon(".critic");
        }));
    }
    let class = if finding.is_error() {
        "finding bad"
    } else {
        "finding revised"
    };
    let step = bench
        .checked()
        .plan
        .ids(&finding.steps)
        .next()
        .map(|id| id.to_string());
    div(class, parts).attr("data-step", &step.unwrap_or_default())
}
