//! Messages across the top of the page.

use crate::course::HostedCourseNotice;
use crate::logs::PastedLog;
use crate::model::PlanRequestNotice;
use crate::panels::{Dialog, use_panels};
use crate::store::use_store;
use crate::teach::ErrandBar;
use crate::widgets::{Button, Glyph, Icon, IconButton};
use leptos::prelude::*;
use replan::session::{Command, Notice};

#[component]
pub fn Notices() -> impl IntoView {
    let (store, panels) = (use_store(), use_panels());
    let notice = store.select(|session| session.notice().cloned());
    view! {
        <div class="notices">
            <ShowLet some=notice let:notice>
                <div
                    class="notice"
                    class:good=notice.is_good_news()
                    class:revised=!notice.is_good_news()
                    role="alert"
                >
                    <Icon glyph=if notice.is_good_news() { Glyph::Check } else { Glyph::Warning } />
                    <p>{notice.to_string()}</p>
                    {(notice == Notice::DraftWaiting)
                        .then(|| {
                            view! {
                                <Button small=true on_press=move || panels.open(Dialog::Model)>
                                    "See the model's plan"
                                </Button>
                            }
                        })}
                    {if let Notice::LogPasted(text) = &notice {
                        Some(view! { <PastedLog text=text.clone() /> })
                    } else {
                        None
                    }}
                    <IconButton
                        glyph=Glyph::Cross
                        name="Dismiss"
                        on_press=move || store.send(Command::DismissNotice)
                    />
                </div>
            </ShowLet>
            <PlanRequestNotice />
            <HostedCourseNotice />
            <ErrandBar />
        </div>
    }
}
