//! The critic's verdict, and its findings with their fixes.

mod critic_panel;
mod findings;

pub use critic_panel::CriticPanel;
