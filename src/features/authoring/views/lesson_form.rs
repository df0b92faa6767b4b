//! Writing a lesson, with what is still wrong with it in view.

use super::check_form::{CheckForm, FaultKinds};
use super::lab_form::LabForm;
use super::lesson_worlds::Worlds;
use super::store::use_author;
use crate::features::authoring::{LessonRef, Preview};
use crate::features::lessons::{Check, Course, Lesson, Readiness};
use crate::playground::session::{Control, Permission};
use crate::widgets::{
    AddButton, Binding, Button, ButtonLook, Caution, Details, ErrorMessage, Field, Items,
    PartCheckBox, PartInput, Status,
};
use engine::data::limits::LESSON_PARTS;
use engine::narration::Look;
use engine::scenario::Setting;
use leptos::prelude::*;
use strum::VariantArray;

#[component]
pub fn LessonForm(course: Binding<Course>, target: LessonRef) -> impl IntoView {
    let target = StoredValue::new(target);
    let id = move || target.read_value().lesson.clone();
    let lesson = course.try_map(
        move |course| Some(Lesson::clone(&course.entry(&id())?.lesson)),
        move |course, new| Ok(course.edit_lesson(&id(), |lesson| *lesson = new)?),
    )?;
    let entry = course.try_map(
        move |course| course.entry(&id()).cloned(),
        move |course, new| {
            if let Some(position) = course.position(&id()) {
                course.entries[position] = new;
            }
            Ok(())
        },
    )?;
    Some(view! {
        <div class="lesson-form">
            <div class="stack">
                <h3>"What learners read"</h3>
                <Field label="Title">
                    <PartInput name="Title" part=lesson.field(|lesson| &mut lesson.title) />
                </Field>
                <Field label="Introduction">
                    <PartInput
                        name="Introduction"
                        part=lesson.field(|lesson| &mut lesson.text).lines()
                        multiline=true
                        placeholder="A paragraph on each line. Put `code` in backticks."
                    />
                </Field>
                <Field label="Task">
                    <PartInput
                        name="Task"
                        part=lesson.field(|lesson| &mut lesson.task)
                        multiline=true
                    />
                </Field>
                <Field label="Hints">
                    <PartInput
                        name="Hints"
                        part=lesson.field(|lesson| &mut lesson.hints).lines()
                        multiline=true
                        placeholder="One on each line, given in turn."
                    />
                </Field>
                <Field label="Once solved">
                    <PartInput
                        name="Once solved"
                        part=lesson.field(|lesson| &mut lesson.takeaway)
                        placeholder="What to take away"
                    />
                </Field>
                <Field label="Chapter">
                    <PartInput
                        name="Chapter"
                        part=entry.field(|entry| &mut entry.chapter)
                        placeholder="A title, if this lesson opens a chapter"
                    />
                </Field>
                <LabForm lesson />
                <Worlds lesson target=target.get_value() />
                <Show when=move || !lesson.value.read().is_lab()>
                    <Controls lesson />
                    <Prediction lesson />
                </Show>
                <WinChecks lesson />
                <ErrorMessage message=lesson.error />
            </div>
            <Proof
                lesson=lesson.value
                is_builtin=entry.with(|entry| entry.is_builtin)
                target=target.get_value()
            />
        </div>
    })
}

#[component]
fn Controls(lesson: Binding<Lesson>) -> impl IntoView {
    let offer = move |offer: Permission, label: &'static str| {
        let part = lesson.map(
            move |lesson| lesson.show.contains(&offer),
            move |lesson, is_offered| lesson.set_offered(offer, is_offered),
        );
        view! { <PartCheckBox label part /> }
    };
    let controls = Control::VARIANTS
        .iter()
        .filter(|control| **control != Control::Picker);
    view! {
        <h3>"What learners may change"</h3>
        <p class="hint">"Only these count when an answer is marked."</p>
        <div class="options">
            {controls
                .map(|control| offer(Permission::Control(*control), control.title()))
                .collect_view()}
        </div>
        <Details summary="Single settings of the policy">
            <div class="options">
                {Setting::all()
                    .map(|setting| offer(Permission::Setting(setting), setting.info().title))
                    .collect_view()}
            </div>
        </Details>
    }
}

