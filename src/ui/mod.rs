//! The page: Leptos views of the workbench, and all access to the browser.

mod app;
mod breaking;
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
mod widgets;
mod workbench;
mod world_tab;

use crate::course::CONTROLS;
use app::{App, Tab};
use leptos::prelude::*;
use widgets::{Icon, button, icon};

pub fn start(on_ready: fn()) {
    std::panic::set_hook(Box::new(|panic| web_sys::console::error_1(&panic.to_string().into())));
    let app = App::new();
    // A link is unpacked first, so that nothing else shows in its place.
    route::follow(app, move || {
        widgets::find("#splash").inspect(|splash| splash.remove());
        leptos::mount::mount_to_body(move || page(app));
        on_ready();
    });
}

fn page(app: App) -> AnyView {
    keyboard::listen(app);
    route::listen(app);
    host::on_file(move |name, text| app.open_file(&name, text));
    let hidden =
        move || CONTROLS.iter().map(|(name, _)| *name).filter(|name| !app.shows(name)).collect::<Vec<_>>().join(" ");
    let mode = move || match () {
        () if route::is_embedded() => "embed",
        () if app.offers(Tab::Lesson) => "lesson",
        () if app.presenting.get() => "present",
        () => "play",
    };
    view! {
        <div class="app" data-tab=move || app.tab.get().name() data-hide=hidden data-mode=mode>
            {header::header(app)}
            {move || notice(app)}
            <main class:dimmed=move || app.bench.read().problem.is_some()>
                {vec![lesson::lesson(app), timeline::caption(app), workbench::workbench(app), lane::lane(app, 0), lane::lane(app, 1)]}
            </main>
            <footer class="dock">{timeline::controls(app)} {phone_tabs(app)}</footer>
            {vec![dialog::dialog(app), floating::tooltip(app)]}
        </div>
    }
    .into_any()
}

fn notice(app: App) -> Option<AnyView> {
    let message = app.notice.get()?;
    let dismiss = button("quiet", "Dismiss").icon_only(Icon::Cross).on(move || app.notice.set(None));
    Some(
        view! { <div class="notice" role="alert">{icon(Icon::Warning)} <p>{message.to_string()}</p> {dismiss}</div> }
            .into_any(),
    )
}

fn phone_tabs(app: App) -> AnyView {
    let tabs = move || {
        let tab = |tab: Tab| button("tab", tab.name()).pressed(app.tab.get() == tab).on(move || app.tab.set(tab));
        Tab::ALL.into_iter().filter(|tab| app.offers(*tab)).map(tab).collect::<Vec<_>>()
    };
    view! { <nav class="phone-tabs" aria-label="Views">{tabs}</nav> }.into_any()
}
