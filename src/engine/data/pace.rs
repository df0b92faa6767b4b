//! Lets long work be paused. The engine has no clock, so its caller says when.

use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};

/// How far some work has got.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Progress {
    /// Such as "Reading".
    pub stage: &'static str,
    pub done: usize,
    pub all: usize,
}

/// What the work is to wait for before it goes on.
pub type Pause = Pin<Box<dyn Future<Output = ()>>>;

/// Long work tells this of its progress, often, and may be paused there.
#[derive(Clone, Copy)]
pub struct Pace<'a>(pub &'a dyn Fn(Progress) -> Option<Pause>);

impl Pace<'_> {
    pub async fn reach(self, stage: &'static str, done: usize, all: usize) {
        if let Some(pause) = self.0(Progress { stage, done, all }) {
            pause.await;
        }
    }
}

/// Does such work with no pause.
pub fn at_once<T, Work: Future<Output = T>>(work: impl FnOnce(Pace<'static>) -> Work) -> T {
    match pin!(work(Pace(&|_| None))).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => result,
        Poll::Pending => unreachable!("paced work waits for nothing but its pace"),
    }
}
