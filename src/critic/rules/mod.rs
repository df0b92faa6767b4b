//! One file per rule.

mod bad_arguments;
mod cycle;
mod duplicate_id;
mod empty_plan;
mod missing_dependency;
mod redundant_step;
mod undeclared_dependency;
mod unknown_tool;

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
];
