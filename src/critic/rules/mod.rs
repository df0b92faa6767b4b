//! One file per rule.

mod action_before_lookup;
mod already_known;
mod bad_arguments;
mod cycle;
mod duplicate_id;
mod empty_plan;
mod missing_dependency;
mod no_success_criterion;
mod no_synthesis;
mod redundant_step;
mod too_many_steps;
mod unconfirmed_action;
mod undeclared_dependency;
mod unknown_tool;
mod unused_result;

use super::Rule;

pub static RULES: &[&Rule] = &[
    &unknown_tool::RULE,
    &missing_dependency::RULE,
    &cycle::RULE,
    &redundant_step::RULE,
    &duplicate_id::RULE,
    &bad_arguments::RULE,
    &undeclared_dependency::RULE,
    &empty_plan::RULE,
    &unconfirmed_action::RULE,
    &no_success_criterion::RULE,
    &too_many_steps::RULE,
    &action_before_lookup::RULE,
    &already_known::RULE,
    &no_synthesis::RULE,
    &unused_result::RULE,
];
