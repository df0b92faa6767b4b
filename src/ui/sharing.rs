//! The Share dialog: a link to the present state, and the code to embed it.

use super::widgets::*;
use super::{App, host, library, route, saving};
use crate::course::CONTROLS;
use crate::workbench::Document;

/// Chat tools cut links at about this length.
const SAFE_LENGTH: usize = 2_000;

/// The present state; in a lesson, the lesson itself.
pub fn snapshot(app: App) -> Document {
    let bench = app.bench.read();
    Document {
        setup: bench.setup().clone(),
        moment: app.anchor(),
        present: false,
        ..bench.source.clone()
    }
}

pub fn sharing(app: App) -> View {
    let (document, fragment, copied) = (
        RwSignal::new(snapshot(app)),
        RwSignal::new(String::new()),
        RwSignal::new(None),
    );
    let builtin_lesson = app
        .bench
        .read()
        .name
        .strip_prefix(library::LESSON)
        .map(|name| format!("lesson={name}"));
    Effect::new(move || {
        let text = document.read().write();
        copied.set(None);
        match builtin_lesson.clone() {
            Some(named) => fragment.set(named),
            None => route::pack(&text.clone(), move |packed| {
                if document
                    .try_read()
                    .is_some_and(|document| document.write() == text)
                {
                    fragment.set(packed);
                }
            }),
        }
    });
    live(move || {
        let (shared, link) = (
            document.get(),
            format!("{}#{}", route::page_address(), fragment.get()),
        );
        let frame = format!(
            r#"<iframe src="{}?embed#{}" title="Replan" width="100%" height="720" sandbox="allow-scripts" style="border:0"></iframe>"#,
            route::single_file_address().replace('&', "&amp;"),
            fragment.get()
        );
        let what = if shared.lesson.is_some() {
            "The link opens this lesson from its start."
        } else {
            "The link holds the scenario, both policies, your answers and this moment. It is sent to no server."
        };
        let mut parts = vec![paragraph("", what), copy_row("Link", link.clone(), copied)];
        parts.push(if link.len() > SAFE_LENGTH {
            too_long(app, link.len(), shared.write())
        } else {
            nothing()
        });
        parts.push(if link.starts_with("http") {
            nothing()
        } else {
            paragraph(
                "hint",
                "This page is a file, so the link works only where that file is in the same place.",
            )
        });
        if shared.lesson.is_none() {
            let hide = CONTROLS.iter().map(|&(name, label)| {
                let set = move |is_shown: bool| {
                    let hide = &mut document.write().hide;
                    hide.retain(|hidden| **hidden != *name);
                    hide.extend((!is_shown).then(|| name.into()));
                };
                check_box(label, !shared.hide.contains(&name.into()), Box::new(set))
            });
            let present = check_box(
                "Open in large type",
                shared.present,
                Box::new(move |on| document.write().present = on),
            );
            parts.extend([
                heading("What it offers"),
                div("options", hide.chain([present]).collect()),
            ]);
        }
        parts.extend([
            heading("Embed just the lanes and the timeline"),
            copy_row("Embed code", frame, copied),
        ]);
        div("dialog-body", parts)
    })
}

fn copy_row(
    name: &'static str,
    content: String,
    copied: RwSignal<Option<(&'static str, bool)>>,
) -> View {
    let label = match copied.get().filter(|(which, _)| *which == name) {
        Some((_, true)) => "Copied".into(),
        Some((_, false)) => "Select it to copy".into(),
        None => format!("Copy the {}", name.to_ascii_lowercase()),
    };
    let shown = text_box(&content, "", Box::new(|_| {}))
        .attr("aria-label", name)
        .flag("readonly", true);
    let copy = move || {
        host::ask(
            "copy",
            &content,
            Box::new(move |done| _ = copied.try_set(Some((name, done.is_some())))),
        )
    };
    div(
        "inline",
        vec![
            shown,
            button(if name == "Link" { "primary" } else { "" }, label).on(copy),
        ],
    )
}

fn too_long(app: App, length: usize, document: String) -> View {
    let warning = paragraph(
        "ink revised",
        format!(
            "This link has {length} characters, and chat tools may cut it at about 2,000. A file is safer."
        ),
    );
    div(
        "inline",
        vec![
            warning,
            button("small", "Save as a file")
                .on(move || saving::save_json(app, "replan.json", &document)),
        ],
    )
}
