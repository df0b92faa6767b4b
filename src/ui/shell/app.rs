//! The whole page.

use super::dialogs::Dialogs;
use super::header::Header;
use super::notices::Notices;
use super::sidebar::{PhoneTabs, Sidebar, use_tabs};
use super::{keyboard, theme, window};
use crate::session::{Command, CourseCommand, Route, Session, is_embedded};
use crate::ui::browser::{address, single_file, storage::BrowserStorage};
use crate::ui::course::HostedCourse;
use crate::ui::lanes::Stage;
use crate::ui::marking::Marking;
use crate::ui::model::Connection;
use crate::ui::panels::Panels;
use crate::ui::scope::ScenarioScope;
use crate::ui::sharing::{FileChooser, Opener};
use crate::ui::store::{Store, use_store};
use crate::ui::timeline::Controls;
use crate::ui::widgets::Keyed;
use leptos::prelude::*;

pub fn start() {
    let mut session = if is_embedded(&address::query()) {
        Session::embedded(&address::fragment())
    } else {
        theme::restore();
        Session::new(BrowserStorage::Local, &address::fragment())
    };
    if let Some(Ok(Route::Course(course))) =
        single_file::course().map(|packed| Route::parse(packed.trim()))
    {
        let _ = session.apply(Command::Course(CourseCommand::Offer(course)));
    }
    if let Some(splash) = document().get_element_by_id("splash") {
        let _ = splash.set_attribute("hidden", "");
    }
    mount_to_body(|| view! { <App session /> });
}

/// Clearing the computer starts a new visit, and so drops all that the page holds in memory.
#[component]
fn App(session: Session) -> impl IntoView {
    let store = Store::new(session);
    provide_context(store);
    provide_context(HostedCourse::from_address(store));
    view! {
        <Keyed by=store.select(Session::visit)>
            <Visit />
        </Keyed>
    }
}

#[component]
fn Visit() -> impl IntoView {
    let (store, panels, marking) = (use_store(), Panels::default(), Marking::default());
    let is_embedded = store.peek(Session::is_embedded);
    provide_context(panels);
    provide_context(marking);
    provide_context(Connection::new(store));
    window::connect(store, Opener::in_context());
    keyboard::listen(store);
    Effect::watch(
        move || store.name.track(),
        move |_, _, _| panels.reset(store.peek(|session| session.lesson().is_some())),
        false,
    );
    let (is_presenting, tabs) = (store.select(Session::is_presenting), use_tabs());
    view! {
        <div class="replan" class:presenting=is_presenting>
            <div
                class="app"
                class:embedded=is_embedded
                class:folded=move || panels.is_folded.get() && !is_presenting.get()
                class:shows-run=move || tabs.shows_run.get() || is_presenting.get()
            >
                <FileChooser>
                    <Show when=move || !is_embedded>
                        <Header />
                    </Show>
                    <Notices />
                    <main>
                        <ScenarioScope>
                            <Show when=move || !is_embedded>
                                <Sidebar tabs />
                            </Show>
                            <Stage />
                        </ScenarioScope>
                    </main>
                    <footer class="dock">
                        <Controls />
                        <Show when=move || !is_embedded>
                            <PhoneTabs tabs />
                        </Show>
                    </footer>
                    <Dialogs />
                </FileChooser>
            </div>
        </div>
    }
}
