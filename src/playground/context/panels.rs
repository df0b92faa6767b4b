//! What is open on the page. None of it is saved.

use crate::playground::session::{Command, Control};
use engine::data::Text;
use engine::plan::StepIndex;
use engine::scenario::Side;
use leptos::prelude::*;
use std::sync::Arc;

#[derive(Clone, Copy, Default)]
pub struct Panels {
    /// The left column's tab, once the visitor has chosen one.
    pub tab: RwSignal<Option<Tab>>,
    /// A phone shows the lanes or the left column, and never both.
    pub shows_run: RwSignal<Option<bool>>,
    pub is_folded: RwSignal<bool>,
    pub dialog: RwSignal<Option<Dialog>>,
    pub screen: RwSignal<Option<Screen>>,
    pub traces_as_text: RwSignal<bool>,
    /// The position of the remedy that their list highlights.
    pub lit_remedy: RwSignal<usize>,
    /// The id of the step under the pointer, which lights up everywhere.
    pub pointed: RwSignal<Option<Text>>,
    /// The step whose form is open, by its position and its id, since two steps may share an id.
    pub step_form: RwSignal<Option<(StepIndex, Text)>>,
}

/// A tab of the left column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tab {
    /// That of the open activity, such as a lesson.
    Activity,
    /// The one in which this is edited or shown.
    Of(Control),
}

impl Tab {
    pub const PLAN: Self = Self::Of(Control::Plan);
    pub const POLICY: Self = Self::Of(Control::Rules);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dialog {
    pub title: &'static str,
    pub is_wide: bool,
    /// It stays open when another scenario is opened behind it.
    pub is_lasting: bool,
    /// The lane that it is about.
    pub side: Option<Side>,
}

impl Dialog {
    pub const fn titled(title: &'static str) -> Self {
        Self {
            title,
            is_wide: false,
            is_lasting: false,
            side: None,
        }
    }

    pub const fn wide(self) -> Self {
        Self {
            is_wide: true,
            ..self
        }
    }

    pub const fn lasting(self) -> Self {
        Self {
            is_lasting: true,
            ..self
        }
    }

    pub const fn about(self, side: Side) -> Self {
        Self {
            side: Some(side),
            ..self
        }
    }
}

/// What a feature shows in place of the scenario, until something else is opened.
#[derive(Clone)]
pub struct Screen {
    pub header: ViewFn,
    pub main: ViewFn,
    pub dock: ViewFn,
    /// Gets the commands of the timeline's keys.
    pub on_key: Arc<dyn Fn(Command) + Send + Sync>,
}

/// A screen equals only its own clones.
impl PartialEq for Screen {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.on_key, &other.on_key)
    }
}

pub fn use_panels() -> Panels {
    expect_context()
}

impl Panels {
    /// The same panels, with no step pointed at or open.
    pub fn scoped(self) -> Self {
        Self {
            pointed: RwSignal::default(),
            step_form: RwSignal::default(),
            ..self
        }
    }

    pub fn open(self, dialog: Dialog) {
        self.dialog.set(Some(dialog));
    }

    pub fn close_dialog(self) {
        self.dialog.set(None);
    }

    pub fn show_tab(self, tab: Tab) {
        self.tab.set(Some(tab));
        self.shows_run.set(Some(false));
        self.is_folded.set(false);
    }

    pub fn show_run(self) {
        self.shows_run.set(Some(true));
        self.close_dialog();
    }

    pub fn is_pointing_at(self, step: Option<&Text>) -> bool {
        step.is_some() && self.pointed.read().as_ref() == step
    }

    pub fn point_at(self, step: Option<Text>) {
        if self.pointed.get_untracked() != step {
            self.pointed.set(step);
        }
    }

    /// Forgets what belonged to the scenario that was open.
    pub fn reset(self, is_guided: bool) {
        if is_guided || self.tab.get_untracked() == Some(Tab::Activity) {
            self.tab.set(None);
            self.shows_run.set(None);
            self.is_folded.set(false);
        }
        if self
            .dialog
            .get_untracked()
            .is_some_and(|dialog| !dialog.is_lasting)
        {
            self.close_dialog();
        }
    }
}
