//! A real model as planner, replanner or agent: prompts out and replies in. Nothing here makes a request.

mod anthropic;
mod endpoint;
mod openai;
mod prompts;
mod provider_error;
mod replies;
mod tool_specs;

pub use endpoint::{Endpoint, Protocol, Request};
pub use prompts::{Prompt, asks_the_same, lane_prompt, planning_prompt};
pub use provider_error::ProviderError;
pub use replies::{Review, awaits_correction, read_answer, review};