#[component]
fn Prediction(lesson: Binding<Lesson>) -> impl IntoView {
    let list = lesson.field(|lesson| &mut lesson.choices);
    let asks = lesson.map(Lesson::asks_for_a_prediction, |lesson, asks| {
        if asks {
            lesson.add_prediction()
        } else {
            *lesson = lesson.without_prediction()
        }
    });
    let choice = |check: Binding<Check>, _| {
        view! {
            <PartInput
                name="Choice"
                part=check.field(|check| &mut check.say)
                placeholder="What the learner can choose"
            />
            <CheckForm lead="is right if" check />
        }
    };
    view! {
        <h3>"The prediction"</h3>
        <PartCheckBox label="Ask a question before the run. It earns no marks" part=asks />
        <Show when=move || asks.value.get()>
            <Field label="Question">
                <PartInput name="Question" part=lesson.field(|lesson| &mut lesson.question) />
            </Field>
            <Items list noun="choice" least=1 children=choice />
            <AddButton
                disabled=list.with(|choices| choices.len() == LESSON_PARTS)
                on_press=move || list.change(|choices| choices.push(Check::completes()))
            >
                "Add a choice"
            </AddButton>
        </Show>
    }
}

#[component]
fn WinChecks(lesson: Binding<Lesson>) -> impl IntoView {
    let list = lesson.field(|lesson| &mut lesson.win);
    let worlds = lesson.with(|lesson| {
        let shown = lesson.worlds.iter().filter(|world| !world.is_hidden);
        Vec::from_iter(shown.map(|world| world.title.to_string()))
    });
    let is_lab = lesson.with(Lesson::is_lab);
    let row = move |check: Binding<Check>, _| {
        view! {
            <CheckForm lead="It is won if" check worlds is_lab />
            <PartCheckBox
                label="It must also hold when any one tool fails"
                part=check
                    .map(
                        |check| check.every_fault,
                        |check, is_on| (check.every_fault, check.only) = (is_on, Vec::new()),
                    )
            />
            <Show when=move || check.value.read().every_fault>
                <FaultKinds check />
            </Show>
            <PartCheckBox
                label="It must also hold when the executor crashes at any call"
                part=check.field(|check| &mut check.every_crash)
            />
            <PartInput
                name="Advice"
                part=check.field(|check| &mut check.say)
                placeholder="Advice for when this fails, if you like"
            />
        }
    };
    view! {
        <h3>"Checks, which must all hold"</h3>
        <Items list noun="check" least=1 children=row />
        <AddButton
            disabled=list.with(|checks| checks.len() == LESSON_PARTS)
            on_press=move || list.change(|checks| checks.push(Check::completes()))
        >
            "Add a check"
        </AddButton>
    }
}

#[component]
fn Proof(lesson: Memo<Lesson>, is_builtin: Signal<bool>, target: LessonRef) -> impl IntoView {
    let (author, target) = (use_author(), StoredValue::new(target));
    let go = move |preview| author.preview(target.get_value(), preview);
    let readiness = Memo::new(move |_| lesson.read().readiness());
    let line = |Readiness {
                    is_met,
                    text,
                    detail,
                }| {
        let verdict = if is_met {
            view! { <Status look=Look::Good>{text}</Status> }.into_any()
        } else {
            view! { <Caution>{text}</Caution> }.into_any()
        };
        view! {
            <div>
                <p>{verdict}</p>
                <p class="hint">{detail}</p>
            </div>
        }
    };
    view! {
        <div class="proof stack" role="group" aria-label="Is it ready?">
            <h3>"Is it ready?"</h3>
            <Show
                when=move || !is_builtin.get()
                fallback=|| {
                    view! { <p>"This lesson is built in. Editing it makes it your own copy."</p> }
                }
            >
                {move || readiness.get().into_iter().map(line).collect_view()}
            </Show>
            <div class="buttons">
                <Button look=ButtonLook::Primary small=true on_press=move || go(Preview::Solve)>
                    {move || {
                        if lesson.read().solution.is_some() {
                            "Change the solution"
                        } else {
                            "Record a solution"
                        }
                    }}
                </Button>
                <Button small=true on_press=move || go(Preview::Try)>
                    "Try it as a learner"
                </Button>
            </div>
        </div>
    }
}
