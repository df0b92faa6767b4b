//! Long work that leaves the page alive, shows its progress and can be stopped.

use super::button::Button;
use engine::data::{Pace, Pause, Progress};
use futures::future::{AbortHandle, LocalBoxFuture, abortable};
use gloo::timers::future::TimeoutFuture;
use leptos::prelude::*;
use leptos::task::spawn_local;
use std::cell::Cell;
use std::collections::VecDeque;

const SLICE_MS: f64 = 30.0;
/// Work that is over sooner than this shows nothing, since a bar would only flash.
const UNSEEN_MS: f64 = 150.0;

/// It does one piece of work at a time, and stops when its owner is dropped.
#[derive(Clone, Copy)]
pub struct Job {
    running: RwSignal<Option<AbortHandle>>,
    waiting: StoredValue<VecDeque<LocalBoxFuture<'static, ()>>, LocalStorage>,
    progress: RwSignal<Option<Progress>>,
    /// The visitor has pressed Stop, and nothing has been started since.
    pub was_stopped: RwSignal<bool>,
}

impl Default for Job {
    fn default() -> Self {
        let job = Self {
            running: RwSignal::default(),
            waiting: StoredValue::new_local(VecDeque::new()),
            progress: RwSignal::default(),
            was_stopped: RwSignal::default(),
        };
        on_cleanup(move || job.end());
        job
    }
}

impl Job {
    /// Takes the place of any work that is still going on.
    pub fn start(self, work: impl AsyncFnOnce(Pace) + 'static) {
        self.end();
        self.queue(work);
    }

    /// Comes after any work that is still going on.
    pub fn queue(self, work: impl AsyncFnOnce(Pace) + 'static) {
        self.waiting
            .write_value()
            .push_back(Box::pin(self.in_slices(work)));
        self.was_stopped.set(false);
        if self.running.read_untracked().is_none() {
            let (all, handle) = abortable(async move {
                while let Some(work) = self.waiting.try_update_value(VecDeque::pop_front).flatten()
                {
                    work.await;
                }
                self.end();
            });
            self.running.set(Some(handle));
            spawn_local(async { _ = all.await });
        }
    }

    pub fn is_running(self) -> bool {
        self.running.read().is_some()
    }

    async fn in_slices(self, work: impl AsyncFnOnce(Pace)) {
        let began = js_sys::Date::now();
        let slice_began = Cell::new(began);
        let pause_if_due = |progress| {
            let now = js_sys::Date::now();
            (now - slice_began.get() > SLICE_MS).then(|| {
                slice_began.set(now);
                self.progress
                    .try_set((now - began > UNSEEN_MS).then_some(progress));
                Box::pin(TimeoutFuture::new(0)) as Pause
            })
        };
        work(Pace(&pause_if_due)).await;
    }

    fn end(self) {
        self.waiting.try_update_value(VecDeque::clear);
        self.progress.try_set(None);
        if let Some(handle) = self.running.try_update(Option::take).flatten() {
            handle.abort();
        }
    }
}

#[component]
pub fn JobStatus(job: Job) -> impl IntoView {
    let stage = move || job.progress.get().map(|progress| progress.stage);
    let share = move || {
        job.progress
            .get()
            .map(|Progress { done, all, .. }| done as f64 / all.max(1) as f64)
    };
    let stop = move || {
        job.end();
        job.was_stopped.set(true);
    };
    view! {
        <Show when=move || job.progress.read().is_some()>
            <div class="job inline">
                <span>{stage} "…"</span>
                <progress class="grow" aria-label=stage value=share></progress>
                <Button small=true on_press=stop>
                    "Stop"
                </Button>
            </div>
        </Show>
    }
}
