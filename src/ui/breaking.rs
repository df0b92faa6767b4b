//! "Break the world here", and the markers that its changes leave.

use super::App;
use super::dialog::Dialog;
use super::fields::{Entries, Form, complaint, form, whole_number};
use super::floating::{close, menu};
use super::widgets::*;
use crate::data::{Text, Value, limits, words::capitalize};
use crate::explore::{fresh_successor, likely_value};
use crate::present::describe;
use crate::scenario::Scenario;
use crate::world::{Change, ChangeKind, Outage, REPLACED_BY, retirement};

const MENU: &str = "break-menu";
const OUTAGES: [(Outage, &str); 3] = [
    (Outage::Transient, "For a while"),
    (Outage::Permanent, "For good"),
    (Outage::Empty, "With an empty result"),
];

pub fn buttons(app: App) -> View {
    let entries = Form::new();
    let label = vec![
        icon(Icon::Bolt),
        el(
            "span",
            "",
            vec![text("Break"), span("long", " the world here")],
        ),
    ];
    let sweep = button("sweep-button", "Try every failure")
        .before(Icon::Grid)
        .on(move || app.dialog.set(Some(Dialog::Sweep)));
    div(
        "breakers",
        vec![
            menu(MENU, "", label, live(move || fault_form(app, entries))),
            sweep,
        ],
    )
}

/// Live records first, since those are the ones that a run still depends on.
fn keys(scenario: &Scenario) -> Vec<Text> {
    let (live, retired): (Vec<_>, Vec<_>) = scenario
        .all_records()
        .into_iter()
        .partition(|(_, record)| retirement(record).is_none());
    live.into_iter()
        .chain(retired)
        .map(|(key, _)| key.clone())
        .collect()
}

fn values(scenario: &Scenario, key: &Text) -> Vec<(Text, Value)> {
    scenario
        .model_for(key)
        .into_iter()
        .filter(|(field, _)| **field != *REPLACED_BY)
        .collect()
}

/// With no records, only a tool can fail.
fn kind_in(scenario: &Scenario, chosen: usize) -> usize {
    if scenario.records.is_empty() {
        2
    } else {
        chosen
    }
}

fn chosen<T: Clone>(options: &[T], number: usize) -> Option<T> {
    options.get(number).or(options.last()).cloned()
}

fn effect(
    scenario: &Scenario,
    Entries {
        texts,
        choices: [kind, target, how],
        ..
    }: &Entries,
) -> Result<ChangeKind, String> {
    let kind = kind_in(scenario, *kind);
    if kind == 2 {
        let tool = chosen(&scenario.tools.keys().cloned().collect::<Vec<_>>(), *target)
            .ok_or("This world has no tools.")?;
        let times = (*how == 0).then(|| {
            if texts[1].is_empty() {
                Ok(2)
            } else {
                whole_number(&texts[1], 1, 1000)
            }
        });
        return Ok(ChangeKind::Fail {
            tool,
            outage: OUTAGES[*how].0,
            times: times.transpose()?,
        });
    }
    let mut keys = keys(scenario);
    let key = chosen(&keys, *target).ok_or("This world has no records.")?;
    if kind == 1 {
        let (field, old) =
            chosen(&values(scenario, &key), *how).ok_or("That record has no values to change.")?;
        let typed = (!texts[0].is_empty())
            .then(|| scenario.value_from(&field, &old, &texts[0]))
            .transpose()?;
        let value = typed
            .or_else(|| likely_value(&old))
            .ok_or("Type the new value.")?;
        return Ok(ChangeKind::Set { key, field, value });
    }
    keys.retain(|other| *other != key);
    Ok(match how {
        0 => fresh_successor(scenario, &key),
        _ => ChangeKind::Retire {
            key,
            successor: how.checked_sub(2).and_then(|other| chosen(&keys, other)),
            new_record: None,
        },
    })
}

