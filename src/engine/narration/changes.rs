//! Changes to the world: what they say, and where each lane shows them.

use super::lane::Lane;
use super::phrases::{spoken, step_name};
use crate::data::Value;
use crate::data::words::{clip, count};
use crate::explore::Sweep;
use crate::world::{Change, ChangeKind, Crash, Outage, Timing, Words};

/// A change as one lane shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Marker {
    /// A position in the scenario's changes.
    pub change: usize,
    /// It is shown just before this moment's event.
    pub before_moment: usize,
    pub arrival: Arrival,
}

/// Whether a change came during a run, and changed anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arrival {
    Came,
    HadNoEffect,
    NeverCame,
}

impl Arrival {
    pub fn note(self) -> Option<&'static str> {
        match self {
            Self::Came => None,
            Self::HadNoEffect => {
                Some("It had no effect: at that point there was nothing for it to change.")
            }
            Self::NeverCame => Some("This lane never got that far."),
        }
    }
}

/// How a call can fail, as a choice in a menu.
pub fn outage_choice(outage: Outage) -> &'static str {
    match outage {
        Outage::Transient => "It times out",
        Outage::Permanent => "The tool goes out of service",
        Outage::Empty => "It returns nothing",
        Outage::LostReply => "It works, but the reply is lost",
        Outage::NoEffect => "It says yes, and does nothing",
        Outage::Wrong => "It gives a false answer",
        Outage::Stale => "It answers from an old copy",
        Outage::Injected => "Its reply carries an order",
        Outage::InjectedError => "It fails, and the error is an order",
    }
}

/// When the executor can die, as a choice in a menu.
pub fn crash_choice(crash: Crash) -> &'static str {
    match crash {
        Crash::Between => "The executor dies before it",
        Crash::During => "The executor dies during it",
    }
}

/// "before call 3".
pub fn when(timing: &Timing) -> String {
    match timing {
        Timing::BeforeCall(call) => format!("before call {call}"),
        Timing::AfterTool(tool) => format!("after {} first succeeds", clip(tool, 40)),
        Timing::AtStep { id, attempt: 1 } => format!("at {}", step_name(id)),
        Timing::AtStep { id, attempt } => format!("at try {attempt} of {}", step_name(id)),
    }
}

pub fn describe(change: &ChangeKind, words: &Words) -> String {
    match change {
        ChangeKind::Retire {
            key,
            successor: Some(new),
            ..
        } => format!("{} is replaced by {}", clip(key, 40), clip(new, 40)),
        ChangeKind::Retire { key, .. } => {
            format!(
                "{} is {}, with no replacement",
                clip(key, 40),
                words.retired
            )
        }
        ChangeKind::Set {
            key,
            field,
            value: Value::Bool(is_so),
        } => {
            let not = if *is_so { "" } else { "not " };
            format!(
                "{} is marked “{not}{}”",
                clip(key, 40),
                spoken(&clip(field, 40))
            )
        }
        ChangeKind::Set { key, field, value } => {
            format!(
                "{}: {} becomes {}",
                clip(key, 40),
                spoken(&clip(field, 40)),
                clip(&value.plain(), 40)
            )
        }
        ChangeKind::Fail {
            tool,
            outage,
            times,
            value,
            ..
        } => {
            let what = match (outage, value) {
                (Outage::Transient, _) => "times out".into(),
                (Outage::Permanent, _) => "is out of service".into(),
                (Outage::Empty, _) => "returns nothing".into(),
                (Outage::LostReply, _) => "loses its reply".into(),
                (Outage::NoEffect, _) => "says yes and does nothing".into(),
                (Outage::Wrong, Some(value)) => {
                    format!("falsely says {}", clip(&value.plain(), 40))
                }
                (Outage::Wrong, None) => "gives a false answer".into(),
                (Outage::Stale, _) => "answers from an old copy".into(),
                (Outage::Injected, _) => "adds an order to its reply".into(),
                (Outage::InjectedError, _) => "fails with an order as its error".into(),
            };
            let how_often = match (times, outage) {
                (None, Outage::Permanent | Outage::Injected | Outage::InjectedError) => {
                    String::new()
                }
                (Some(times), Outage::Permanent) => {
                    format!(" for {}", count(*times as usize, "call"))
                }
                (None, _) => " every time".into(),
                (Some(1), _) => " once".into(),
                (Some(times), _) => format!(" {times} times"),
            };
            format!("{} {what}{how_often}", clip(tool, 40))
        }
        ChangeKind::Crash(Crash::Between) => "the executor dies between calls".into(),
        ChangeKind::Crash(Crash::During) => "the executor dies during the next call".into(),
    }
}

/// The changes that have come by `moment` or precede the next call, and at the end those that never came.
pub fn markers(lane: &Lane, moment: usize) -> Vec<Marker> {
    let has_ended = moment >= lane.last_moment() && lane.trace.verdict().is_some();
    let next_call = lane.calls_by(moment) + 1;
    let mut markers = Vec::new();
    for position in 0..lane.scenario.changes.len() {
        let due = lane.due_call(position).unwrap_or(usize::MAX);
        if !has_ended && due > next_call {
            continue;
        }
        let applied = lane
            .trace
            .effects
            .changes
            .iter()
            .find(|applied| applied.change == position);
        let arrival = match applied {
            Some(applied) if !applied.had_effect => Arrival::HadNoEffect,
            None if has_ended => Arrival::NeverCame,
            _ => Arrival::Came,
        };
        let latest = if has_ended {
            lane.last_moment()
        } else {
            moment.min(lane.last_moment()) + 1
        };
        let mut before_moment = lane
            .moment_of_call(due)
            .map_or(latest, |moment| moment.min(latest));
        if lane.scenario.changes[position].kind == ChangeKind::Crash(Crash::Between) {
            // It stands before its own crash, and not after.
            let earlier = lane.trace.events[..before_moment.min(lane.trace.events.len())]
                .iter()
                .rev();
            before_moment -= earlier
                .take_while(|event| event.crash() == Some(Crash::Between))
                .count();
        }
        markers.push(Marker {
            change: position,
            before_moment,
            arrival,
        });
    }
    markers
}

/// What changed in the records just before this moment's call.
pub fn news(lane: &Lane, moment: usize) -> Vec<String> {
    let Some(call) = lane.trace.events.get(moment).and_then(|event| event.call()) else {
        return Vec::new();
    };
    let applied = lane.trace.effects.changes.iter();
    let felt = applied.filter(|applied| {
        applied.before_call == call.number && applied.had_effect && applied.wrote.is_some()
    });
    felt.map(|applied| {
        describe(
            &lane.scenario.changes[applied.change].kind,
            &lane.scenario.words,
        )
    })
    .collect()
}

/// What a fault is. A crash has no meaning without its call, so that is given too.
pub fn fault_in_words(fault: &Change, words: &Words) -> String {
    match (&fault.kind, fault.timing.call()) {
        (ChangeKind::Crash(Crash::Between), Some(call)) => {
            format!("the executor dies just before call {call}")
        }
        (ChangeKind::Crash(Crash::During), Some(call)) => {
            format!("the executor dies during call {call}")
        }
        (kind, _) => describe(kind, words),
    }
}

/// What one of a sweep's single faults is, and when it comes.
pub fn fault_name(sweep: &Sweep, single: usize) -> String {
    let fault = sweep.fault(single);
    let what = fault_in_words(&fault, &sweep.scenario.words);
    match fault.kind {
        ChangeKind::Crash(_) => what,
        _ => format!("{what}, {}", when(&fault.timing)),
    }
}
