//! Native tests of the engine, in one binary so that they link once.

mod breaking;
mod calculator;
mod course;
mod critic;
mod documents;
mod executor;
mod explore;
mod formats;
mod habits;
mod judge;
mod limits;
mod model;
mod naive_judge;
mod other_worlds;
mod pasted;
mod pinned;
mod presenting;
mod properties;
mod refund;
mod scenarios;
mod strategies;
mod support;
mod verdicts;
mod workbench;