fn fault_form(app: App, entries: Form) -> View {
    let bench = app.bench.read();
    let (scenario, before_call) = (bench.scenario(), bench.comparison.call_after(app.moment()));
    let Entries {
        choices: [kind, target, how],
        complaint: refusal,
        ..
    } = entries.get();
    let kind = kind_in(scenario, kind);
    let pick = |slot: usize, name: &str, labels: Vec<String>| {
        labelled("field", name, entries.choice(slot, name, labels))
    };
    let (noun, keys) = (&scenario.words.record, keys(scenario));
    let key = chosen(&keys, target).unwrap_or_default();
    let names = || keys.iter().map(Text::to_string);
    let mut rows = vec![
        bold(format!("Just before call {before_call}")),
        pick(
            0,
            "What",
            [
                format!("Retire a {noun}"),
                "Change a value".into(),
                "Make a tool fail".into(),
            ][kind_in(scenario, 0)..]
                .into(),
        ),
    ];
    if kind == 2 {
        rows.push(pick(
            1,
            "Tool",
            scenario.tools.keys().map(Text::to_string).collect(),
        ));
        rows.push(pick(
            2,
            "How",
            OUTAGES.map(|(_, label)| label.into()).into(),
        ));
        rows.extend(
            (how == 0).then(|| labelled("field", "Calls", entries.text_box(1, "Calls", "2"))),
        );
    } else {
        rows.push(pick(1, &capitalize(noun), names().collect()));
    }
    if kind == 0 {
        let others = names().filter(|other| **other != *key);
        rows.push(pick(
            2,
            "Successor",
            [format!("A new {noun}"), "None".into()]
                .into_iter()
                .chain(others)
                .collect(),
        ));
    } else if kind == 1 {
        let values = values(scenario, &key);
        let suggested = chosen(&values, how)
            .and_then(|(_, old)| likely_value(&old))
            .map(|value| value.plain());
        rows.push(pick(
            2,
            "Value",
            values.iter().map(|(field, _)| field.to_string()).collect(),
        ));
        rows.push(labelled(
            "field",
            "Becomes",
            entries.text_box(0, "Becomes", &suggested.unwrap_or_default()),
        ));
    }
    let add = move |scenario: &mut Scenario, entries: &Entries| {
        if scenario.changes.len() == limits::CHANGES {
            return Err("A world may have at most 1,000 changes.".into());
        }
        scenario.changes.push(Change {
            before_call,
            kind: effect(scenario, entries)?,
        });
        Ok(())
    };
    let submit = button("primary", "Break it").on(move || {
        if entries.submit(app, &add) {
            close(MENU);
        }
    });
    rows.extend([complaint(refusal), submit]);
    form("Break the world", rows)
}

/// A change with its buttons. In a lane, moving it takes the timeline along, so that it stays in view.
pub fn marker(app: App, number: usize, lane: Option<usize>, note: &str) -> View {
    let bench = app.bench.read();
    let Change {
        before_call,
        kind: effect,
    } = &bench.scenario().changes[number];
    let what = describe(effect, &bench.scenario().words);
    let shift = |label: &str, mark: Icon, to: usize| {
        let place = lane.map_or(".workbench".into(), |side| format!("#lane-{side}"));
        let selector = format!("{place} .change-{number} [title='{label}']");
        button("quiet", label)
            .icon_only(mark)
            .enabled(to > 0)
            .on(move || {
                app.edit(|scenario| scenario.changes[number].before_call = to);
                let due =
                    lane.map(|side| app.bench.read().comparison.lanes[side].moment_before_call(to));
                if let Some(due) = due.filter(|&due| due > app.moment()) {
                    app.go_to(due);
                }
                focus_soon(&selector);
            })
    };
    let remove = button("quiet", "Remove the change")
        .icon_only(Icon::Cross)
        .on(move || {
            app.edit(|scenario| {
                scenario.changes.remove(number);
                scenario.drop_orphaned_changes();
            });
            focus_soon(".breakers button");
        });
    let words = el(
        "p",
        "",
        vec![
            bold(format!("Before call {before_call}: ")),
            text(format!("{what}. {note}")),
        ],
    );
    let buttons = vec![
        shift("One call earlier", Icon::Up, before_call - 1),
        shift(
            "One call later",
            Icon::Down,
            before_call.saturating_add(1).min(limits::CALLS),
        ),
        remove,
    ];
    div(
        &format!("marker change-{number}"),
        vec![icon(Icon::Bolt), words, div("marker-buttons", buttons)],
    )
}
