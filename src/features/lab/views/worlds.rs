//! The grid of worlds, and what the code printed in the one that is on the stage.

use super::store::use_lab;
use crate::features::lab::{Bench, Beside};
use crate::playground::context::{use_panels, use_store};
use crate::widgets::{Button, ButtonLook, Field, Icon, Select, look_class};
use engine::data::words::count;
use engine::narration::Look;
use engine::run::program::Ending;
use engine::scenario::Preset;
use leptos::prelude::*;

#[derive(Clone, PartialEq)]
struct Square {
    case: usize,
    look: Look,
    name: String,
}

fn grid(bench: &Bench) -> Vec<(&'static str, Vec<Square>)> {
    let mut groups: Vec<(&str, Vec<Square>)> = Vec::new();
    for (case, (about, trial)) in bench.cases.all.iter().zip(&*bench.trials).enumerate() {
        let (look, word) = match (&trial.lane, &trial.failed) {
            (None, _) => (Look::Plain, "not run"),
            (_, None) => (Look::Good, "passed"),
            (_, Some(_)) => (Look::Bad, "failed"),
        };
        let square = Square {
            case,
            look,
            name: format!("{}: {word}", about.title),
        };
        match groups.last_mut() {
            Some((group, squares)) if *group == about.group => squares.push(square),
            _ => groups.push((about.group, vec![square])),
        }
    }
    groups
}

#[component]
pub fn Worlds() -> impl IntoView {
    let (lab, panels) = (use_lab(), use_panels());
    let (groups, chosen, beside) = (
        lab.select(grid),
        lab.select(|bench| bench.chosen),
        lab.select(|bench| bench.beside),
    );
    let tally = lab.select(|bench| {
        format!(
            "{} of {}",
            bench.passed(),
            count(bench.cases.all.len(), "world")
        )
    });
    let not_run = lab.select(|bench| {
        bench
            .trials
            .iter()
            .filter(|trial| trial.lane.is_none())
            .count()
    });
    let square = move |Square { case, look, name }| {
        view! {
            <button
                type="button"
                class=format!("square-result {}", look_class(look))
                aria-label=name.clone()
                title=name
                aria-pressed=move || (chosen.get() == case).to_string()
                aria-disabled=(look == Look::Plain).then_some("true")
                on:click=move |_| lab.choose(case, beside.get())
            >
                <Icon glyph=look />
            </button>
        }
    };
    let group = move |(name, squares): (&'static str, Vec<Square>)| {
        view! {
            <div role="group" aria-label=name>
                <p>{name}</p>
                <div class="squares">{squares.into_iter().map(square).collect_view()}</div>
            </div>
        }
    };
    let options = lab.select(|bench| {
        let presets = [
            Preset::Blind,
            Preset::Replanning,
            Preset::Careful,
            Preset::Durable,
        ];
        let previous = (!bench.previous.is_empty()).then_some(Beside::PreviousTry);
        let all = [Beside::Nothing]
            .into_iter()
            .chain(previous)
            .chain(presets.map(Beside::BuiltIn));
        Vec::from_iter(all.map(|beside| (beside, beside.title())))
    });
    view! {
        <Show when=move || !groups.read().is_empty()>
            <h3 class="score" aria-live="polite">
                {tally}
            </h3>
            {move || groups.get().into_iter().map(group).collect_view()}
            <p class="hint">
                "Each square is one world. Choose one to watch your code in it."
                <Show when=move || {
                    not_run.get() > 0
                }>" The grey ones were not run, because this failure would only come again."</Show>
            </p>
            <ChosenWorld />
            <div class="phone-only">
                <Button look=ButtonLook::Link on_press=move || panels.show_run()>
                    "Watch this run"
                </Button>
            </div>
            <Field label="Compare with">
                <Select
                    name="Compare with"
                    options=options.into()
                    value=beside.into()
                    on_change=Callback::new(move |beside| lab.choose(chosen.get(), beside))
                />
            </Field>
        </Show>
    }
}

#[component]
fn ChosenWorld() -> impl IntoView {
    let (lab, moment) = (use_lab(), use_store().moment);
    let title = lab.select(|bench| format!("{}.", bench.cases.all[bench.chosen].title));
    let problem = lab.select(|bench| {
        Some(
            bench
                .trials
                .get(bench.chosen)?
                .failed
                .as_ref()?
                .problem
                .clone(),
        )
    });
    let printed = lab.select(move |bench| {
        let (lane, moment) = (bench.lane()?, moment.get());
        let program = lane.trace.program.as_ref()?;
        let mut printed: String = program
            .moves_by(moment)
            .iter()
            .map(|made| &*made.printed)
            .collect();
        if moment >= lane.last_moment() {
            printed += &program.transcript.printed;
            if let Ending::Error(traceback) = &program.transcript.ending {
                printed += traceback;
            }
        }
        Some(printed).filter(|printed| !printed.is_empty())
    });
    view! {
        <p
            class="check-result"
            class:bad=move || problem.read().is_some()
            class:now=move || problem.read().is_some()
            role="status"
        >
            <b>{title}</b>
            " "
            {move || problem.get().unwrap_or_else(|| "Your code passes here.".into())}
        </p>
        <Show when=move || printed.read().is_some()>
            <pre
                class="printed code pane"
                role="group"
                aria-label="Printed"
                tabindex="0"
                translate="no"
            >
                {printed}
            </pre>
        </Show>
    }
}
