//! The session as reactive state. Components read it through memos, and change it only by commands.

use crate::widgets::Part;
use leptos::prelude::*;
use leptos::reactive::graph::{Subscriber, ToAnySubscriber};
use replan::course::{Control, Offers};
use replan::data::Text;
use replan::editing::{Edit, Offered, PlanText, Refusal};
use replan::present::{Comparison, Lane};
use replan::scenario::{Scenario, Side};
use replan::session::{Command, CourseCommand, Session};
use std::sync::Arc;

#[derive(Clone, Copy)]
pub struct Store {
    session: RwSignal<Session>,
    /// Of the open scenario or lesson. State that belongs to one is keyed by it.
    pub name: Memo<Text>,
    pub text: Memo<Arc<PlanText>>,
    pub scenario: Memo<Arc<Scenario>>,
    pub comparison: Memo<Arc<Comparison>>,
    pub moment: Memo<usize>,
    pub offers: Memo<Offers>,
}

pub fn use_store() -> Store {
    expect_context()
}

impl Store {
    pub fn new(session: Session) -> Self {
        Self::over(RwSignal::new(session))
    }

    /// The same session, through memos that belong to the calling component.
    pub fn scoped(self) -> Self {
        Self::over(self.session)
    }

    fn over(session: RwSignal<Session>) -> Self {
        let text = shared_memo(move || session.read().analysis().text.clone());
        Self {
            session,
            text,
            name: memo(move || session.read().work().name.clone()),
            scenario: shared_memo(move || text.read().scenario.clone()),
            comparison: shared_memo(move || session.read().comparison().clone()),
            moment: memo(move || session.read().moment()),
            offers: memo(move || session.read().offers()),
        }
    }

    /// A part of the session. It is read again after every command, so it should be quick to read.
    pub fn select<T>(self, part: impl Fn(&Session) -> T + Send + Sync + 'static) -> Memo<T>
    where
        T: PartialEq + Send + Sync + 'static,
    {
        memo(move || part(&self.session.read()))
    }

    /// Reads the session once, as an event handler does.
    pub fn peek<T>(self, read: impl FnOnce(&Session) -> T) -> T {
        self.session.with_untracked(read)
    }

    pub fn lane(self, side: Side) -> Memo<Arc<Lane>> {
        shared_memo(move || self.comparison.read().lanes[side].clone())
    }

    pub fn offers(self, control: Control) -> bool {
        self.offers.read().has(control)
    }

    /// For a form, which shows why it was refused.
    pub fn try_send(self, command: Command) -> Result<(), Refusal> {
        self.session.write().apply(command)
    }

    /// For a control that offers only what can be done.
    pub fn send(self, command: Command) {
        if let Err(refusal) = self.try_send(command) {
            leptos::logging::warn!("{refusal}");
        }
    }

    pub fn send_course(self, command: CourseCommand) {
        self.send(Command::Course(command));
    }

    /// A part of the scenario, and the edit that replaces it. `None` if the scenario does not have it.
    pub fn part<T: Clone + PartialEq + Send + Sync + 'static>(
        self,
        read: impl Fn(&Scenario) -> Option<T> + Send + Sync + 'static,
        edit: impl Fn(T) -> Edit + Send + Sync + 'static,
    ) -> Option<Part<T>> {
        let save = move |value, typed_at_ms| match typed_at_ms {
            Some(at_ms) => self.try_send(Command::Type {
                edit: edit(value),
                at_ms,
            }),
            None => self.try_send(Command::Edit(edit(value))),
        };
        Part::new(move || read(&self.scenario.read()), save)
    }

    /// Names that the scenario has, for a select.
    pub fn names(
        self,
        list: impl Fn(Offered) -> Vec<Text> + Send + Sync + 'static,
    ) -> Memo<Vec<Text>> {
        Memo::new(move |_| list(Offered(&self.scenario.read())))
    }

    pub fn edit(self, edit: Edit) {
        self.send(Command::Edit(edit));
    }

    /// An edit by a keystroke.
    pub fn type_edit(self, edit: Edit) -> Result<(), Refusal> {
        self.try_send(Command::Type {
            edit,
            at_ms: js_sys::Date::now(),
        })
    }
}

fn memo<T: PartialEq + Send + Sync + 'static>(
    value: impl Fn() -> T + Send + Sync + 'static,
) -> Memo<T> {
    unsubscribing(ArcMemo::new(move |_| value()))
}

/// Compares by address, since a run can be too large to compare by value.
fn shared_memo<T: Send + Sync + 'static>(
    value: impl Fn() -> Arc<T> + Send + Sync + 'static,
) -> Memo<Arc<T>> {
    unsubscribing(ArcMemo::new_with_compare(
        move |_| value(),
        |old, new| old.map(Arc::as_ptr) != new.map(Arc::as_ptr),
    ))
}

/// Leptos would leave a dropped memo on the session's list of readers, which lasts as long as the page.
fn unsubscribing<T: Send + Sync + 'static>(memo: ArcMemo<T>) -> Memo<T> {
    let reader = memo.to_any_subscriber();
    on_cleanup(move || reader.clear_sources(&reader));
    memo.into()
}
