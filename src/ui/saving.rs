//! The Save and export dialog.

use super::widgets::*;
use super::{App, host, route, sharing};
use crate::critic::Checked;
use crate::data::{read_document, to_json, words::clip};
use crate::export;
use crate::formats::Format;
use crate::present::Lane;
use crate::workbench::Document;

/// Downloads under the title of what is open.
pub fn save(app: App, ending: &str, text: &str) {
    let title = clip(app.bench.read().source.title(), 40).to_ascii_lowercase();
    let words: Vec<&str> = title
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    host::download(
        &format!(
            "{}.{ending}",
            if words.is_empty() {
                "untitled".into()
            } else {
                words.join("-")
            }
        ),
        text,
    );
}

pub fn readable(json: &str) -> String {
    read_document(json).map_or_else(
        |_| json.into(),
        |node| crate::data::to_pretty_json(&node.value()),
    )
}

pub fn save_json(app: App, ending: &str, json: &str) {
    save(app, ending, &readable(json));
}

type Export = fn(&Lane, usize) -> Option<String>;

const EXPORTS: [(&str, &str, Export); 4] = [
    ("Graph as SVG", "svg", export::svg),
    ("Trace as text", "txt", |lane, _| {
        Some(crate::present::trace_text(lane) + "\n")
    }),
    ("Trace as Markdown", "md", |lane, _| {
        Some(export::markdown(lane))
    }),
    ("Trace as JSON", "json", |lane, _| {
        Some(readable(&to_json(&crate::api::report(lane))))
    }),
];

type PlanExport = fn(&Checked) -> String;

const PLAN_EXPORTS: [(&str, &str, PlanExport); 4] = [
    ("Lines", "plan.txt", |checked| {
        Format::Lines.write(&checked.plan) + "\n"
    }),
    ("JSON", "plan.json", |checked| {
        Format::Json.write(&checked.plan) + "\n"
    }),
    ("Mermaid", "mmd", export::mermaid),
    ("DOT", "dot", export::dot),
];

pub fn saving(app: App) -> View {
    let bench = app.bench.read();
    let scenario = button("small", "Scenario file")
        .on(move || save_json(app, "json", &to_json(app.bench.read().scenario())));
    let work = button("small", "With answers and this moment").on(move || {
        save_json(
            app,
            "replan.json",
            &Document {
                lesson: None,
                ..sharing::snapshot(app)
            }
            .write(),
        )
    });
    let lesson = bench.source.lesson.clone().map(|lesson| {
        button("small", "Lesson file")
            .on(move || save_json(app, "lesson.json", &lesson.written.json()))
    });
    let mut parts = vec![
        heading("To open again, or to hand out"),
        div(
            "buttons",
            [scenario, work].into_iter().chain(lesson).collect(),
        ),
    ];
    let plan = PLAN_EXPORTS.map(|(label, ending, make)| {
        button("small", label)
            .named(format!("Plan as {label}"))
            .enabled(bench.error.is_none())
            .on(move || save(app, ending, &make(app.bench.read().checked())))
    });
    parts.extend([heading("The plan"), div("buttons", plan.into())]);
    for (side, lane) in bench.comparison.lanes.iter().enumerate() {
        let exports = EXPORTS.map(|(label, ending, make)| {
            let is_possible = ending != "svg"
                || crate::present::layout::Layout::new(lane, lane.state_at(app.moment()).version)
                    .is_some();
            button("small", label)
                .named(format!("{label}, {} lane", ["left", "right"][side]))
                .enabled(is_possible)
                .on(move || {
                    let made = make(&app.bench.read().comparison.lanes[side], app.moment());
                    made.inspect(|text| {
                        save(app, &format!("{}.{ending}", ["left", "right"][side]), text)
                    });
                })
        });
        parts.extend([
            heading(format!("{} {}", lane.name, lane.noun())),
            div("buttons", exports.into()),
        ]);
    }
    if route::page_address().starts_with("http") {
        let link = worded("a", "", "Download replan.html")
            .attr("href", &route::single_file_address())
            .attr("download", "replan.html");
        parts.push(div(
            "",
            vec![
                bold("Offline "),
                link,
                paragraph(
                    "hint",
                    "The whole playground in one file, which runs with no network.",
                ),
            ],
        ));
    }
    div("dialog-body", parts)
}
