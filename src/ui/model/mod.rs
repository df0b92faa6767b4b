//! Bringing a real model: connecting, asking, and showing what was said.

mod connection;
mod connection_form;
mod exchange;
mod lane_model;
mod planning;
mod request;

pub use connection::Connection;
pub use lane_model::{LaneExchanges, ModelTurn};
pub use planning::{ModelSetup, PlanRequestNotice};
