//! The page: Leptos views of the workbench, and all access to the browser.

mod app;
mod breaking;
mod button;
mod connection;
mod critic_panel;
mod dialog;
mod dom;
mod editor;
mod fields;
mod floating;
mod graph;
mod header;
mod host;
mod icons;
mod keyboard;
mod lane;
mod lesson;
mod lesson_list;
mod lesson_maker;
mod library;
mod long_text;
mod model_panel;
mod opening;
mod panes;
mod plan_tab;
mod question;
mod route;
mod rules_tab;
mod saving;
mod sharing;
mod step_form;
mod storage;
mod sweep;
mod timeline;
mod tool_list;
mod trace;
mod view;
mod widgets;
mod workbench;
mod world_tab;

use crate::course::CONTROLS;
use app::{App, Tab};
use widgets::*;

pub fn start(on_ready: fn()) {
    let app = App::new();
    // A link is unpacked first, so that nothing else shows in its place.
    route::follow(app, move || {
        find("#splash").inspect(|splash| splash.remove());
        leptos::mount::mount_to_body(move || {
            let mut drawn = page(app).build();
            drawn.mount(&gloo::utils::body(), None);
            std::mem::forget(drawn);
        });
        on_ready();
    });
}

fn page(app: App) -> View {
    keyboard::listen(app);
    route::listen(app);
    host::on_file(move |name, text| app.open_file(&name, text));
    let hidden = move || {
        CONTROLS
            .iter()
            .map(|(name, _)| *name)
            .filter(|name| !app.shows(name))
            .collect::<Vec<_>>()
            .join(" ")
    };
    let mode = move || match () {
        () if route::is_embedded() => "embed",
        () if app.offers(Tab::Lesson) => "lesson",
        () if app.presenting.get() => "present",
        () => "play",
    };
    let main = vec![
        lesson::lesson(app),
        timeline::caption(app),
        workbench::workbench(app),
        lane::lane(app, 0),
        lane::lane(app, 1),
    ];
    let parts = vec![
        header::header(app),
        live(move || notice(app).unwrap_or_else(nothing)),
        tag("main", main).computed(
            "class",
            Box::new(move || {
                if app.bench.read().error.is_some() {
                    "dimmed"
                } else {
                    ""
                }
                .into()
            }),
        ),
        el(
            "footer",
            "dock",
            vec![timeline::controls(app), live(move || phone_tabs(app))],
        ),
        dialog::dialog(app),
        floating::tooltip(app),
    ];
    div("app", parts)
        .computed("data-tab", Box::new(move || app.tab.get().name().into()))
        .computed("data-hide", Box::new(hidden))
        .computed("data-mode", Box::new(move || mode().into()))
}

fn notice(app: App) -> Option<View> {
    let message = app.notice.get()?;
    let dismiss = button("quiet", "Dismiss")
        .icon_only(Icon::Cross)
        .on(move || app.notice.set(None));
    Some(aria(
        "alert",
        "",
        "notice",
        vec![icon(Icon::Warning), paragraph("", message), dismiss],
    ))
}

fn phone_tabs(app: App) -> View {
    let tabs = move || {
        let tab = |tab: Tab| {
            button("tab", tab.name())
                .pressed(app.tab.get() == tab)
                .on(move || app.tab.set(tab))
        };
        Tab::ALL
            .into_iter()
            .filter(|tab| app.offers(*tab))
            .map(tab)
            .collect::<Vec<_>>()
    };
    el("nav", "phone-tabs", tabs()).attr("aria-label", "Views")
}
