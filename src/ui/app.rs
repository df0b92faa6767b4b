//! The page's few signals, and the actions that change them.

use super::dialog::Dialog;
use super::fields::Draft;
use super::storage;
use crate::data::Text;
use crate::plan::Edit;
use crate::present::Anchor;
use crate::scenario::{self, Scenario};
use crate::workbench::{Setup, Workbench, saved};
use leptos::prelude::*;

/// A pause this long, in milliseconds, ends a burst of typing that Undo takes back as one.
const TYPING_PAUSE: f64 = 800.0;
/// The cursor that stays at the end, so that an edit shows its outcome at once.
const END: usize = usize::MAX;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tab {
    Run,
    Trace,
    Plan,
    World,
    Rules,
}

impl Tab {
    pub const ALL: [Self; 5] = [Self::Run, Self::Trace, Self::Plan, Self::World, Self::Rules];

    pub fn name(self) -> &'static str {
        match self {
            Self::Run => "Run",
            Self::Trace => "Trace",
            Self::Plan => "Plan",
            Self::World => "World",
            Self::Rules => "Rules",
        }
    }

    /// The workbench's tab, where it is shown beside the lanes.
    pub fn beside_lanes(self) -> Self {
        if matches!(self, Self::Run | Self::Trace) { Self::Plan } else { self }
    }
}

#[derive(Default)]
struct Scratch {
    /// The other scenarios that have been open, with their undo histories.
    shelf: Vec<Workbench>,
    burst: u32,
    last_typed: f64,
    storage_is_failing: bool,
}

#[derive(Clone, Copy)]
pub struct App {
    pub bench: RwSignal<Workbench>,
    cursor: RwSignal<usize>,
    pub playing: RwSignal<bool>,
    pub traces_as_text: RwSignal<bool>,
    pub tab: RwSignal<Tab>,
    /// The id of the step under the pointer or the focus.
    pub pointed: RwSignal<Option<Text>>,
    /// The position of the step that is open in the form.
    pub chosen: RwSignal<Option<usize>>,
    pub notice: RwSignal<Option<Text>>,
    pub dialog: RwSignal<Option<Dialog>>,
    pub draft: RwSignal<Option<Draft>>,
    scratch: StoredValue<Scratch>,
}

impl App {
    pub fn restore() -> Self {
        let name = storage::get(storage::CURRENT).filter(|name| scenario::builtin(name).is_ok());
        let (bench, cursor, notice) = load(name.as_deref().unwrap_or(scenario::DEFAULT));
        Self {
            bench: RwSignal::new(bench),
            cursor: RwSignal::new(cursor),
            playing: RwSignal::new(false),
            traces_as_text: RwSignal::new(false),
            tab: RwSignal::new(Tab::Run),
            pointed: RwSignal::new(None),
            chosen: RwSignal::new(None),
            notice: RwSignal::new(notice),
            dialog: RwSignal::new(None),
            draft: RwSignal::new(None),
            scratch: StoredValue::default(),
        }
    }

    pub fn last_moment(self) -> usize {
        self.bench.read().comparison.last_moment()
    }

    pub fn moment(self) -> usize {
        self.cursor.get().min(self.last_moment())
    }

    /// Whether a lane is waiting for the user at this moment.
    pub fn is_asking(self) -> bool {
        self.bench.read().comparison.is_waiting() && self.moment() == self.last_moment()
    }

    pub fn is_pointed(self, id: &str) -> bool {
        self.pointed.read().as_deref() == Some(id)
    }

    pub fn point_at(self, id: Option<Text>) {
        if self.pointed.get_untracked() != id {
            self.pointed.set(id);
        }
    }

    pub fn go_to(self, moment: usize) {
        self.playing.set(false);
        self.show(moment);
    }

    /// Moves the cursor and leaves playing as it is.
    pub fn show(self, moment: usize) {
        self.cursor.set(cursor_for(&self.bench.read(), moment));
        self.save_moment();
    }

    fn save_moment(self) {
        storage::set(&storage::moment_key(&self.bench.read().name), &saved::write_moment(self.anchor()));
    }

    fn anchor(self) -> Anchor {
        self.bench.read().comparison.anchor(self.moment())
    }

