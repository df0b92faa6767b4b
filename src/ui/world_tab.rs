//! The World tab: records, known facts and changes.

use super::fields::{Form, checked_box, complaint, form};
use super::widgets::*;
use super::{App, breaking, tool_list};
use crate::data::{
    Text, Value,
    words::{capitalize, clip},
};
use crate::scenario::{Scenario, Standing};
use crate::world::{REPLACED_BY, Record, retirement};

const MOST_SHOWN: usize = 60;

pub fn world_tab(app: App) -> View {
    let adding = Form::new();
    let parts = vec![
        paragraph(
            "muted",
            "A simulated world: its facts are mock. Both lanes run again as you edit.",
        ),
        live(move || goal(app)),
        live(move || changes(app)),
        live(move || records(app)),
        live(move || add_record(app, adding)),
        tool_list::tool_list(app),
        live(move || facts(app)),
    ];
    div("tab-page", parts)
}

/// A goal with fields is checked by them, so only a goal without any can be reworded freely.
fn goal(app: App) -> View {
    let goal = app.bench.read().scenario().goal.clone();
    let set = |scenario: &mut Scenario, typed: &str| {
        scenario.goal.text = typed.into();
        Ok(())
    };
    if goal.fields.is_empty() {
        labelled(
            "field",
            "Goal",
            checked_box(app, "Goal".into(), goal.text.to_string(), "", Box::new(set)),
        )
    } else {
        nothing()
    }
}

fn changes(app: App) -> View {
    let all = app.bench.read().scenario().changes.len();
    let markers = (0..all.min(MOST_SHOWN)).map(|number| breaking::marker(app, number, None, ""));
    div(
        "stack",
        (all > 0)
            .then(|| heading("Changes during the run"))
            .into_iter()
            .chain(markers)
            .collect(),
    )
}

fn row(class: &str, head: View, cell: Vec<View>) -> View {
    aria(
        "row",
        "",
        class,
        vec![
            aria("rowheader", "", "", vec![head]),
            aria("cell", "", "", cell),
        ],
    )
}

fn records(app: App) -> View {
    let bench = app.bench.read();
    let scenario = bench.scenario();
    if scenario.records.is_empty() {
        return nothing();
    }
    let title = format!("{}s", capitalize(&scenario.words.record));
    let groups = scenario
        .records
        .iter()
        .take(MOST_SHOWN)
        .map(|(key, record)| {
            let values = record
                .iter()
                .filter(|(field, _)| ***field != *REPLACED_BY && retirement(record).is_none());
            let rows = values
                .map(|(field, value)| value_row(app, Some(key.clone()), field.clone(), value));
            aria(
                "rowgroup",
                "",
                "record",
                [head_row(app, scenario, key, record)]
                    .into_iter()
                    .chain(rows)
                    .collect(),
            )
            .keyed(key)
        });
    let mut parts = vec![
        heading(&title),
        aria("table", &title, "records", groups.collect()),
    ];
    let hidden = scenario.records.len().saturating_sub(MOST_SHOWN);
    parts.extend((hidden > 0).then(|| paragraph("muted", format!("And {hidden} more."))));
    div("stack", parts)
}

fn head_row(app: App, scenario: &Scenario, key: &Text, record: &Record) -> View {
    let present = retirement(record).map_or(Standing::Live, |successor| Standing::Retired {
        successor: successor.cloned(),
    });
    let others = scenario
        .records
        .keys()
        .take(MOST_SHOWN)
        .filter(|other| *other != key)
        .cloned()
        .map(Some);
    let retired = [None]
        .into_iter()
        .chain(others)
        .map(|successor| Standing::Retired { successor });
    let mut standings: Vec<Standing> = [Standing::Live].into_iter().chain(retired).collect();
    let chosen = standings
        .iter()
        .position(|standing| *standing == present)
        .unwrap_or_else(|| {
            standings.push(present);
            standings.len() - 1
        });
    let label = |standing: &Standing| match standing {
        Standing::Live => capitalize(&scenario.words.live),
        Standing::Retired { successor: None } => capitalize(&scenario.words.retired),
        Standing::Retired {
            successor: Some(new),
        } => format!("Replaced by {}", clip(new, 40)),
    };
    let (labels, name, edited, removed) = (
        standings.iter().map(label).collect(),
        clip(key, 40),
        key.clone(),
        key.clone(),
    );
    let set = move |number: usize| {
        app.edit(|scenario| scenario.set_standing(&edited, standings[number].clone()))
    };
    let remove = button("quiet", format!("Remove {name}"))
        .icon_only(Icon::Cross)
        .on(move || {
            app.edit(|scenario| {
                scenario.records.shift_remove(&removed);
                scenario.drop_orphaned_changes();
            });
            super::workbench::focus_undo();
        });
    row(
        "record-head",
        span("code", &name),
        vec![
            choice(&format!("Status of {name}"), labels, chosen, Box::new(set)),
            remove,
        ],
    )
}

/// A record's value, or with no key a known fact.
fn value_row(app: App, key: Option<Text>, field: Text, value: &Value) -> View {
    let name = key.as_ref().map_or_else(
        || format!("Known {field}"),
        |key| format!("{field} of {key}"),
    );
    let (head, like) = (span("muted", clip(&field, 40)), value.clone());
    let slot = move |scenario: &mut Scenario, field: &Text, value: Value| {
        let record = key.as_ref().map_or(Some(&mut scenario.facts), |key| {
            scenario.records.get_mut(key)
        });
        record.map(|record| record.insert(field.clone(), value));
    };
    let control = if let Value::Bool(flag) = value {
        let set = move |number: usize| {
            app.edit(|scenario| slot(scenario, &field, Value::Bool(number == 1)))
        };
        choice(
            &name,
            vec!["false".into(), "true".into()],
            usize::from(*flag),
            Box::new(set),
        )
    } else {
        let shown = if *value == Value::Null {
            String::new()
        } else {
            value.plain().to_string()
        };
        // An emptied box must not forget what kind of value it held.
        let original = app
            .bench
            .read()
            .source
            .setup
            .scenario
            .records
            .values()
            .find_map(|record| record.get(&field).cloned());
        let like = if like == Value::Null {
            original.unwrap_or_default()
        } else {
            like
        };
        let set = move |scenario: &mut Scenario, typed: &str| {
            let value = scenario.value_from(&field, &like, typed)?;
            slot(scenario, &field, value);
            Ok(())
        };
        checked_box(app, name, shown, "none", Box::new(set))
    };
    row("", head, vec![control])
}

fn add_record(app: App, adding: Form) -> View {
    let noun = app.bench.read().scenario().words.record.clone();
    let add = button("small primary", format!("Add a {noun}")).on(move || {
        _ = adding.submit(app, &|scenario, entries| {
            scenario.add_record(&entries.texts[0])
        })
    });
    let name = format!("New {noun}'s key");
    form(
        &format!("Add a {noun}"),
        vec![
            div("inline", vec![adding.text_box(0, &name, &name), add]),
            complaint(adding.get().complaint),
        ],
    )
}

fn facts(app: App) -> View {
    let bench = app.bench.read();
    let rows: Vec<View> = bench
        .scenario()
        .facts
        .iter()
        .take(MOST_SHOWN)
        .map(|(name, value)| value_row(app, None, name.clone(), value))
        .collect();
    if rows.is_empty() {
        return nothing();
    }
    details(
        vec![text("What the agent knows from the start")],
        vec![aria("table", "Known facts", "records", rows)],
    )
}
