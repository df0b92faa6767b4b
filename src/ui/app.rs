//! The page's few signals, and the actions that change them.

use super::connection::Connection;
use super::dialog::Dialog;
use super::fields::Draft;
use super::{library, route, storage};
use crate::course::Progress;
use crate::data::Text;
use crate::plan::Edit;
use crate::present::Anchor;
use crate::scenario::{self, Scenario};
use crate::workbench::{Derivation, Document, Setup, Workbench, saved};
use leptos::prelude::*;

/// A pause this long, in milliseconds, ends a burst of typing that Undo takes back as one.
const TYPING_PAUSE: f64 = 800.0;
/// The cursor that stays at the end, so that an edit shows its outcome at once.
const END: usize = usize::MAX;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tab {
    Lesson,
    Run,
    Trace,
    Plan,
    World,
    Rules,
}

impl Tab {
    pub const ALL: [Self; 6] = [
        Self::Lesson,
        Self::Run,
        Self::Trace,
        Self::Plan,
        Self::World,
        Self::Rules,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Lesson => "Lesson",
            Self::Run => "Run",
            Self::Trace => "Trace",
            Self::Plan => "Plan",
            Self::World => "World",
            Self::Rules => "Rules",
        }
    }
}

#[derive(Default)]
pub(super) struct Scratch {
    /// The other scenarios that have been open, with their undo histories.
    pub shelf: Vec<Workbench>,
    /// What the address with no fragment shows.
    pub own: Text,
    burst: u32,
    last_typed: f64,
    storage_is_failing: bool,
}

