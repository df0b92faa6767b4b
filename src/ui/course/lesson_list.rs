//! The course at a glance, and progress in and out.

use crate::course::lessons;
use crate::data::Text;
use crate::present::Look;
use crate::session::{Command, LESSON};
use crate::ui::browser::files;
use crate::ui::panels::use_panels;
use crate::ui::sharing::use_file_chooser;
use crate::ui::store::use_store;
use crate::ui::widgets::{Button, ButtonLook, Status};
use leptos::prelude::*;

#[component]
pub fn LessonList() -> impl IntoView {
    let (store, panels, chooser) = (use_store(), use_panels(), use_file_chooser());
    let progress = store.select(|session| session.progress().clone());
    let solved = move || {
        lessons()
            .iter()
            .filter(|(name, _)| progress.read().of(&format!("{LESSON}{name}")).solved)
            .count()
    };
    let entries = lessons().iter().zip(1..).map(|((name, lesson), number)| {
        let name = StoredValue::new(Text::from(format!("{LESSON}{name}")));
        let status = move || match progress.read().of(&name.read_value()) {
            standing if standing.solved => {
                view! { <Status look=Look::Good>"Solved"</Status> }.into_any()
            }
            standing if standing.prediction.is_some() => {
                view! { <Status look=Look::Revised>"Started"</Status> }.into_any()
            }
            _ => view! { <span class="muted">"Not started"</span> }.into_any(),
        };
        let open = move || {
            store.send(Command::Open(name.get_value()));
            panels.close_dialog();
        };
        view! {
            <Button look=ButtonLook::Item on_press=open>
                <span>{format!("{number}. {}", lesson.title)}</span>
                <span class="hint">{status}</span>
            </Button>
        }
    });
    view! {
        <p class="muted">
            "Each takes a few minutes: you predict, watch, and then change something. You have solved "
            {solved} " of " {lessons().len()} ". Progress is kept in this browser."
        </p>
        <div class="syllabus">{entries.collect_view()}</div>
        <div class="buttons">
            <Button
                small=true
                on_press=move || files::download("replan-progress.json", &progress.read().write())
            >
                "Export progress"
            </Button>
            <Button small=true on_press=move || chooser.choose()>
                "Import progress"
            </Button>
        </div>
    }
}
