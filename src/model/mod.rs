//! A real model as planner, replanner or agent: prompts out and replies in. Nothing here makes a request.

mod briefing;
mod example;
mod lane_prompt;
mod planning;
mod prompt;
mod replies;
mod server;
mod tool_specs;
mod turns;

pub use lane_prompt::lane_prompt;
pub use planning::{Review, asks_the_same, awaits_correction, planning_prompt, review};
pub use prompt::Prompt;
pub use replies::read_answer;
pub use server::{Endpoint, Problem, Provider, ProviderError, Request};
