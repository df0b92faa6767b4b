//! The caption and both lanes, arranged to suit the room that they have.

use super::lane::LanePanel;
use crate::present::layout::{Arrangement, Size};
use crate::scenario::Side;
use crate::ui::browser::dom;
use crate::ui::store::use_store;
use crate::ui::timeline::CaptionBar;
use leptos::html::Div;
use leptos::prelude::*;
use leptos_use_element_size::{UseElementSizeReturn, use_element_size};

#[component]
pub fn Stage() -> impl IntoView {
    let store = use_store();
    let stage = NodeRef::<Div>::new();
    let UseElementSizeReturn { width, height } = use_element_size(stage);
    // A phone hides the stage behind its other tabs, which is no reason to arrange it again.
    let size =
        Memo::new(
            move |last: Option<&Size>| match (width.get(), height.get(), stage.get()) {
                (width @ 1.0.., height, Some(stage)) => {
                    let em = dom::font_size(&stage).unwrap_or(15.0);
                    Size {
                        width: width / em,
                        height: height / em,
                    }
                }
                _ => last.copied().unwrap_or_default(),
            },
        );
    let arrangement = Memo::new(move |_| Arrangement::new(size.get(), &store.comparison.read()));
    view! {
        <div
            node_ref=stage
            class="stage"
            class:stacked=move || arrangement.get().is_stacked
            class:outdated=move || store.text.read().error.is_some()
        >
            <CaptionBar />
            {Side::BOTH.map(|side| view! { <LanePanel side arrangement /> })}
        </div>
    }
}
