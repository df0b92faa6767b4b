//! Messages across the top of the page.

use crate::playground::context::{
    DownloadStatus, Outlet, Slot, UnsavedWarning, use_features, use_file_chooser, use_store,
};
use crate::playground::session::Command;
use crate::widgets::{JobStatus, NoticeBar};
use leptos::prelude::*;

#[component]
pub fn Notices() -> impl IntoView {
    let (store, features) = (use_store(), use_features());
    let notice = store.select(|session| session.notice.clone());
    view! {
        <div class="notices">
            <UnsavedWarning />
            <ShowLet some=notice let:notice>
                <NoticeBar
                    text=notice.text
                    is_good_news=notice.is_good_news
                    on_dismiss=move || store.send(Command::DismissNotice)
                />
            </ShowLet>
            <Show when=move || features.needs_a_notice()>
                <div class="notice plain">
                    <DownloadStatus />
                </div>
            </Show>
            <JobStatus job=use_file_chooser().job />
            <Outlet of=Slot::Notices />
        </div>
    }
}
