//! Loads features when they are wanted, and holds what they have added.

use super::api;
use super::feature::{Additions, Feature, Opened, Slot, registered, usual};
use super::store::Store;
use crate::browser::downloads;
use crate::playground::session::{OpenedFile, Session};
use engine::data::Pace;
use leptos::prelude::*;
use leptos::reactive::owner::WeakOwner;
use leptos::task::spawn_local;
use std::sync::Arc;

#[derive(Clone, Copy)]
pub struct Features {
    store: Store,
    /// One place for each registered feature.
    installed: RwSignal<Vec<Option<Arc<Additions>>>>,
    /// A feature's state lives under this owner, whichever view first asked for it.
    /// It is weak because the owner holds this value, and would otherwise outlive its visit.
    owner: StoredValue<WeakOwner>,
    /// Whether the usual features are to be loaded unasked, which a figure never wants.
    wants_usual: StoredValue<bool>,
    /// The features that someone is waiting for.
    awaited: RwSignal<Vec<&'static Feature>>,
    /// How many tabs and dialogs show the download's progress themselves.
    pub(super) waiting_outlets: RwSignal<usize>,
    pub has_failed: RwSignal<bool>,
    /// Nothing that is open is waiting for a feature.
    pub is_settled: Memo<bool>,
}

pub fn use_features() -> Features {
    expect_context()
}

impl Features {
    pub fn new(store: Store) -> Self {
        let installed = RwSignal::new(vec![None; registered().len()]);
        let wanted = store.select(move |session| {
            let installed = installed.read();
            let missing = (0..installed.len()).filter(|&at| installed[at].is_none());
            Vec::from_iter(missing.filter(|&at| (registered()[at].is_wanted)(session)))
        });
        let has_request = store.select(|session| session.request.is_some());
        let features = Self {
            store,
            installed,
            owner: StoredValue::new(Owner::current().unwrap_or_default().downgrade()),
            wants_usual: StoredValue::new(false),
            awaited: RwSignal::default(),
            waiting_outlets: RwSignal::default(),
            has_failed: RwSignal::default(),
            is_settled: Memo::new(move |_| wanted.read().is_empty() && !has_request.get()),
        };
        Effect::new(move || match (wanted.get(), has_request.get()) {
            (wanted, true) if wanted.is_empty() => store.update(Session::give_up_request),
            (wanted, _) => wanted
                .into_iter()
                .for_each(|at| features.request(registered()[at])),
        });
        store.clear_followers();
        features
    }

    /// Loads a feature while the visitor waits, with progress on the page.
    pub fn request(self, feature: &'static Feature) {
        spawn_local(async move { _ = self.wait_for(&[feature]).await });
    }

    /// As [`Self::request`], for the caller to await. False if a download failed.
    pub async fn wait_for(self, wanted: &[&'static Feature]) -> bool {
        let missing = wanted.iter().filter(|feature| !self.is_installed(feature));
        self.awaited.try_update(|awaited| awaited.extend(missing));
        let is_loaded = self.load(wanted).await;
        if !is_loaded {
            self.has_failed.try_set(true);
        }
        is_loaded
    }

    /// Whether the visitor waits for a download whose progress is shown nowhere else.
    pub fn needs_a_notice(self) -> bool {
        self.installed.track();
        self.waiting_outlets.get() == 0
            && self
                .awaited
                .read()
                .iter()
                .any(|feature| !self.is_installed(feature))
    }

    pub fn retry(self) {
        self.has_failed.set(false);
        let awaited = self.awaited.get_untracked();
        spawn_local(async move {
            if self.wait_for(&awaited).await {
                self.load_usual_again();
            } else {
                downloads::reload_if_outdated();
            }
        });
    }

    /// Loads the usual features unasked, and then sets `window.replan`. A failure shows only once something is needed.
    pub fn load_usual(self) {
        self.wants_usual.try_set_value(true);
        downloads::fetch_usual();
        spawn_local(async move {
            if self.load(&usual()).await {
                api::publish(&self.all());
            }
        });
    }

    fn load_usual_again(self) {
        if self.wants_usual.try_get_value() == Some(true) {
            self.load_usual();
        }
    }

    pub fn has_usual(self) -> bool {
        usual().iter().all(|feature| self.is_installed(feature))
    }

    async fn load(self, wanted: &[&'static Feature]) -> bool {
        let with_needs = wanted
            .iter()
            .flat_map(|feature| feature.needs.iter().chain([feature]));
        let features: Vec<&Feature> = with_needs.copied().collect();
        let loads = futures::future::join_all(features.iter().map(|feature| (feature.load)()));
        for (feature, install) in features.iter().zip(loads.await) {
            let (Ok(install), Some(owner)) = (
                install,
                self.owner.try_get_value().and_then(|owner| owner.upgrade()),
            ) else {
                return false;
            };
            if !self.is_installed(feature) {
                self.add(feature, owner.with(|| untrack(install)));
            }
        }
        true
    }

    fn add(self, feature: &Feature, additions: Additions) {
        if let Some(follower) = additions.follower.clone() {
            self.store.add_follower(follower);
        }
        self.installed.write()[position(feature)] = Some(Arc::new(additions));
    }

    fn is_installed(self, feature: &Feature) -> bool {
        let is_there = |installed: &Vec<Option<_>>| installed[position(feature)].is_some();
        self.installed.try_with_untracked(is_there).unwrap_or(false)
    }

    /// In the order of their entries.
    pub(super) fn all(self) -> Vec<Arc<Additions>> {
        let installed = self.installed.try_get_untracked().unwrap_or_default();
        installed.into_iter().flatten().collect()
    }

    pub fn views(self, slot: Slot) -> Vec<ViewFn> {
        self.installed.track();
        let all = self.all();
        let views = all.iter().flat_map(|additions| &additions.views);
        views
            .filter(|(own, _)| *own == slot)
            .map(|(_, view)| view.clone())
            .collect()
    }

    pub fn fills(self, slot: Slot) -> bool {
        !self.views(slot).is_empty()
    }

    /// Offers a file to each feature, the last one first.
    pub(super) async fn open_file(self, file: &OpenedFile, pace: Pace<'_>) -> Opened {
        let all = self.all();
        for open in all
            .iter()
            .rev()
            .flat_map(|additions| &additions.file_opener)
        {
            if let Some(opened) = open(file, pace).await {
                return Some(opened);
            }
        }
        None
    }

    /// True if a feature has kept the text out of the plan.
    pub fn take_paste(self, text: &str) -> bool {
        let mut takers = self
            .all()
            .into_iter()
            .filter_map(|additions| additions.paste_taker);
        takers.any(|taker| taker.run(text.into()))
    }
}

fn position(feature: &Feature) -> usize {
    let position = registered()
        .iter()
        .position(|known| std::ptr::eq(*known, feature));
    position.expect("a feature that another one needs is registered too")
}
