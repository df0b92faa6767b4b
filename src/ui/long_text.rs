//! Takes in a long plan over several tasks, so that none of them holds up the page.

use super::App;
use super::widgets::*;
use crate::workbench::{Derivation, Setup};
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, HtmlTextAreaElement};

/// In bytes. A shorter text is worked out within its keystroke.
pub const LONG: usize = 20_000;

#[derive(Clone, Copy)]
pub struct Intake {
    app: App,
    /// Counts edits, so that work on an earlier one stops.
    serial: StoredValue<u32>,
}

impl App {
    pub fn intake(self) -> Intake {
        Intake { app: self, serial: self.typing_serial }
    }
}

impl Intake {
    pub fn typed(self, area: HtmlTextAreaElement) {
        /// A browser may insert text line by line, with an event for each, so beyond this only the last one counts.
        const AT_ONCE: u32 = 2_000;
        *self.serial.write_value() += 1;
        self.app.chosen.set(None);
        if area.text_length() < AT_ONCE {
            return self.app.type_plan(area.value());
        }
        self.later(move || match area.value() {
            text if text.len() < LONG => self.app.type_plan(text),
            text => self.begin(text),
        });
    }

    /// Left to the browser, a long text would be inserted and wrapped in one slow task, and then laid out again.
    pub fn pasted(self, event: &web_sys::Event) -> Option<()> {
        let pasted = event.unchecked_ref::<ClipboardEvent>().clipboard_data()?.get_data("text").ok();
        let pasted = pasted.filter(|text| text.len() >= LONG && self.app.shows("plan"))?.replace("\r\n", "\n");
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

    fn later(self, work: impl FnOnce() + 'static) {
        let serial = self.serial.get_value();
        after_render(move || {
            if self.serial.get_value() == serial {
                work();
            }
        });
    }

    fn begin(self, text: String) {
        let before = self.app.bench.read().setup().clone();
        let mut setup = before.clone();
        setup.scenario_mut().plan = text.into();
        self.app.save(&setup);
        let derivation = self.app.bench.read().begin(setup);
        self.carry_on(before, derivation);
    }

    fn carry_on(self, before: Setup, mut derivation: Derivation) {
        self.later(move || {
            if *self.app.bench.read().setup() != before {
                // Some other edit came between, and has put its own text in the editor.
            } else if derivation.advance() {
                self.carry_on(before, derivation);
            } else {
                self.app.conclude(derivation, Some(self.app.burst()));
            }
        });
    }
}
