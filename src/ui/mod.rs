//! The page: Leptos components that draw the session and send it commands. There is a folder for each feature.

mod browser;
mod code;
mod course;
mod critic;
mod editor;
mod figure;
mod lanes;
mod logs;
mod marking;
mod model;
mod panels;
mod plan;
mod policy;
mod scope;
mod sharing;
mod shell;
mod store;
mod sweep;
mod teach;
mod timeline;
mod widgets;
mod world;

pub use shell::start;
