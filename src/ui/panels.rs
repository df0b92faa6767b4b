//! What is open on the page. None of it is saved.

use leptos::prelude::*;
use replan::course::HandIn;
use replan::data::Text;
use replan::scenario::Side;
use replan::session::LessonRef;

#[derive(Clone, Copy, Default)]
pub struct Panels {
    /// The left column's tab, once the visitor has chosen one.
    pub tab: RwSignal<Option<Tab>>,
    /// A phone shows the lanes or the left column, and never both.
    pub shows_run: RwSignal<Option<bool>>,
    pub is_folded: RwSignal<bool>,
    pub dialog: RwSignal<Option<Dialog>>,
    pub teaching: RwSignal<TeachPage>,
    /// The id of the course that Lessons lists, once the visitor has chosen one.
    pub course: RwSignal<Option<Text>>,
    /// The text in "Records from a table".
    pub table: RwSignal<String>,
    /// A hand-in that was opened, until the visitor says what for.
    pub received: RwSignal<Option<Received>>,
    pub traces_as_text: RwSignal<bool>,
    /// The id of the step under the pointer, which lights up everywhere.
    pub pointed: RwSignal<Option<Text>>,
    /// The id of the step whose form is open.
    pub step_form: RwSignal<Option<Text>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tab {
    Lesson,
    Plan,
    World,
    Policy,
    Code,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialog {
    Help,
    Lessons,
    HandIn,
    Received,
    Teach,
    Share,
    Save,
    Sweep,
    ImportTools,
    Table,
    Json,
    /// With the one at this position lit.
    Remedies(usize),
    Revise(Side),
    Call(Side),
    Model,
    ModelLane(Side),
    Log,
    /// Of the run at this position.
    LogScenario(usize),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum TeachPage {
    #[default]
    Home,
    Course(Text),
    Lesson(LessonRef),
    HandOut(Text),
    Marks(Text),
}

#[derive(Clone)]
pub struct Received {
    pub file: String,
    pub text: String,
    pub hand_in: HandIn,
}

impl TeachPage {
    pub fn course(&self) -> Option<&Text> {
        match self {
            Self::Home => None,
            Self::Course(course) | Self::HandOut(course) | Self::Marks(course) => Some(course),
            Self::Lesson(lesson) => Some(&lesson.course),
        }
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

    pub fn teach(self, page: TeachPage) {
        self.teaching.set(page);
        self.open(Dialog::Teach);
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
    pub fn reset(self, is_lesson: bool) {
        if is_lesson || self.tab.get_untracked() == Some(Tab::Lesson) {
            self.tab.set(None);
            self.shows_run.set(None);
            self.is_folded.set(false);
        }
        self.course.set(None);
        if self.dialog.get_untracked() != Some(Dialog::Teach) {
            self.close_dialog();
        }
    }
}

impl Tab {
    pub fn title(self) -> &'static str {
        match self {
            Self::Lesson => "Lesson",
            Self::Plan => "Plan",
            Self::World => "World",
            Self::Policy => "Policy",
            Self::Code => "Code",
        }
    }
}

impl Dialog {
    pub fn title(self) -> &'static str {
        match self {
            Self::Help => "How Replan works",
            Self::Lessons => "Lessons",
            Self::HandIn => "Hand in your work",
            Self::Received => "A learner's work",
            Self::Teach => "Teach your own course",
            Self::Table => "Records from a table",
            Self::Json => "The scenario as JSON",
            Self::Remedies(_) => "This world's remedies",
            Self::Share => "Share",
            Self::Save => "Save and export",
            Self::Sweep => "Try every failure",
            Self::ImportTools => "Import your own tools",
            Self::Revise(_) => "Revise the plan",
            Self::Call(_) => "Call a tool",
            Self::Model => "Use a real model",
            Self::Log => "Open an agent's log",
            Self::LogScenario(_) => "Make a scenario of this",
            Self::ModelLane(_) => "Prompts and replies",
        }
    }
}
