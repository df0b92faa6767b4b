//! Bringing a real model: connecting, asking, and showing what was said.

mod connection;
mod connection_form;
mod drafts;
mod exchange;
mod lane_model;
mod planning;
mod request;
mod request_status;

pub use connection::Connection;
pub use drafts::DraftStrip;
pub use lane_model::{LaneExchanges, ModelTurn};
pub use planning::{ModelSetup, PlanRequestNotice};
