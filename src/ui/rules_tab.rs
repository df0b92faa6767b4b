//! The Rules tab: each lane's policy, and the scoreboard.

use super::App;
use super::fields::{checked_box, whole_number};
use super::widgets::*;
use crate::course;
use crate::data::limits;
use crate::present::SCORES;
use crate::scenario::{Decider, Policy, Preset, Scenario, Style, Trigger};
use crate::world::Tool;

pub const BUDGET: &str = "The most replans that an executor may make in one run. When it needs one more, it gives up instead of looping for ever.";
const SIDES: [&str; 2] = ["left", "right"];
const DECIDERS: [(Decider, &str); 3] = [
    (Decider::Rules, "The rules"),
    (Decider::Learner, "You"),
    (Decider::Model, "A model"),
];
const TRIGGERS: [(Trigger, &str); 3] = [
    (Trigger::Never, "Never"),
    (Trigger::Error, "Error"),
    (Trigger::Observation, "Observation"),
];

enum Control {
    Preset,
    Decider,
    Trigger,
    Flag(fn(&mut Policy) -> &mut bool),
    Number(fn(&mut Policy) -> &mut u32, u32),
}

type Applies = fn(&Policy) -> bool;
const ANY: Applies = |_| true;
const PLANS: Applies = |policy| policy.style == Style::Plan;
const LISTS: Applies = |policy| policy.is_agent() && policy.todos;

/// In the order of `course::SETTINGS`, which has their names in files.
const SETTINGS: &[(&str, &str, Applies, Control)] = &[
    (
        "Preset",
        "A named set of the settings below.",
        ANY,
        Control::Preset,
    ),
    (
        "Decided by",
        "Who says what happens after each result.",
        ANY,
        Control::Decider,
    ),
    (
        "Critic",
        "Errors reject the plan before any call, and a step whose need failed is not attempted.",
        PLANS,
        Control::Flag(|policy| &mut policy.critic),
    ),
    (
        "Replan on",
        "What may change the plan: nothing, a failed call, or any observation, even a successful result.",
        PLANS,
        Control::Trigger,
    ),
    (
        "Budget",
        BUDGET,
        PLANS,
        Control::Number(|policy| &mut policy.budget, limits::BUDGET),
    ),
    (
        "Memoize",
        "Keep finished results through a replan. Without it, each replan starts from the top.",
        PLANS,
        Control::Flag(|policy| &mut policy.memoize),
    ),
    (
        "Re-check stale",
        "On a replan, run again what was read from a record that has since been retired.",
        PLANS,
        Control::Flag(|policy| &mut policy.recheck_stale),
    ),
    (
        "Retries",
        "How often to try a call again after a transient error. Retries spend no budget.",
        ANY,
        Control::Number(|policy| &mut policy.retries, limits::RETRIES),
    ),
    (
        "Replan on transient",
        "Treat a passing error, such as a time-out or a rate limit, as a reason to replan instead of retrying.",
        PLANS,
        Control::Flag(|policy| &mut policy.replan_on_transient),
    ),
    (
        "Todos",
        "Keep a checklist, and rewrite it whole as the work goes on.",
        |policy| policy.style != Style::OneShot,
        Control::Flag(|policy| &mut policy.todos),
    ),
    (
        "Briefing",
        "Allow exactly one search before the list is written.",
        LISTS,
        Control::Flag(|policy| &mut policy.briefing),
    ),
    (
        "Nudge",
        "While the list has open items, the harness adds a reminder after every tool result.",
        LISTS,
        Control::Flag(|policy| &mut policy.nudge),
    ),
    (
        "Attention",
        "How many of its latest messages the simulated agent heeds.",
        Policy::is_agent,
        Control::Number(|policy| &mut policy.attention, 1000),
    ),
    (
        "Reflection",
        "Check the draft answer against the question, and revise it, for one more model call.",
        |policy| !policy.is_agent(),
        Control::Flag(|policy| &mut policy.reflect),
    ),
];

pub fn rules_tab(app: App) -> View {
    div(
        "tab-page",
        vec![live(move || scoreboard(app)), live(move || settings(app))],
    )
}

