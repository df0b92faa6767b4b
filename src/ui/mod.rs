//! The page: Leptos views of the workbench, and all access to the browser.

mod app;
mod breaking;
mod critic_panel;
mod dialog;
mod dom;
mod editor;
mod fields;
mod floating;
mod graph;
mod header;
mod icons;
mod keyboard;
mod lane;
mod panes;
mod plan_tab;
mod question;
mod rules_tab;
mod step_form;
mod storage;
mod sweep;
mod timeline;
mod tool_list;
mod trace;
mod widgets;
mod workbench;
mod world_tab;

use app::{App, Tab};
use leptos::prelude::*;
use widgets::{Icon, button, icon};

pub fn start() {
    std::panic::set_hook(Box::new(|panic| web_sys::console::error_1(&panic.to_string().into())));
    if let Some(splash) = document().get_element_by_id("splash") {
        splash.remove();
    }
    leptos::mount::mount_to_body(page);
}

fn page() -> AnyView {
    let app = App::restore();
    keyboard::listen(app);
    view! {
        <div class="app" data-tab=move || app.tab.get().name()>
            {header::header(app)}
            {move || notice(app)}
            <main class:dimmed=move || app.bench.read().problem.is_some()>
                {timeline::caption(app)}
                {workbench::workbench(app)}
                {lane::lane(app, 0)}
                {lane::lane(app, 1)}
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
        Tab::ALL
            .map(|tab| button("tab", tab.name()).pressed(app.tab.get() == tab).on(move || app.tab.set(tab)))
            .into_iter()
            .collect::<Vec<_>>()
    };
    view! { <nav class="phone-tabs" aria-label="Views">{tabs}</nav> }.into_any()
}
