//! The mock world: records, the tools that use them, changes during a run, and the log of what happened.

pub mod calculator;
mod call;
mod change;
mod failure;
mod live;
mod log;
mod perform;
mod record;
mod reply;
mod tool;

pub use call::{CallKey, ToolCall};
pub use change::{Change, ChangeKind, Outage};
pub use failure::{Failure, FailureKind, MissingInput};
pub use live::World;
pub use log::{AppliedChange, Effect, EffectLog, FieldWrite, Instant, Records};
pub use perform::look_up;
pub use record::{REPLACED_BY, Record, RecordIcon, Words, retirement};
pub use reply::{Output, Retirement};
pub use tool::{ArgumentError, Kind, RateLimit, Tool};