fn settings(app: App) -> View {
    let mut rows = vec![vec![bold("Policy"), bold("Left lane"), bold("Right lane")]];
    let lanes = app.bench.read().scenario().lanes.clone();
    let offered = SETTINGS
        .iter()
        .zip(course::SETTINGS)
        .filter(|((_, _, applies, _), key)| lanes.iter().any(applies) && app.shows(key));
    for ((name, meaning, applies, kind), _) in offered {
        let cell = |side: usize| {
            if applies(&lanes[side]) {
                control(app, side, name, kind)
            } else {
                span("muted", "–")
            }
        };
        rows.push(vec![term(name, meaning), cell(0), cell(1)]);
    }
    table("Policies", "versus", rows)
}

fn control(app: App, side: usize, name: &str, kind: &Control) -> View {
    let (mut policy, name) = (
        app.bench.read().scenario().lanes[side],
        format!("{name}, {} lane", SIDES[side]),
    );
    match *kind {
        Control::Preset => {
            // The simulated agent needs a tool that searches and one that fetches.
            let has = |is_kind: fn(&Tool) -> bool| {
                app.bench.read().scenario().tools.values().any(is_kind)
            };
            let suits_agent = policy.is_agent()
                || has(|tool| tool.search.is_some()) && has(|tool| tool.read.is_some());
            let presets: Vec<Preset> = Preset::ALL
                .into_iter()
                .filter(|preset| suits_agent || !preset.policy().is_agent())
                .collect();
            let chosen = presets.iter().position(|preset| preset.policy() == policy);
            let labels = presets
                .iter()
                .map(|preset| preset.title())
                .chain(chosen.is_none().then_some("Custom"))
                .map(String::from)
                .collect();
            let chosen = chosen.unwrap_or(presets.len());
            let set = move |number: usize| {
                app.edit(|scenario| {
                    scenario.lanes[side] =
                        presets.get(number).map_or(policy, |preset| preset.policy())
                })
            };
            choice(&name, labels, chosen, Box::new(set))
        }
        Control::Decider => {
            let set = move |number: usize| {
                app.edit(|scenario| scenario.lanes[side] = policy.decided_by(DECIDERS[number].0))
            };
            choice(
                &name,
                DECIDERS.map(|(_, label)| label.into()).into(),
                policy.decider as usize,
                Box::new(set),
            )
        }
        Control::Trigger => {
            let set = move |number: usize| {
                app.edit(|scenario| {
                    scenario.lanes[side] = Policy {
                        replan_on: TRIGGERS[number].0,
                        ..policy.decided_by(policy.decider)
                    }
                })
            };
            choice(
                &name,
                TRIGGERS.map(|(_, label)| label.into()).into(),
                policy.replan_on as usize,
                Box::new(set),
            )
        }
        Control::Flag(slot) => check_box(
            &name,
            *slot(&mut policy),
            Box::new(move |on| app.edit(|scenario| *slot(&mut scenario.lanes[side]) = on)),
        ),
        Control::Number(slot, most) => {
            let set = move |scenario: &mut Scenario, typed: &str| {
                whole_number(typed, 0, most).map(|number| *slot(&mut scenario.lanes[side]) = number)
            };
            checked_box(app, name, slot(&mut policy).to_string(), "", Box::new(set))
        }
    }
}

fn scoreboard(app: App) -> View {
    let (bench, moment) = (app.bench.read(), app.moment());
    let lanes = &bench.comparison.lanes;
    let counts = lanes.each_ref().map(|lane| lane.state_at(moment).counts);
    let title = if moment < app.last_moment() {
        el(
            "span",
            "",
            vec![
                bold("So far "),
                button("link", "To the end").on(move || app.go_to(app.last_moment())),
            ],
        )
    } else {
        bold("Scoreboard")
    };
    let mut rows = vec![vec![title, bold(&lanes[0].name), bold(&lanes[1].name)]];
    for score in SCORES {
        let figures = counts
            .iter()
            .map(|counts| span("figure", (score.of)(counts).to_string()));
        rows.push(
            [term(score.name, score.meaning)]
                .into_iter()
                .chain(figures)
                .collect(),
        );
    }
    table("Scoreboard", "versus scores", rows)
}
