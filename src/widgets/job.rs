//! Long work that leaves the page alive, shows its progress and can be stopped.

use super::button::Button;
use engine::data::{Pace, Pause, Progress};
use futures::future::{AbortHandle, abortable};
use gloo::timers::future::TimeoutFuture;
use leptos::prelude::*;
use leptos::task::spawn_local;
use std::cell::Cell;

const SLICE_MS: f64 = 30.0;
/// Work that is over sooner than this shows nothing, since a bar would only flash.
const UNSEEN_MS: f64 = 150.0;

/// It does one piece of work at a time, and stops when its owner is dropped.
#[derive(Clone, Copy)]
pub struct Job {
    running: RwSignal<Option<AbortHandle>>,
    progress: RwSignal<Option<Progress>>,
}

impl Default for Job {
    fn default() -> Self {
        let job = Self {
            running: RwSignal::default(),
            progress: RwSignal::default(),
        };
        on_cleanup(move || job.stop());
        job
    }
}

impl Job {
    /// Takes the place of any work that is still going on.
    pub fn start(self, work: impl AsyncFnOnce(Pace) + 'static) {
        let (work, handle) = abortable(async move {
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
            self.stop();
        });
        self.stop();
        self.running.set(Some(handle));
        spawn_local(async { _ = work.await });
    }

    pub fn stop(self) {
        self.progress.try_set(None);
        if let Some(handle) = self.running.try_update(Option::take).flatten() {
            handle.abort();
        }
    }

    pub fn is_running(self) -> bool {
        self.running.read().is_some()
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
    view! {
        <Show when=move || job.progress.read().is_some()>
            <div class="job inline">
                <span>{stage} "…"</span>
                <progress class="grow" aria-label=stage value=share></progress>
                <Button small=true on_press=move || job.stop()>
                    "Stop"
                </Button>
            </div>
        </Show>
    }
}
