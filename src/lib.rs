//! Replan's engine. The page is a crate of its own, in `ui/`.
//!
//! Every Rust item here is internal and may change in any release. The stable interface is
//! `window.replan`, described in `docs/api.md`.

pub mod agent;
pub mod api;
pub mod course;
pub mod critic;
pub mod data;
pub mod editing;
pub mod explore;
pub mod export;
pub mod formats;
pub mod logs;
pub mod marking;
pub mod model;
pub mod plan;
pub mod present;
pub mod python;
pub mod run;
pub mod scenario;
pub mod schema;
pub mod session;
pub mod world;
