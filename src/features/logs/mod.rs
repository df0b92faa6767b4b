//! The log of a real agent's run: reading it, what can be observed in it, and a scenario made from it.
//!
//! A log has no known world, so nothing here gives a verdict.

mod api;
mod attributes;
mod documents;
mod failure;
mod fields;
mod frameworks;
mod layout;
mod messages;
mod notes;
mod observations;
mod open_log;
mod own_traces;
mod parts;
mod reading;
mod recognition;
mod recorder;
mod reply;
mod run;
mod scenario;
mod signs;
mod span;
mod steps;
mod todos;
mod traces;
#[cfg(target_arch = "wasm32")]
pub mod views;

pub use api::{inspect, refuse_as_a_plan};
pub use frameworks::Framework;
pub use observations::Observation;
pub use open_log::OpenLog;
pub use reading::{check_size, read, read_paced};
pub use recognition::{is_private, log_in};
pub use run::{Call, Entry, Format, Log, Reply, Run, Speaker, Unread};
pub use scenario::{Made, make_scenario};
pub use steps::{Pair, Step};

use crate::playground::context::{Dialog, Feature, Opener, OpenerPlace};

pub const OPEN_A_LOG: Dialog = Dialog::titled("Open an agent's log");

pub static FEATURE: Feature = Feature {
    load: crate::lazy!(logs, views::install),
    openers: &[Opener {
        dialog: OPEN_A_LOG,
        place: OpenerPlace::MenuForFiles,
        control: None,
    }],
    ..Feature::NONE
};
