//! Changes to the world: what they say, and where each lane shows them.

use super::lane::Lane;
use super::phrases::spoken;
use crate::data::words::{clip, count};
use crate::world::{ChangeKind, Outage, Words};

/// A change as one lane shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Marker {
    /// A position in the scenario's changes.
    pub change: usize,
    /// It is shown just before this moment's event.
    pub before_moment: usize,
    pub arrival: Arrival,
}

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
            Self::NeverCame => Some("It never came: this run ended first."),
        }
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
            format!("{} is {}, with no successor", clip(key, 40), words.retired)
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
        } => {
            let what = match outage {
                Outage::Transient => "times out",
                Outage::Permanent => "is out of service",
                Outage::Empty => "returns nothing",
            };
            let how_long = times.map_or("for good".into(), |times| {
                format!("for {}", count(times as usize, "call"))
            });
            format!("{} {what} {how_long}", clip(tool, 40))
        }
    }
}

/// The changes that have come by `moment` or precede the next call, and at the end those that never came.
pub fn markers(lane: &Lane, moment: usize) -> Vec<Marker> {
    let has_ended = moment >= lane.last_moment() && lane.trace.verdict().is_some();
    let next_call = lane.calls_by(moment) + 1;
    let mut markers = Vec::new();
    for (position, change) in lane.scenario.changes.iter().enumerate() {
        if !has_ended && change.before_call > next_call {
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
        let before_moment = lane
            .moment_of_call(change.before_call)
            .map_or(latest, |moment| moment.min(latest));
        markers.push(Marker {
            change: position,
            before_moment,
            arrival,
        });
    }
    markers
}

/// What really changed in the world just before this moment's call.
pub fn news(lane: &Lane, moment: usize) -> Vec<String> {
    let Some(call) = lane.trace.events.get(moment).and_then(|event| event.call()) else {
        return Vec::new();
    };
    let applied = lane.trace.effects.changes.iter();
    let felt = applied.filter(|applied| applied.before_call == call.number && applied.had_effect);
    felt.map(|applied| {
        describe(
            &lane.scenario.changes[applied.change].kind,
            &lane.scenario.words,
        )
    })
    .collect()
}
