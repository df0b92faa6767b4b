//! What a learner's code can use, and what the lab's world gives it.

use crate::features::lessons::Lesson;
use crate::playground::context::use_store;
use crate::widgets::{Details, Prose};
use engine::data::Text;
use engine::scenario::Side;
use leptos::prelude::*;
use std::sync::Arc;

const NAMES: &[&str] = &[
    "`world.plan` is a list of steps. Each has `id`, `tool`, `args` and `needs`.",
    "`step.bind(results)` gives a step's arguments, with each reference such as `#price` filled in from the dict `results`.",
    "`world.call(tool, *args, idempotency_key=None)` makes one call, and returns its result.",
    "`world.tools[name]` describes a tool: `about`, `params`, `is_action`, `check`, `undone_by` and more.",
    "`world.journal` is like a dict, and survives a crash. Assign to it: changing a value in place saves nothing.",
    "`world.confirm(tool, *args)` asks for approval of a sensitive call.",
    "`return` says that the job is done. `raise replan.GiveUp(why)` says that it is not.",
];
const ERRORS: &[&str] = &[
    "`replan.ToolError` is any failed call. These are kinds of it:",
    "`replan.TransientError`: a retry may help. `replan.Timeout` is one of these, and the call may have worked.",
    "`replan.PermanentError`: a retry cannot help. Its `retired` and `successor` name an old record and its replacement, or are `None`.",
    "`replan.Refused`: the tool said no.",
];

fn paragraphs(texts: &'static [&'static str]) -> impl IntoView {
    texts
        .iter()
        .map(|&text| view! { <Prose text=Text::from(text) /> })
        .collect_view()
}

#[component]
pub fn Reference(lesson: Arc<Lesson>) -> impl IntoView {
    let scenario = lesson.worlds[0].scenario.clone();
    let tools = scenario.tools.iter().map(|(name, tool)| {
        let text = format!("`{name}({})` {}", tool.parameters().join(", "), tool.about);
        view! { <Prose text=Text::from(text) /> }
    });
    let (tools, lane) = (tools.collect_view(), use_store().lane(Side::Left));
    view! {
        <Details summary="The goal and the plan" attr:open=true>
            <p>{move || lane.read().scenario.goal.text.clone()}</p>
            <pre class="printed code" translate="no">
                {move || lane.read().scenario.plan.clone()}
            </pre>
        </Details>
        <Details summary="The tools">{tools}</Details>
        <Details summary="What your code can use">{paragraphs(NAMES)}</Details>
        <Details summary="What a call can raise">{paragraphs(ERRORS)}</Details>
    }
}