/// A pointer, because hundreds of closures capture it.
#[derive(Clone, Copy)]
pub struct App(&'static Signals);

impl std::ops::Deref for App {
    type Target = Signals;

    fn deref(&self) -> &Signals {
        self.0
    }
}

pub struct Signals {
    pub bench: RwSignal<Workbench>,
    pub(super) cursor: RwSignal<usize>,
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
    pub connection: Connection,

    pub presenting: RwSignal<bool>,
    pub progress: RwSignal<Progress>,
    /// What the lesson's last check found still wrong.
    pub verdict: RwSignal<Option<Vec<String>>>,
    pub(super) scratch: StoredValue<Scratch>,
}

impl App {
    /// The bench is empty until the address has been followed.
    pub fn new() -> Self {
        let empty = Scenario::default();
        let own = storage::get(storage::CURRENT)
            .unwrap_or_else(|| scenario::DEFAULT.into())
            .into();
        Self(Box::leak(Box::new(Signals {
            bench: RwSignal::new(Workbench::new(
                "".into(),
                Document::of(Setup::of(empty.into())),
                None,
            )),
            cursor: RwSignal::new(0),
            connection: Connection::new(),

            presenting: RwSignal::new(false),
            progress: RwSignal::new(library::progress()),
            verdict: RwSignal::new(None),
            playing: RwSignal::new(false),
            traces_as_text: RwSignal::new(false),
            tab: RwSignal::new(Tab::Run),
            pointed: RwSignal::new(None),
            chosen: RwSignal::new(None),
            notice: RwSignal::new(None),
            dialog: RwSignal::new(None),
            draft: RwSignal::new(None),
            scratch: StoredValue::new(Scratch {
                own,
                ..Scratch::default()
            }),
        })))
    }

    /// Whether a control is on offer. A lesson offers none until its run has been watched.
    pub fn shows(self, control: &str) -> bool {
        let bench = self.bench.read();
        match &bench.source.lesson {
            _ if route::is_embedded() => false,
            Some(_) if control == "picker" => true,
            Some(lesson) => {
                lesson.shows(control)
                    && (lesson.choices.is_empty() || self.progress.read().of(&bench.name).watched)
            }
            None => !bench.source.hide.iter().any(|hidden| **hidden == *control),
        }
    }

    /// The timeline waits for a lesson's prediction.
    pub fn awaits_prediction(self) -> bool {
        let bench = self.bench.read();
        let asks = bench
            .source
            .lesson
            .as_ref()
            .is_some_and(|lesson| !lesson.choices.is_empty());
        asks && !route::is_embedded() && self.progress.read().of(&bench.name).prediction.is_none()
    }

    /// The tab that the workbench has open, which on a wide page is beside the lanes.
    pub fn workbench_tab(self) -> Tab {
        match self.tab.get() {
            Tab::World if self.shows("world") => Tab::World,
            Tab::Rules if self.shows("rules") => Tab::Rules,
            _ => Tab::Plan,
        }
    }

    pub fn offers(self, tab: Tab) -> bool {
        match tab {
            Tab::Lesson => self.bench.read().source.lesson.is_some() && !route::is_embedded(),
            Tab::World => self.shows("world"),
            Tab::Rules => self.shows("rules"),
            Tab::Plan => !route::is_embedded(),
            Tab::Run | Tab::Trace => true,
        }
    }

    pub fn last_moment(self) -> usize {
        self.bench.read().comparison.last_moment()
    }

    pub fn moment(self) -> usize {
        if self.awaits_prediction() {
            0
        } else {
            self.cursor.get().min(self.last_moment())
        }
    }

    /// Whether a lane is waiting for the user at this moment.
    pub fn is_asking(self) -> bool {
        self.bench.read().comparison.is_waiting() && self.moment() == self.last_moment()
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
        if self.awaits_prediction() {
            return;
        }
        self.cursor.set(cursor_for(&self.bench.read(), moment));
        self.save_moment();
    }

    fn save_moment(self) {
        storage::set(
            &storage::moment_key(&self.bench.read().name),
            &saved::write_moment(self.anchor()),
        );
    }

    pub fn anchor(self) -> Anchor {
        self.bench.read().comparison.anchor(self.moment())
    }

    pub fn edit(self, change: impl FnOnce(&mut Scenario)) {
        self.edit_setup(|setup| change(setup.scenario_mut()));
    }

    pub fn edit_setup(self, change: impl FnOnce(&mut Setup)) {
        self.flush_typing();
        let mut setup = self.bench.read().setup().clone();
        change(&mut setup);
        self.draft.set(None);
        self.commit(setup, None);
    }

    pub fn type_plan(self, text: String) {
        let scenario = Scenario {
            plan: text.into(),
            ..self.bench.read().scenario().clone()
        };
        self.type_into(scenario);
    }

    /// An edit that is part of a burst of typing.
    pub fn type_into(self, scenario: Scenario) {
        let setup = Setup {
            scenario: scenario.into(),
            ..self.bench.read().setup().clone()
        };
        self.commit(setup, Some(self.burst()));
    }

    pub(super) fn burst(self) -> u32 {
        let (mut scratch, now) = (self.scratch.write_value(), js_sys::Date::now());
        scratch.burst += u32::from(now - scratch.last_typed > TYPING_PAUSE);
        scratch.last_typed = now;
        scratch.burst
    }

    pub fn edit_steps(self, edits: &[Edit]) {
        let text = self.bench.read().text_with(edits);
        if let Some(text) = text {
            self.chosen.set(None);
            self.rewrite_plan(text);
        }
    }

    /// Puts the same plan, or an edit of it, in one of our notations.
    pub fn rewrite_plan(self, text: String) {
        let plan = self.bench.read().reading.plan.clone();
        self.edit(|scenario| {
            scenario.declare_built_ins(&plan);
            scenario.plan = text.into();
        });
    }

    pub fn reset(self) {
        let original = self.bench.read().source.setup.clone();
        self.edit_setup(|setup| *setup = original);
        self.close_forms();
        self.go_to(0);
    }

    pub fn undo_or_redo(self, way: fn(&mut Workbench)) {
        self.flush_typing();
        let steps = || self.bench.read().reading.plan.steps.len();
        let before = steps();
        way(&mut self.bench.write());
        self.draft.set(None);
        if steps() != before {
            self.chosen.set(None);
        }
        self.save(self.bench.read().setup());
    }

    pub(super) fn close_forms(self) {
        self.chosen.set(None);
        self.draft.set(None);
    }

    fn commit(self, setup: Setup, burst: Option<u32>) {
        // Saved before the engine sees it, so that even a crash loses nothing.
        self.save(&setup);
        let derivation = self.bench.read().begin(setup);
        self.conclude(derivation, burst);
    }

    pub(super) fn conclude(self, derivation: Derivation, burst: Option<u32>) {
        self.playing.set(false);
        self.verdict.set(None);
        self.bench.write().conclude(derivation, burst);
        if self.is_asking() {
            // A cursor left at the end would leap ahead once the question is answered.
            self.cursor.set(self.last_moment());
        }
        self.save_moment();
    }

    pub(super) fn save(self, setup: &Setup) {
        let name = self.bench.read().name.clone();
        library::remember(&name, &self.bench.read().source);
        let is_failing = !storage::set(
            &storage::work_key(&name),
            &Document::of(setup.clone()).write(),
        ) && !route::is_embedded();
        let was_failing = std::mem::replace(
            &mut self.scratch.write_value().storage_is_failing,
            is_failing,
        );
        if is_failing && !was_failing {
            let message = "This browser's storage is blocked or full, so your edits last only until you close or reload the page.";
            self.notice.set(Some(message.into()));
        }
    }
}

pub(super) fn cursor_for(bench: &Workbench, moment: usize) -> usize {
    if bench.comparison.is_over_at(moment) {
        END
    } else {
        moment.min(bench.comparison.last_moment())
    }
}
