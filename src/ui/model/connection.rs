//! Asks the model, only when a button says so, and hands its replies to the session.

use super::request;
use crate::data::Text;
use crate::model::{self, Endpoint, Prompt, Protocol, ProviderError};
use crate::scenario::Side;
use crate::session::{Command, Session};
use crate::ui::store::Store;
use futures::future::{AbortHandle, abortable};
use gloo::timers::future::TimeoutFuture;
use leptos::prelude::*;
use leptos::task::spawn_local;

/// One press never makes more requests than this, retries apart.
const MOST_IN_A_ROW: usize = 60;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ModelTask {
    Plan,
    /// A lane's next decision or turn.
    Decide(Side),
    DecideToTheEnd(Side),
}

#[derive(Clone, Default, PartialEq)]
pub enum RequestState {
    #[default]
    Idle,
    Asking,
    Retrying {
        seconds: u32,
    },
    /// `reply` is what came back, if anything did.
    Failed {
        message: String,
        reply: String,
    },
}

impl RequestState {
    pub fn is_busy(&self) -> bool {
        matches!(self, Self::Asking | Self::Retrying { .. })
    }

    pub fn failed(message: impl Into<String>) -> Self {
        Self::Failed {
            message: message.into(),
            reply: String::new(),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Connection {
    store: Store,
    pub endpoint: RwSignal<Endpoint>,
    pub state: RwSignal<RequestState>,
    /// What the state is about.
    pub task: RwSignal<ModelTask>,
    running: StoredValue<Option<AbortHandle>>,
}

pub fn use_connection() -> Connection {
    expect_context()
}

impl ModelTask {
    pub fn prompt(self, session: &Session) -> Option<Prompt> {
        match self {
            Self::Plan => Some(model::planning_prompt(
                &session.setup().scenario,
                &session.setup().drafts,
            )),
            Self::Decide(side) | Self::DecideToTheEnd(side) => {
                model::lane_prompt(&session.comparison().lanes[side])
            }
        }
    }
}

impl Connection {
    pub fn new(store: Store) -> Self {
        let connection = Self {
            store,
            endpoint: RwSignal::default(),
            state: RwSignal::default(),
            task: RwSignal::new(ModelTask::Plan),
            running: StoredValue::new(None),
        };
        Effect::watch(
            move || store.name.track(),
            move |_, _, _| connection.stop(RequestState::Idle),
            false,
        );
        connection
    }

    pub fn is_set(self) -> bool {
        self.endpoint.read().protocol() != Protocol::None
    }

    pub fn stop(self, state: RequestState) {
        if let Some(running) = self.running.write_value().take() {
            running.abort();
        }
        self.state.set(state);
    }

    pub fn start(self, task: ModelTask) {
        self.stop(RequestState::Asking);
        self.task.set(task);
        let (work, handle) = abortable(async move {
            let ended = self.converse(task).await;
            self.state.set(ended.err().unwrap_or_default());
        });
        self.running.set_value(Some(handle));
        spawn_local(async { _ = work.await });
    }

    /// Takes a reply that was pasted by hand. False if it could not be used.
    pub fn paste(self, task: ModelTask, reply: &str) -> bool {
        let taken = self.take(
            task,
            reply,
            self.store.peek(|session| session.plan_text().clone()),
        );
        self.task.set(task);
        self.stop(taken.clone().err().unwrap_or_default());
        taken.is_ok()
    }

    async fn converse(self, task: ModelTask) -> Result<(), RequestState> {
        let endpoint = self.endpoint.get_untracked();
        let asked_over = self.store.peek(|session| session.plan_text().clone());
        let prompt = move || self.store.peek(|session| task.prompt(session));
        for _ in 0..MOST_IN_A_ROW {
            let Some(asked) = prompt() else { break };
            let reply = self.ask(&endpoint, &asked).await?;
            if prompt() != Some(asked) {
                let message = "An edit changed the question while the model was answering, so its reply was not used.";
                return Err(RequestState::Failed {
                    message: message.into(),
                    reply,
                });
            }
            if !self.take(task, &reply, asked_over.clone())? {
                break;
            }
        }
        Ok(())
    }

    async fn ask(self, endpoint: &Endpoint, prompt: &Prompt) -> Result<String, RequestState> {
        let request = endpoint.request(prompt).map_err(RequestState::failed)?;
        let mut failures = 0;
        loop {
            self.state.set(RequestState::Asking);
            let response = request::send(&request)
                .await
                .map_err(|error| RequestState::failed(error.advice()))?;
            let error = match endpoint.read(response.status, &response.body) {
                Ok(turn) => return Ok(turn.written()),
                Err(error) => error,
            };
            failures += 1;
            let Some(pause) = error.pause_ms(failures, response.retry_after) else {
                // An error's body may quote part of the key, so only a reply is kept.
                let reply = if response.status == 200 {
                    endpoint.redact(&response.body)
                } else {
                    String::new()
                };
                return Err(RequestState::Failed {
                    message: error.advice(),
                    reply,
                });
            };
            self.state.set(RequestState::Retrying {
                seconds: pause / 1000,
            });
            TimeoutFuture::new(pause).await;
        }
    }

    /// True if there is more to ask.
    fn take(self, task: ModelTask, reply: &str, asked_over: Text) -> Result<bool, RequestState> {
        let store = self.store;
        let (ModelTask::Decide(side) | ModelTask::DecideToTheEnd(side)) = task else {
            store.send(Command::ReceiveDraft {
                reply: reply.into(),
                asked_over,
            });
            return Ok(store.peek(|session| {
                model::awaits_correction(&session.setup().scenario, &session.setup().drafts)
            }));
        };
        let Some(question) =
            store.peek(|session| session.comparison().lanes[side].trace.question().cloned())
        else {
            return Ok(false);
        };
        let unusable = |error: ProviderError| RequestState::Failed {
            message: error.advice(),
            reply: reply.into(),
        };
        store.send(Command::Answer(
            side,
            model::read_answer(&question, reply).map_err(unusable)?,
        ));
        let goes_on = task == ModelTask::DecideToTheEnd(side);
        if goes_on {
            store.send(Command::GoTo(usize::MAX));
        }
        Ok(goes_on)
    }
}
