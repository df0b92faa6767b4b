//! A small form for one step. It holds no state: every change is an edit of the plan's text.

use super::App;
use super::widgets::*;
use crate::data::{Text, words::clip};
use crate::plan::{Edit, Step};
use crate::workbench::Workbench;
use wasm_bindgen::JsCast;

const MOST_OFFERED: usize = 60;

fn change(app: App, position: usize, change: &dyn Fn(&Workbench, &mut Step)) {
    let text = {
        let bench = app.bench.read();
        let Some(mut step) = bench
            .reading
            .plan
            .steps
            .get(position)
            .map(|step| Step::clone(step))
        else {
            return;
        };
        change(&bench, &mut step);
        bench.text_with(&[Edit::Replace(position.into(), step)])
    };
    text.into_iter().for_each(|text| app.type_plan(text));
}

pub fn step_form(app: App, bench: &Workbench, position: usize) -> View {
    let step = &bench.reading.plan.steps[position];
    let close = move || {
        app.chosen.set(None);
        focus_soon(".step-buttons button");
    };
    let delete = button("small danger", "Delete step").on(move || {
        app.edit_steps(&[Edit::Remove(position.into())]);
        close();
    });
    let title = format!("Step {}", clip(&step.id, 20));
    let mut rows = vec![div(
        "form-head",
        vec![
            bold(&title),
            delete,
            button("small primary", "Done").on(close),
        ],
    )];
    rows.push(labelled("field", "Tool", tool_choice(app, bench, position)));
    rows.extend(
        bench
            .scenario()
            .tools
            .get(step.tool_name())
            .map(|tool| paragraph("hint", &*tool.about)),
    );
    for field in bench.arg_fields(step) {
        let (label, value, fallback) = (
            field.label.clone(),
            field.text.clone(),
            field.fallback.clone(),
        );
        let set = move |text: String| change(app, position, &|_, step| field.set(step, &text));
        rows.push(labelled(
            "field code",
            &label,
            text_box(&value, &fallback, Box::new(set)),
        ));
    }
    rows.push(div(
        "field",
        vec![
            span("label", "After"),
            div("chips", waits(app, bench, position)),
        ],
    ));
    if step.tool.is_none() || bench.scenario().critic.done_when {
        rows.extend(more(app, step, position));
    } else {
        rows.push(details(
            vec![text("Purpose, success and confirmation")],
            more(app, step, position),
        ));
    }
    let keys = move |event: &web_sys::KeyboardEvent| {
        if event.key() == "Escape" || event.key() == "Enter" && closest(event, "input").is_some() {
            event.prevent_default();
            close();
        }
    };
    aria("group", &title, "step-form", rows).on(
        "keydown",
        Box::new(move |event| keys(event.unchecked_ref())),
    )
}

fn tool_choice(app: App, bench: &Workbench, position: usize) -> View {
    let (tools, current) = (
        &bench.scenario().tools,
        bench.reading.plan.steps[position].tool_name(),
    );
    let mut options: Vec<View> = tools
        .keys()
        .map(|name| option(name, name, **name == *current))
        .collect();
    if !tools.contains_key(current) {
        let label = if current.is_empty() {
            "(no tool)".into()
        } else {
            format!("{} (unknown)", clip(current, 40))
        };
        options.push(option(current, &label, true));
    }
    let set = move |name: String| {
        change(app, position, &|bench, step| {
            *step = bench.with_tool(step.clone(), &name.as_str().into())
        })
    };
    select("Tool", options, Box::new(set))
}

/// A toggle for every other step, and for each missing one that this step waits for.
fn waits(app: App, bench: &Workbench, position: usize) -> Vec<View> {
    let (steps, step) = (
        &bench.reading.plan.steps,
        &bench.reading.plan.steps[position],
    );
    let others = steps
        .iter()
        .map(|other| &other.id)
        .filter(|id| **id != step.id || step.after.contains(id));
    let missing = step
        .after
        .iter()
        .filter(|id| !bench.checked().graph.has(id));
    let toggle = |id: &Text| {
        let (id, waits) = (id.clone(), step.after.contains(id));
        button("chip id", clip(&id, 20))
            .named(format!("After {id}"))
            .about_step(&id)
            .pressed(waits)
            .on(move || {
                change(app, position, &|_, step| {
                    if waits {
                        step.after.retain(|need| *need != id)
                    } else {
                        step.after.push(id.clone())
                    }
                });
            })
    };
    others
        .chain(missing)
        .take(MOST_OFFERED)
        .map(toggle)
        .collect()
}

fn more(app: App, step: &Step, position: usize) -> Vec<View> {
    let sentence = |label: &str, value: &Option<Text>, slot: fn(&mut Step) -> &mut Option<Text>| {
        let set = move |text: String| {
            change(app, position, &|_, step| {
                *slot(step) = (!text.is_empty()).then(|| text.as_str().into())
            })
        };
        labelled(
            "field",
            label,
            text_box(value.as_deref().unwrap_or_default(), "", Box::new(set)),
        )
    };
    let confirm = move |confirm| change(app, position, &|_, step| step.confirm = confirm);
    vec![
        sentence("Purpose", &step.purpose, |step| &mut step.purpose),
        sentence("Done when", &step.done_when, |step| &mut step.done_when),
        check_box(
            "Ask for confirmation first",
            step.confirm,
            Box::new(confirm),
        ),
    ]
}
