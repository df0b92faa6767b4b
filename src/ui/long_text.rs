//! Takes in a long plan over several tasks, so that none of them holds up the page.

use super::App;
use super::widgets::*;
use crate::workbench::{Derivation, Setup};
use std::cell::Cell;
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, HtmlTextAreaElement};

/// In bytes. A shorter text is worked out within its keystroke.
pub const LONG: usize = 20_000;

thread_local! {
    /// The editor, while it holds text that the workbench has not taken in.
    static AHEAD: Cell<Option<HtmlTextAreaElement>> = const { Cell::new(None) };
    /// Counts edits, so that work on an earlier one stops.
    static SERIAL: Cell<u32> = const { Cell::new(0) };
}

fn supersede(ahead: Option<HtmlTextAreaElement>) -> Option<HtmlTextAreaElement> {
    SERIAL.set(SERIAL.get() + 1);
    AHEAD.replace(ahead)
}

fn later(work: impl FnOnce() + 'static) {
    let serial = SERIAL.get();
    after_render(move || {
        if SERIAL.get() == serial {
            work();
        }
    });
}

impl App {
    /// Takes in at once what has been typed, so that an Undo or another edit comes after it.
    pub(super) fn flush_typing(self) {
        if let Some(area) = supersede(None) {
            self.type_plan(area.value());
        }
    }

    pub fn typed(self, area: HtmlTextAreaElement) {
        /// A browser may insert text line by line, with an event for each, so beyond this only the last one counts.
        const AT_ONCE: u32 = 2_000;
        supersede(Some(area.clone()));
        self.chosen.set(None);
        if area.text_length() < AT_ONCE {
            return self.flush_typing();
        }
        later(move || match area.value() {
            text if text.len() < LONG => self.flush_typing(),
            text => self.begin(text),
        });
    }

    /// Left to the browser, a long text would be inserted and wrapped in one slow task, and then laid out again.
    pub fn pasted(self, event: &web_sys::Event) -> Option<()> {
        let pasted = event
            .unchecked_ref::<ClipboardEvent>()
            .clipboard_data()?
            .get_data("text")
            .ok();
        let pasted = pasted
            .filter(|text| text.len() >= LONG && self.shows("plan"))?
            .replace("\r\n", "\n");
        let area = event_target::<HtmlTextAreaElement>(event);
        let (start, end) = (area.selection_start().ok()??, area.selection_end().ok()??);
        event.prevent_default();
        let _ = closest(event, ".editor")?.class_list().add_1("uncoloured");
        let old = js_sys::JsString::from(area.value());
        area.set_value(&format!(
            "{}{pasted}{}",
            String::from(old.slice(0, start)),
            String::from(old.slice(end, old.length()))
        ));
        self.typed(area);
        Some(())
    }

    fn begin(self, text: String) {
        let before = self.bench.read().setup().clone();
        let mut setup = before.clone();
        setup.scenario_mut().plan = text.into();
        self.save(&setup);
        let derivation = self.bench.read().begin(setup);
        self.carry_on(before, derivation);
    }

    fn carry_on(self, before: Setup, mut derivation: Derivation) {
        later(move || {
            if *self.bench.read().setup() != before {
                // Some other edit came between, and has put its own text in the editor.
                supersede(None);
            } else if derivation.advance() {
                self.carry_on(before, derivation);
            } else {
                supersede(None);
                self.conclude(derivation, Some(self.burst()));
            }
        });
    }
}
