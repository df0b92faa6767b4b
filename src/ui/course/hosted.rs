//! `?course=ADDRESS`. Another site is asked for nothing until the visitor agrees.

use crate::browser::{address, files};
use crate::store::Store;
use crate::widgets::{Button, ButtonLook, Glyph, Icon, IconButton};
use gloo::file::File;
use gloo::net::http::Request;
use leptos::prelude::*;
use leptos::task::spawn_local;
use replan::course::Course;
use replan::data::words::clip;
use replan::session::{CourseCommand, Session, course_address};
use std::sync::Arc;
use web_sys::{ReferrerPolicy, RequestCache, RequestCredentials, RequestMode, Url};

#[derive(Clone, Copy)]
pub struct HostedCourse {
    store: Store,
    state: RwSignal<Option<State>>,
}

#[derive(Clone, PartialEq)]
enum State {
    Asking { url: String, host: String },
    Loading,
    Failed(String),
}

impl HostedCourse {
    pub fn from_address(store: Store) -> Self {
        let hosted = Self {
            store,
            state: RwSignal::new(None),
        };
        let Some(written) =
            course_address(&address::query()).filter(|_| !store.peek(Session::is_embedded))
        else {
            return hosted;
        };
        match Url::new_with_base(&written, &address::page()) {
            Ok(url) if !matches!(&*url.protocol(), "http:" | "https:") => hosted.fail(
                &written,
                "Its address has to start with https:// or http://.",
            ),
            Ok(url) if url.origin() == address::origin() => {
                hosted.load(url.href(), RequestMode::SameOrigin)
            }
            Ok(url) => hosted.state.set(Some(State::Asking {
                url: url.href(),
                host: url.host(),
            })),
            Err(_) => hosted.fail(&written, "That is not an address."),
        }
        hosted
    }

    fn fail(self, url: &str, cause: &str) {
        self.state.set(Some(State::Failed(format!(
            "The course at {} cannot be opened. {cause}",
            clip(url, 120)
        ))));
    }

    fn load(self, url: String, mode: RequestMode) {
        self.state.set(Some(State::Loading));
        spawn_local(async move {
            match fetch(&url, mode).await {
                Ok(course) => {
                    self.state.set(None);
                    self.store
                        .send_course(CourseCommand::Offer(Arc::new(course)));
                }
                Err(cause) => self.fail(&url, &cause),
            }
        });
    }
}

async fn fetch(url: &str, mode: RequestMode) -> Result<Course, String> {
    let unreachable =
        |_| "Its server did not answer, or does not let other sites read it.".to_owned();
    let request = Request::get(url)
        .mode(mode)
        .cache(RequestCache::NoCache)
        .credentials(RequestCredentials::Omit)
        .referrer_policy(ReferrerPolicy::NoReferrer);
    let response = request.send().await.map_err(unreachable)?;
    if !response.ok() {
        return Err(format!("Its server answered {}.", response.status()));
    }
    let file = File::new("course", &*response.binary().await.map_err(unreachable)?);
    files::read_text(&file)
        .await
        .and_then(|text| Course::read(&text))
        .map_err(|error| error.to_string())
}

#[component]
pub fn HostedCourseNotice() -> impl IntoView {
    let hosted = expect_context::<HostedCourse>();
    move || {
        let (text, url) = match hosted.state.get()? {
            State::Asking { url, host } => (
                format!(
                    "This link asks for a course from another site, {host}. That site will see the request."
                ),
                Some(url),
            ),
            State::Loading => ("Fetching the course…".into(), None),
            State::Failed(message) => (message, None),
        };
        let fetch = |url: String| {
            view! {
                <Button
                    look=ButtonLook::Primary
                    small=true
                    on_press=move || hosted.load(url.clone(), RequestMode::Cors)
                >
                    "Fetch the course"
                </Button>
            }
        };
        Some(view! {
            <div class="notice revised" role="alert">
                <Icon glyph=Glyph::Warning />
                <p>{text}</p>
                {url.map(fetch)}
                <IconButton
                    glyph=Glyph::Cross
                    name="Dismiss"
                    on_press=move || hosted.state.set(None)
                />
            </div>
        })
    }
}
