//! A figure's parts, which are the page's own.

use crate::lanes::Stage;
use crate::panels::{Tab, use_panels};
use crate::plan::{CheckedPlan, PlanPanel};
use crate::scope::ScenarioScope;
use crate::sharing::FileChooser;
use crate::shell::{Dialogs, Notices, ScenarioPicker, TabPage};
use crate::store::use_store;
use crate::timeline::{CaptionBar, Controls};
use crate::widgets::{Button, ButtonLook};
use crate::world::{WorldChanges, WorldNowPanel};
use leptos::prelude::*;
use replan::course::Control;
use replan::session::{Command, Session, View};

const TABS: [(Control, Tab); 3] = [
    (Control::World, Tab::World),
    (Control::Rules, Tab::Policy),
    (Control::Code, Tab::Code),
];

#[component]
pub fn FigureLayout(site: Option<String>) -> impl IntoView {
    let store = use_store();
    let (view, offers) = store.peek(|session| {
        (
            session
                .figure()
                .map(|figure| figure.view)
                .unwrap_or_default(),
            session.offers(),
        )
    });
    let tabs: Vec<Tab> = TABS
        .iter()
        .filter(|(control, _)| offers.has(*control))
        .map(|&(_, tab)| tab)
        .collect();
    let has_picker = offers.has(Control::Picker);
    let shown = {
        let (panels, tabs) = (use_panels(), tabs.clone());
        Memo::new(move |_| panels.tab.get().filter(|tab| tabs.contains(tab)))
    };
    view! {
        <FileChooser>
            {(has_picker || !tabs.is_empty())
                .then(|| {
                    view! {
                        <div class="top">
                            {has_picker.then(|| view! { <ScenarioPicker /> })}
                            <FigureTabs tabs shown />
                        </div>
                    }
                })} <Notices /> <div class="figure-body">
                <ScenarioScope>
                    <Show
                        when=move || shown.get().is_some()
                        fallback=move || view! { <Subject view /> }
                    >
                        <div class="panel">
                            <TabPage tab=Memo::new(move |_| shown.get().unwrap_or(Tab::Code)) />
                        </div>
                    </Show>
                </ScenarioScope>
            </div>
            <div class="dock">
                {(view != View::Critic).then(|| view! { <Controls /> })} <WaysOut site />
            </div> <Dialogs />
        </FileChooser>
    }
}

#[component]
fn Subject(view: View) -> impl IntoView {
    let has_editor = view != View::Critic && use_store().peek(Session::offers).has(Control::Plan);
    view! {
        {has_editor
            .then(|| {
                view! {
                    <div class="panel figure-plan">
                        <div class="plan-panel">
                            <CheckedPlan />
                        </div>
                    </div>
                }
            })}
        {match view {
            View::Lanes => view! { <Stage /> }.into_any(),
            View::Left | View::Right => {
                view! {
                    <Stage />
                    <WorldChanges />
                }
                    .into_any()
            }
            View::Critic => {
                view! {
                    <div class="panel">
                        <PlanPanel />
                    </div>
                }
                    .into_any()
            }
            View::World => {
                view! {
                    <CaptionBar />
                    <WorldNowPanel />
                }
                    .into_any()
            }
        }}
    }
}

#[component]
fn FigureTabs(tabs: Vec<Tab>, shown: Memo<Option<Tab>>) -> impl IntoView {
    let panels = use_panels();
    let button = move |tab: Option<Tab>| {
        view! {
            <Button
                look=ButtonLook::Tab
                pressed=move || shown.get() == tab
                on_press=move || panels.tab.set(tab)
            >
                {tab.map_or("Run", Tab::title)}
            </Button>
        }
    };
    let run = (!tabs.is_empty()).then_some(None);
    view! {
        <div class="tabs">
            {run.into_iter().chain(tabs.into_iter().map(Some)).map(button).collect_view()}
        </div>
    }
}

#[component]
fn WaysOut(site: Option<String>) -> impl IntoView {
    let store = use_store();
    let cannot_reset = store.select(|session| !session.can_reset());
    let link = site.map(|site| {
        let address = store
            .select(move |session| format!("{site}#{}", session.fragment_for(&session.snapshot())));
        view! {
            <a href=address target="_blank" rel="noopener">
                "Open in Replan"
            </a>
        }
    });
    view! {
        <div class="ways-out">
            <Button
                look=ButtonLook::Link
                disabled=cannot_reset
                on_press=move || store.send(Command::Reset)
            >
                "Reset"
            </Button>
            {link}
        </div>
    }
}
