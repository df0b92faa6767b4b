//! The one modal dialog.

use super::App;
use super::widgets::*;
use crate::course::Recipe;
use wasm_bindgen::JsCast;
use web_sys::HtmlDialogElement;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialog {
    Sweep,
    Revise(usize),
    Call(usize),
    Lessons,
    Share,
    Save,
    MakeLesson,
    ImportTools,
    Model,
    ModelLane(usize),
}

impl Dialog {
    fn title(self) -> &'static str {
        match self {
            Self::Sweep => "Try every failure",
            Self::Revise(_) => "Revise the plan",
            Self::Call(_) => "Call a tool",
            Self::Lessons => "Lessons",
            Self::Share => "Share",
            Self::Model => "Use a real model",
            Self::ModelLane(_) => "Prompts and replies",
            Self::ImportTools => "Import your own tools",
            Self::Save => "Save and export",
            Self::MakeLesson => "Make a lesson of this",
        }
    }
}

pub fn dialog(app: App) -> View {
    let sweeper = super::sweep::Sweeper::new(app);
    let revision = RwSignal::new(None);
    let pasted = RwSignal::new(String::new());
    let recipe = RwSignal::new(Recipe {
        show: vec!["plan", "rules", "switches"],
        ..Recipe::default()
    });
    Effect::new(move || {
        let is_wanted = app.dialog.get().is_some();
        match find("dialog").map(JsCast::unchecked_into::<HtmlDialogElement>) {
            Some(dialog) if is_wanted && !dialog.open() => {
                // A closed menu gives the focus back to its button, and the dialog then returns it there.
                super::floating::close("main-menu");
                let _ = dialog.show_modal();
            }
            Some(dialog) if !is_wanted => dialog.close(),
            _ => {}
        }
    });
    let title = move || app.dialog.get().map_or("", Dialog::title);
    let head = vec![
        tag("h2", vec![live(move || text(title()))]),
        button("small", "Close").on(move || app.dialog.set(None)),
    ];
    let content = live(move || match app.dialog.get() {
        None => nothing(),
        Some(Dialog::Sweep) => sweeper.view(),
        Some(Dialog::Revise(side)) => super::question::revision(app, side, revision),
        Some(Dialog::Call(side)) => super::question::call(app, side),
        Some(Dialog::Lessons) => super::lesson_list::lesson_list(app),
        Some(Dialog::Share) => untrack(|| super::sharing::sharing(app)),
        Some(Dialog::Save) => super::saving::saving(app),
        Some(Dialog::Model) => super::model_panel::model_dialog(app, pasted),
        Some(Dialog::ModelLane(side)) => super::model_panel::lane_dialog(app, side, pasted),
        Some(Dialog::ImportTools) => super::tool_list::import_form(app),
        Some(Dialog::MakeLesson) => super::lesson_maker::lesson_maker(app, recipe),
    });
    tag("dialog", vec![div("dialog-head", head), content])
        .computed("aria-label", Box::new(move || title().into()))
        .on("close", Box::new(move |_| app.dialog.set(None)))
}
