//! Messages across the top of the page.

use crate::session::{Command, Notice};
use crate::ui::course::HostedCourseNotice;
use crate::ui::logs::PastedLog;
use crate::ui::model::PlanRequestNotice;
use crate::ui::panels::{Dialog, use_panels};
use crate::ui::store::use_store;
use crate::ui::teach::ErrandBar;
use crate::ui::widgets::{Button, Glyph, Icon, IconButton};
use leptos::prelude::*;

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