    pub fn open(self, name: &str) {
        if *self.bench.read().name == *name {
            return;
        }
        let shelved = {
            let shelf = &mut self.scratch.write_value().shelf;
            shelf.iter().position(|bench| *bench.name == *name).map(|place| shelf.swap_remove(place))
        };
        let bench = shelved.unwrap_or_else(|| {
            let (bench, _, notice) = load(name);
            self.notice.set(notice);
            bench
        });
        let previous = std::mem::replace(&mut *self.bench.write(), bench);
        self.scratch.write_value().shelf.push(previous);
        storage::set(storage::CURRENT, name);
        self.close_forms();
        self.go_to(0);
    }

    pub fn edit(self, change: impl FnOnce(&mut Scenario)) {
        self.edit_setup(|setup| change(setup.scenario_mut()));
    }

    pub fn edit_setup(self, change: impl FnOnce(&mut Setup)) {
        let mut setup = self.bench.read().setup().clone();
        change(&mut setup);
        self.draft.set(None);
        self.commit(setup, None);
    }

    pub fn type_plan(self, text: String) {
        let scenario = Scenario { plan: text.into(), ..self.bench.read().scenario().clone() };
        self.type_into(scenario);
    }

    /// An edit that is part of a burst of typing.
    pub fn type_into(self, scenario: Scenario) {
        let burst = {
            let (mut scratch, now) = (self.scratch.write_value(), js_sys::Date::now());
            scratch.burst += u32::from(now - scratch.last_typed > TYPING_PAUSE);
            scratch.last_typed = now;
            scratch.burst
        };
        let mut setup = self.bench.read().setup().clone();
        setup.scenario = scenario.into();
        self.commit(setup, Some(burst));
    }

    pub fn edit_steps(self, edits: &[Edit]) {
        let text = self.bench.read().text_with(edits);
        if let Some(text) = text {
            self.chosen.set(None);
            self.edit(|scenario| scenario.plan = text.into());
        }
    }

    pub fn reset(self) {
        let original = self.bench.read().original();
        self.edit_setup(|setup| *setup = original.unwrap_or_else(|| setup.clone()));
        self.close_forms();
        self.go_to(0);
    }

    pub fn travel(self, way: fn(&mut Workbench)) {
        way(&mut self.bench.write());
        self.close_forms();
        self.save(self.bench.read().setup());
    }

    fn close_forms(self) {
        self.chosen.set(None);
        self.draft.set(None);
    }

    fn commit(self, setup: Setup, burst: Option<u32>) {
        // Saved before the engine sees it, so that even a crash loses nothing.
        self.save(&setup);
        self.playing.set(false);
        self.bench.write().commit(setup, burst);
        if self.is_asking() {
            // A cursor left at the end would leap ahead once the question is answered.
            self.cursor.set(self.last_moment());
        }
        self.save_moment();
    }

    fn save(self, setup: &Setup) {
        let name = self.bench.read().name.clone();
        let is_failing = !storage::set(&storage::work_key(&name), &saved::write(&name, setup));
        let was_failing = std::mem::replace(&mut self.scratch.write_value().storage_is_failing, is_failing);
        if is_failing && !was_failing {
            let message = "This browser's storage is blocked or full, so your edits last only until you close or reload the page.";
            self.notice.set(Some(message.into()));
        }
    }
}

fn cursor_for(bench: &Workbench, moment: usize) -> usize {
    if bench.comparison.is_over_at(moment) { END } else { moment.min(bench.comparison.last_moment()) }
}

/// Saved work that cannot be read is set aside, never overwritten.
fn load(name: &str) -> (Workbench, usize, Option<Text>) {
    // The failure page finds the user's text through this, should opening it crash.
    storage::set(storage::CURRENT, name);
    let key = storage::work_key(name);
    let stored = storage::get(&key).map(|text| saved::read(&text).map_err(|problem| (problem, text)));
    let (setup, notice) = match stored {
        Some(Ok(setup)) => (Some(setup), None),
        Some(Err((problem, text))) => {
            let kept_as = storage::set_aside(&key, &text);
            let message = format!(
                "Your saved edits could not be opened, so this is the original. {} They are kept in this browser's storage as {kept_as}.",
                problem.message
            );
            (None, Some(message.into()))
        }
        None => (None, None),
    };
    let setup = setup.unwrap_or_else(|| Setup::of(scenario::builtin(name).unwrap_or_default()));
    let bench = Workbench::new(name.into(), setup);
    let anchor = storage::get(&storage::moment_key(name)).and_then(|text| saved::read_moment(&text));
    let cursor = anchor.map_or(0, |anchor| cursor_for(&bench, bench.comparison.moment_of(anchor)));
    (bench, cursor, notice)
}
