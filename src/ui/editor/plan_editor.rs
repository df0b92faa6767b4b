//! The textarea, and how what is typed there reaches the session.

use super::backdrop::{Backdrop, step_at};
use super::caret;
use super::completions::{Completer, Completions};
use crate::panels::use_panels;
use crate::store::use_store;
use leptos::ev::{ClipboardEvent, InputEvent, KeyboardEvent, MouseEvent};
use leptos::html::{Div, Textarea};
use leptos::prelude::*;
use replan::course::Control;
use replan::editing::{self, Edit};
use replan::session::{Command, LONG_PLAN, LogCommand, Session, is_private};
use std::time::Duration;

/// A browser may insert text line by line, with an event for each. Beyond this length only the last one counts.
const SENT_AT_ONCE: u32 = 2_000;

const USUAL_COLUMNS: usize = 40;

#[component]
pub fn PlanEditor(area: NodeRef<Textarea>) -> impl IntoView {
    let (store, panels) = (use_store(), use_panels());
    let (backdrop, completer) = (NodeRef::<Div>::new(), Completer::new(store));
    let text = store.select(|session| session.plan_text().clone());
    let is_long = Memo::new(move |_| {
        text.read().len() >= LONG_PLAN || store.text.read().text().len() >= LONG_PLAN
    });
    let lines = Memo::new(move |_| {
        if is_long.get() {
            Vec::new()
        } else {
            editing::lines(&store.text.read())
        }
    });

    // Roughly, with wrapping, so that the editor asks for the height that its text needs.
    let rows = Memo::new(move |_| {
        text.read()
            .lines()
            .take(20)
            .map(|line| line.len() / USUAL_COLUMNS + 1)
            .sum::<usize>()
    });

    // The textarea holds typing that the session has not been sent.
    let is_ahead = RwSignal::new(false);
    // An input method's keystrokes all count as its first, so that Undo never stops in the middle of a word.
    let composing_since = StoredValue::new(None);
    let send = move || {
        let (Some(true), Some(Some(area))) =
            (is_ahead.try_get_untracked(), area.try_get_untracked())
        else {
            return;
        };
        let (typed, at_ms) = (
            area.value(),
            composing_since
                .get_value()
                .unwrap_or_else(js_sys::Date::now),
        );
        completer.suggest_at(
            caret::caret(&area, &typed)
                .filter(|_| typed.len() < LONG_PLAN && area.matches(":focus") == Ok(true)),
        );
        store.send(Command::Type {
            edit: Edit::SetPlan(typed.into()),
            at_ms,
        });
        is_ahead.set(false);
    };
    let typed = move || {
        is_ahead.set(true);
        panels.step_form.set(None);
        match area.get() {
            Some(area) if area.text_length() >= SENT_AT_ONCE => set_timeout(send, Duration::ZERO),
            _ => send(),
        }
    };
    Effect::new(move || {
        if let Some(area) = area.get().filter(|_| !is_ahead.get()) {
            caret::set_text(&area, &text.read());
        }
    });

    let accept = Callback::new(move |(accepted, caret): (String, usize)| {
        if let Some(area) = area.get() {
            caret::set_text_and_caret(&area, &accepted, caret);
            typed();
        }
    });
    let key_down = move |event: KeyboardEvent| {
        // So that an Undo comes after the typing.
        send();
        if let Some(accepted) = completer.handle(&event) {
            accept.run(accepted);
        }
    };
    // True if the text was a log, and was kept out.
    let divert = move |inserted: &str| {
        let is_saved = store.offers(Control::Plan) && !store.peek(Session::is_embedded);
        let is_a_log = is_saved && is_private(inserted);
        if is_a_log {
            store.send(Command::Log(LogCommand::Offer(inserted.into())));
        }
        is_a_log
    };
    let before_input = move |event: InputEvent| {
        if event.input_type() != "insertFromPaste"
            && event.data().is_some_and(|inserted| divert(&inserted))
        {
            event.prevent_default();
        }
    };
    let paste = move |event: ClipboardEvent| {
        let pasted = event
            .clipboard_data()
            .and_then(|data| data.get_data("text").ok());
        if pasted.as_deref().is_some_and(divert) {
            return event.prevent_default();
        }
        let long = pasted.filter(|pasted| pasted.len() >= LONG_PLAN && store.offers(Control::Plan));
        if let Some((pasted, area)) = long.zip(area.get()) {
            event.prevent_default();
            // Left to the browser, it would be wrapped in one slow task, and then laid out again unwrapped.
            let _ = area.class_list().add_1("long");
            caret::replace_selection(&area, &pasted.replace("\r\n", "\n"));
            typed();
        }
    };
    let point = move |event: MouseEvent| {
        panels.point_at(
            backdrop
                .get()
                .and_then(|backdrop| step_at(&backdrop, &lines.read(), event.client_y().into())),
        );
    };

    view! {
        <div class="editor" style=("--rows", move || rows.get().to_string())>
            <div class="sheet">
                <Backdrop lines node_ref=backdrop />
                <textarea
                    node_ref=area
                    class:long=is_long
                    aria-label="Plan"
                    aria-autocomplete="list"
                    aria-activedescendant=move || completer.chosen_id()
                    aria-invalid=move || store.text.read().error.is_some().to_string()
                    readonly=move || !store.offers(Control::Plan)
                    placeholder="E1 = tool('argument'), or paste any plan"
                    spellcheck="false"
                    autocapitalize="off"
                    autocomplete="off"
                    on:input=move |_| typed()
                    on:keydown=key_down
                    on:paste=paste
                    on:beforeinput=before_input
                    on:compositionstart=move |_| {
                        composing_since.set_value(Some(js_sys::Date::now()))
                    }
                    on:compositionend=move |_| {
                        send();
                        composing_since.set_value(None);
                    }
                    on:blur=move |_| {
                        send();
                        completer.suggest_at(None);
                    }
                    on:mousedown=move |_| completer.suggest_at(None)
                    on:mousemove=point
                    on:mouseleave=move |_| panels.point_at(None)
                ></textarea>
            </div>
            <Completions completer backdrop on_accept=accept />
        </div>
    }
}
