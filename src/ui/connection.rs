//! The only code that makes a request, and only when a button asks for one.

use super::App;
use crate::model::{self, Endpoint, Prompt, Protocol, ProviderError};
use crate::run::Input;
use gloo::net::http::Request;
use gloo::timers::{callback::Timeout, future::TimeoutFuture};
use leptos::prelude::*;
use web_sys::{AbortController, ReferrerPolicy, RequestCredentials, RequestRedirect};

/// One press never makes more requests than this, retries apart.
const MOST_IN_A_ROW: usize = 60;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ModelTask {
    Plan,
    /// The lane's next decision or turn, or with `true` all of them.
    Lane(usize, bool),
}

/// What the last request is doing, or how it failed and with what reply.
#[derive(Clone, Default)]
pub struct Status {
    pub is_busy: bool,
    pub message: String,
    pub reply: String,
}

#[derive(Clone, Copy)]
pub struct Connection {
    pub endpoint: RwSignal<Endpoint>,
    pub status: RwSignal<Status>,
    /// Counts errands, so that a cancelled one knows it.
    serial: StoredValue<u32>,
    request: StoredValue<Option<AbortController>, LocalStorage>,
}

impl Connection {
    pub fn new() -> Self {
        Self {
            endpoint: RwSignal::default(),
            status: RwSignal::default(),
            serial: StoredValue::new(0),
            request: StoredValue::new_local(None),
        }
    }

    pub fn is_set(self) -> bool {
        self.endpoint.read().protocol() != Protocol::None
    }

    pub fn cancel(self, why: &str) {
        *self.serial.write_value() += 1;
        self.request
            .write_value()
            .take()
            .inspect(|request| request.abort());
        self.say(false, why);
    }

    fn say(self, is_busy: bool, message: &str) {
        self.status.set(Status {
            is_busy,
            message: message.into(),
            reply: String::new(),
        });
    }

    pub fn start(self, app: App, task: ModelTask) {
        self.cancel("");
        let (serial, endpoint) = (self.serial.get_value(), self.endpoint.get());
        leptos::task::spawn_local(async move {
            for _ in 0..MOST_IN_A_ROW {
                let Some(prompt) = task.prompt(app) else {
                    break;
                };
                let Some(reply) = self.ask(&endpoint, &prompt, serial).await else {
                    return;
                };
                if task.prompt(app) != Some(prompt) {
                    return self.say(
                        false,
                        "An edit changed the question while the model was answering, so its reply was not used.",
                    );
                }
                if !task.take(app, &reply) {
                    return;
                }
            }
            self.say(false, "");
        });
    }

    /// `None` once the status says why there is no reply.
    async fn ask(self, endpoint: &Endpoint, prompt: &Prompt, serial: u32) -> Option<String> {
        let request = endpoint
            .request(prompt)
            .map_err(|why| self.say(false, &why))
            .ok()?;
        for failures in 1.. {
            self.say(true, "Asking the model…");
            let sent = self.send(&request).await;
            (self.serial.get_value() == serial).then_some(())?;
            let retry_after = sent
                .as_ref()
                .ok()
                .and_then(|(_, _, retry_after)| *retry_after);
            let error = match sent
                .clone()
                .and_then(|(status, body, _)| endpoint.read(status, &body))
            {
                Ok(turn) => return Some(turn.written()),
                Err(error) => error,
            };
            let Some(pause) = error.pause_ms(failures, retry_after) else {
                // An error's body may quote part of the key, so only a reply is kept.
                let reply = sent
                    .ok()
                    .filter(|(status, ..)| *status == 200)
                    .map(|(_, body, _)| endpoint.redact(&body));
                self.status.set(Status {
                    is_busy: false,
                    message: error.advice(),
                    reply: reply.unwrap_or_default(),
                });
                break;
            };
            self.say(
                true,
                &format!("The server is busy. Trying again in {} s…", pause / 1000),
            );
            TimeoutFuture::new(pause).await;
            (self.serial.get_value() == serial).then_some(())?;
        }
        None
    }

    /// The status, the body, and the seconds that the server asks us to wait.
    async fn send(
        self,
        request: &model::Request,
    ) -> Result<(u16, String, Option<u32>), ProviderError> {
        let control = AbortController::new().map_err(|_| ProviderError::Unreachable)?;
        let signal = control.signal();
        self.request.set_value(Some(control.clone()));
        let _deadline = Timeout::new(request.seconds * 1000, move || control.abort());
        let failed = |_| {
            if signal.aborted() {
                ProviderError::TimedOut
            } else {
                ProviderError::Unreachable
            }
        };
        // A redirect would carry the key to another address.
        let builder = Request::post(&request.url)
            .redirect(RequestRedirect::Error)
            .credentials(RequestCredentials::Omit)
            .referrer_policy(ReferrerPolicy::NoReferrer);
        let builder = request.headers.iter().fold(
            builder.abort_signal(Some(&signal)),
            |builder, (name, value)| builder.header(name, value),
        );
        web_sys::Url::new(&request.url).map_err(|_| ProviderError::Unreachable)?;
        let response = builder
            .body(request.body.as_str())
            .map_err(failed)?
            .send()
            .await
            .map_err(failed)?;
        let retry_after = response
            .headers()
            .get("retry-after")
            .and_then(|seconds| seconds.parse().ok());
        Ok((
            response.status(),
            response.text().await.map_err(failed)?,
            retry_after,
        ))
    }
}

impl ModelTask {
    pub fn prompt(self, app: App) -> Option<Prompt> {
        let bench = app.bench.read();
        match self {
            Self::Plan => Some(model::planning_prompt(
                bench.scenario(),
                &bench.setup().drafts,
            )),
            Self::Lane(side, _) => model::lane_prompt(&bench.comparison.lanes[side]),
        }
    }

    /// Records a reply, whether it was fetched or pasted. True if there is more to ask.
    pub fn take(self, app: App, reply: &str) -> bool {
        app.connection.say(false, "");
        let Self::Lane(side, to_the_end) = self else {
            let setup = app.bench.read().with_draft(reply);
            let awaits = model::awaits_correction(&setup.scenario, &setup.drafts);
            app.edit_setup(|present| *present = setup);
            return awaits;
        };
        let read = app.bench.read().comparison.lanes[side]
            .trace
            .question()
            .map(|question| model::read_answer(question, reply));
        match read {
            Some(Ok(Input {
                answer,
                text,
                reply,
                ..
            })) => super::question::record(app, side, answer, &text, reply),
            Some(Err(error)) => {
                app.connection.status.set(Status {
                    is_busy: false,
                    message: error.advice(),
                    reply: reply.into(),
                });
                return false;
            }
            None => return false,
        }
        if to_the_end {
            app.go_to(app.last_moment());
        }
        to_the_end
    }
}
