//! The whole page.

use super::dialogs::Dialogs;
use super::header::Header;
use super::notices::Notices;
use super::sidebar::{PhoneTabs, Sidebar, use_tabs};
use super::{keyboard, theme, window};
use crate::session::{Session, is_embedded};
use crate::ui::browser::{address, storage::BrowserStorage};
use crate::ui::lanes::Stage;
use crate::ui::model::Connection;
use crate::ui::panels::Panels;
use crate::ui::scope::ScenarioScope;
use crate::ui::sharing::FileChooser;
use crate::ui::store::Store;
use crate::ui::timeline::Controls;

use leptos::prelude::*;

pub fn start() {
    let session = if is_embedded(&address::query()) {
        Session::embedded(&address::fragment())
    } else {
        theme::restore();
        Session::new(BrowserStorage::Local, &address::fragment())
    };
    if let Some(splash) = document().get_element_by_id("splash") {
        splash.remove();
    }
    mount_to_body(|| view! { <App session /> });
}

#[component]
fn App(session: Session) -> impl IntoView {
    let is_embedded = session.is_embedded();
    let (store, panels) = (Store::new(session), Panels::default());
    provide_context(store);
    provide_context(panels);
    provide_context(Connection::new(store));
    window::connect(store, panels);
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
