//! What the world's log shows of one call. Every sentence and picture of a call starts from this.

use super::lane::Lane;
use super::phrases::spoken;
use crate::data::Value;
use crate::data::words::clip;
use crate::run::Call;
use crate::world::{Deception, Effect, Failure, FieldWrite, Tool};

/// How far a call got, and what it really did.
#[derive(Clone, Debug, PartialEq)]
pub struct CallFacts {
    pub route: Route,
    pub truth: Truth,
}

/// How far a call and its reply got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Route {
    #[default]
    Answered,
    NeverArrived,
    ReplyLost,
    /// The executor died while the reply was on its way.
    CutOff,
}

/// What happened on the world's side, whatever the executor was told.
#[derive(Clone, Debug, PartialEq)]
pub enum Truth {
    /// Nothing changed, and any reply was true.
    Unchanged,
    /// The action took effect. The text says what it changed.
    Changed(String),
    /// The same action had just taken effect on that record.
    ChangedAgain(String),
    /// The tool knew the idempotency key, and changed nothing.
    KeySeen,
    /// The action reported success, and changed nothing.
    Hollow,
    /// The reply was false. The text is the true one.
    Untrue(String),
    /// The action failed with this message, which was then lost.
    LostError(String),
}

impl Route {
    /// Whether the tool replied, and the executor never heard it.
    pub fn loses_the_reply(self) -> bool {
        matches!(self, Self::ReplyLost | Self::CutOff)
    }
}

impl CallFacts {
    pub fn of(lane: &Lane, call: &Call) -> Self {
        let deception = lane.trace.effects.deceptions.get(&call.number);
        let tool = lane.scenario.tools.get(&call.tool);
        let route = match (deception, &call.reply) {
            (Some(Deception::LostReply(_)), _) if call.is_cut_off => Route::CutOff,
            (Some(Deception::LostReply(_)), _) => Route::ReplyLost,
            (_, Err(Failure::TimedOut { .. })) => Route::NeverArrived,
            _ => Route::Answered,
        };
        let message = |failure| clip(&lane.message(failure), 80);
        let was_accepted = call.reply.is_ok() || route.loses_the_reply();
        let truth = match (deception, lane.trace.effects.of_call(call.number)) {
            (Some(Deception::NoEffect(_)), _) => Truth::Hollow,
            (Some(Deception::LostReply(Err(failure))), _) => Truth::LostError(message(failure)),
            (Some(Deception::Untrue(Err(failure))), _) => Truth::Untrue(message(failure)),
            (Some(Deception::Untrue(Ok(output))), _) => Truth::Untrue(clip(
                &tool.map(|tool| tool.display(output)).unwrap_or_default(),
                80,
            )),
            _ if !tool.is_some_and(Tool::is_action) => Truth::Unchanged,
            (_, Some(effect)) if effect.is_repeat => Truth::ChangedAgain(change(lane, effect)),
            (_, Some(effect)) => Truth::Changed(change(lane, effect)),
            (_, None) if was_accepted => Truth::KeySeen,
            (_, None) => Truth::Unchanged,
        };
        Self { route, truth }
    }

    pub fn took_effect(&self) -> bool {
        matches!(self.truth, Truth::Changed(_) | Truth::ChangedAgain(_))
    }

    /// What the reply hid or misstated, as a sentence that follows "Really:".
    pub fn hidden(&self) -> Option<String> {
        Some(match (&self.truth, self.route) {
            (Truth::Changed(_), Route::ReplyLost | Route::CutOff) => {
                "it went through, and only the reply was lost.".into()
            }
            (Truth::ChangedAgain(_), Route::ReplyLost | Route::CutOff) => {
                "it happened again, and the reply was lost.".into()
            }
            (Truth::ChangedAgain(_), _) => "it happened again.".into(),
            (Truth::KeySeen, _) => "the tool knew the key, and changed nothing.".into(),
            (Truth::Hollow, _) => "nothing happened.".into(),
            (Truth::Untrue(truth), _) => format!("the true answer is “{truth}”."),
            (Truth::LostError(error), _) => format!("it failed, and this reply was lost: {error}."),
            (Truth::Unchanged | Truth::Changed(_), _) => return None,
        })
    }
}

/// "+$300", or else "booked". Amounts say more than flags do, so they come first.
fn change(lane: &Lane, effect: &Effect) -> String {
    let words = &lane.scenario.words;
    let added = effect.additions.iter().filter_map(|(_, write)| {
        let amount = write.added?;
        let sign = if amount.is_sign_negative() { "" } else { "+" };
        let text = words.amount(&write.field, amount);
        Some(if words.units.contains_key(&write.field) {
            format!("{sign}{text}")
        } else {
            format!("{} {sign}{text}", spoken(&write.field))
        })
    });
    let written = |write: &FieldWrite| match &write.after {
        Value::Bool(true) => spoken(&write.field),
        Value::Bool(false) => format!("not {}", spoken(&write.field)),
        value => format!("{}: {}", spoken(&write.field), value.plain()),
    };
    let mut parts: Vec<String> = added.collect();
    if parts.is_empty() {
        parts.extend(effect.writes.iter().map(written));
    }
    if parts.is_empty() {
        "done".into()
    } else {
        clip(&parts.join(", "), 60)
    }
}
