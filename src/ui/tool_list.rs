//! The world's tools: what each takes, costs and changes, and a form to add one.

use super::App;
use super::dialog::Dialog;
use super::fields::{Entries, Form, checked_box, complaint, form, whole_number};
use super::widgets::*;
use crate::data::{Text, Value, words};
use crate::scenario::Scenario;
use crate::workbench::File;
use crate::world::{Kind, RateLimit, Tool};

const MOST_SHOWN: usize = 100;
const KINDS: [&str; 4] = [
    "Reads a value",
    "Sets a value to true",
    "Calculates",
    "Collects results",
];

pub fn tool_list(app: App) -> View {
    let adding = Form::new();
    let tools = live(move || {
        div(
            "tools",
            app.bench
                .read()
                .scenario()
                .tools
                .iter()
                .take(MOST_SHOWN)
                .map(|(name, each)| tool(app, name, each))
                .collect(),
        )
    });
    let import = div(
        "",
        vec![
            button("link", "Import your own tools")
                .on(move || app.dialog.set(Some(Dialog::ImportTools))),
        ],
    );
    div(
        "stack",
        vec![
            heading("Tools"),
            tools,
            details(
                vec![text("Add a tool")],
                vec![live(move || add_form(app, adding))],
            ),
            import,
        ],
    )
}

fn traits(tool: &Tool) -> String {
    let effect = match tool.kind() {
        Kind::Write(fields) if fields.is_empty() => "Changes the world".into(),
        Kind::Write(fields) => format!("Changes {}", words::list(fields.keys())),
        Kind::StandIn => "Stand-in with mock results".into(),
        _ => "Changes nothing".into(),
    };
    let limit = tool
        .rate_limit
        .map(|limit| format!("at most {} in {} calls", limit.calls, limit.per));
    let traits = [
        Some(effect),
        Some(format!("costs {}", tool.cost)),
        tool.sensitive.then(|| "needs confirmation".into()),
        limit,
    ];
    traits.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

fn tool(app: App, name: &Text, tool: &Tool) -> View {
    let setting = |label: &str,
                   value: String,
                   placeholder: &str,
                   set: fn(&mut Tool, &str) -> Result<(), String>| {
        let edited = name.clone();
        let apply = move |scenario: &mut Scenario, typed: &str| {
            scenario
                .tools
                .get_mut(&edited)
                .map_or(Ok(()), |tool| set(tool, typed))
        };
        labelled(
            "field",
            label,
            checked_box(
                app,
                format!("{label} of {name}"),
                value,
                placeholder,
                Box::new(apply),
            ),
        )
    };
    let removed = name.clone();
    let remove = button("small danger", "Remove the tool")
        .named(format!("Remove the tool {name}"))
        .on(move || {
            app.edit(|scenario| {
                scenario.tools.shift_remove(&removed);
                scenario.drop_orphaned_changes();
            });
            super::workbench::focus_undo();
        });
    let signature = span(
        "code",
        format!(
            "{}({})",
            words::clip(name, 60),
            tool.parameters().join(", ")
        ),
    );
    let limit = tool
        .rate_limit
        .map(|limit| format!("{} in {}", limit.calls, limit.per))
        .unwrap_or_default();
    let settings = vec![
        paragraph("hint", &*tool.about),
        setting("Cost", tool.cost.to_string(), "", |tool, typed| {
            whole_number(typed, 0, 1_000_000).map(|cost| tool.cost = cost)
        }),
        setting(
            "Rate limit",
            limit,
            "none, or as in: 2 in 10",
            set_rate_limit,
        ),
        remove,
    ];
    details(
        vec![el("span", "", vec![signature, span("hint", traits(tool))])],
        vec![div("form", settings)],
    )
    .keyed(name)
}

fn set_rate_limit(tool: &mut Tool, typed: &str) -> Result<(), String> {
    let number = |text: &str| {
        whole_number(text, 1, 1_000_000)
            .ok()
            .map(|number| number as usize)
    };
    let limit = typed.split_once("in").and_then(|(calls, per)| {
        Some(RateLimit {
            calls: number(calls)?,
            per: number(per)?,
        })
    });
    tool.rate_limit = limit.filter(|limit| limit.calls <= limit.per);
    if tool.rate_limit.is_none() && !typed.trim().is_empty() {
        return Err("Write “2 in 10” for at most 2 answers within any 10 calls of the run.".into());
    }
    Ok(())
}

/// A value that no record has yet is added to each as empty, ready to be filled in.
fn add(
    scenario: &mut Scenario,
    Entries {
        texts: [name, field],
        choices: [kind, ..],
        ..
    }: &Entries,
) -> Result<(), String> {
    let field = Text::from(field.trim());
    if *kind < 2 && field.is_empty() {
        return Err("Name the value that the tool uses.".into());
    }
    let key = scenario.tools.values().find_map(|tool| tool.key.clone());
    let tool = match kind {
        0 => Tool {
            read: Some(vec![field.clone()]),
            key,
            cost: 1,
            ..Tool::default()
        },
        1 => Tool {
            write: Some([(field.clone(), Value::Bool(true))].into_iter().collect()),
            key,
            cost: 1,
            ..Tool::default()
        },
        _ => Tool {
            calculate: *kind == 2,
            collect: *kind == 3,
            ..Tool::default()
        },
    };
    if *kind == 0
        && *field != *crate::world::REPLACED_BY
        && scenario
            .records
            .values()
            .all(|record| !record.contains_key(&field))
    {
        scenario
            .records
            .values_mut()
            .for_each(|record| _ = record.insert(field.clone(), Value::Null));
    }
    scenario.add_tool(name, tool)
}

fn add_form(app: App, adding: Form) -> View {
    let entries = adding.get();
    let mut rows = vec![
        labelled("field", "Name", adding.text_box(0, "Name of the tool", "")),
        labelled(
            "field",
            "Kind",
            adding.choice(0, "Kind of tool", KINDS.map(String::from).into()),
        ),
    ];
    rows.extend((entries.choices[0] < 2).then(|| {
        labelled(
            "field",
            "Value",
            adding.text_box(1, "Value that it uses", "a field's name"),
        )
    }));
    rows.extend([
        complaint(entries.complaint),
        button("small primary", "Add the tool").on(move || _ = adding.submit(app, &add)),
    ]);
    form("Add a tool", rows)
}

pub fn import_form(app: App) -> View {
    let (typed, refusal) = (RwSignal::new(String::new()), RwSignal::new(None));
    live(move || {
        let import = move || match File::read_tools(&typed.get()).and_then(|tools| app.take(tools))
        {
            Ok(()) => app.dialog.set(None),
            Err(error) => refusal.set(Some(error.to_string())),
        };
        let parts = vec![
            paragraph(
                "",
                "Paste OpenAI function definitions, Anthropic tools or an MCP tools/list result. They replace this world, as stand-ins with mock results, and the critic checks names and required arguments against them. Undo brings the world back.",
            ),
            text_area(
                "Tool definitions",
                typed.get(),
                Box::new(move |text| typed.set(text)),
            ),
            complaint(refusal.get()),
            div(
                "buttons",
                vec![
                    button("primary", "Import").on(import),
                    button("", "Choose a file instead").on(super::host::choose_file),
                ],
            ),
        ];
        div("dialog-body", parts)
    })
}
