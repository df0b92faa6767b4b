//! The worlds in which a lab tries a program, and the judging of what it did in each.

use crate::features::lessons::{Check, FailedCheck, Lesson};
use engine::critic::Checked;
use engine::data::words::capitalize;
use engine::data::{Set, Text, from_node, read_document, to_json};
use engine::narration::{Lane, fault_in_words};
use engine::run::program::{Ending, Program, Transcript};
use engine::scenario::{Policy, Preset, Scenario};
use engine::world::{Change, ChangeKind, Crash, Outage};
use serde::Serialize;
use std::sync::Arc;

const MOST_CASES: usize = 500;

/// One of a lab's worlds, with at most one fault added.
#[derive(Clone, Debug, PartialEq)]
pub struct Case {
    /// The kind of fault, which heads its part of the grid.
    pub group: &'static str,
    pub title: String,
    world: usize,
    fault: Option<Change>,
    /// Positions in the lesson's `win`.
    checks: Vec<usize>,
}

/// A lab's cases, the simplest first.
#[derive(Clone, Debug, PartialEq)]
pub struct Cases {
    pub lesson: Arc<Lesson>,
    pub all: Vec<Case>,
}

/// What a program did in one case.
#[derive(Clone, Debug, PartialEq)]
pub struct Trial {
    /// `None` if it was not run there.
    pub lane: Option<Arc<Lane>>,
    pub failed: Option<FailedCheck>,
}

/// What the sandbox is given.
#[derive(Serialize)]
struct Job<'a> {
    owner: &'a str,
    code: &'a str,
    scenarios: Vec<String>,
    cases: Vec<JobCase>,
}

#[derive(Serialize)]
struct JobCase {
    world: usize,
    changes: String,
}

pub(super) fn checked(scenario: &Scenario) -> Arc<Checked> {
    let plan = scenario.read_plan(&scenario.plan).unwrap_or_default().plan;
    Arc::new(Checked::new(plan, scenario.critic_context()))
}

impl Cases {
    pub fn of(lesson: Arc<Lesson>) -> Self {
        let (mut all, mut faulty) = (Vec::new(), Vec::<Case>::new());
        for (position, world) in lesson.worlds.iter().enumerate() {
            // A hidden world is held to the first world's checks.
            let number = if world.is_hidden { 1 } else { position + 1 };
            let applies =
                |check: &usize| lesson.win[*check].world.is_none_or(|only| only == number);
            let checks = Vec::from_iter((0..lesson.win.len()).filter(applies));
            let name = if world.title.is_empty() {
                &world.scenario.title
            } else {
                &world.title
            };
            for (check, fault) in checks.iter().flat_map(|&check| {
                faults(&world.scenario, &lesson.win[check])
                    .into_iter()
                    .map(move |fault| (check, fault))
            }) {
                match faulty
                    .iter_mut()
                    .find(|case| case.world == position && case.fault.as_ref() == Some(&fault))
                {
                    Some(case) => case.checks.push(check),
                    None => {
                        let what = fault_in_words(&fault, &world.scenario.words);
                        faulty.push(Case {
                            group: group(&fault.kind),
                            title: if position == 0 {
                                sentence_start(&fault, what)
                            } else {
                                format!("{name}, and {what}")
                            },
                            world: position,
                            fault: Some(fault),
                            checks: vec![check],
                        });
                    }
                }
            }
            let group = if world.is_hidden {
                "Hidden worlds"
            } else {
                "The lab's worlds"
            };
            all.push(Case {
                group,
                title: name.to_string(),
                world: position,
                fault: None,
                checks,
            });
        }
        let groups = Set::from_iter(faulty.iter().map(|case| Text::from(case.group)));
        faulty.sort_by_cached_key(|case| groups.get_index_of(case.group).unwrap_or(0));
        all.extend(faulty);
        all.truncate(MOST_CASES);
        Self { lesson, all }
    }

    /// A fresh interpreter is started whenever `owner` is not the last job's.
    pub fn job(&self, owner: &str, code: &str) -> String {
        let case = |case: &Case| JobCase {
            world: case.world,
            changes: to_json(case.fault.as_slice()),
        };
        to_json(&Job {
            owner,
            code,
            scenarios: self
                .lesson
                .worlds
                .iter()
                .map(|world| to_json(&world.scenario))
                .collect(),
            cases: self.all.iter().map(case).collect(),
        })
    }

    pub fn scenario(&self, case: &Case) -> Arc<Scenario> {
        let mut scenario = self.lesson.worlds[case.world].scenario.clone();
        if let Some(fault) = &case.fault {
            Arc::make_mut(&mut scenario).changes.push(fault.clone());
        }
        scenario
    }

    pub fn replay(&self, case: &Case, transcript: Transcript) -> Lane {
        let scenario = self.scenario(case);
        let trace = Program::replay(&scenario, &checked(&scenario), transcript);
        Lane::of_program(scenario, trace)
    }

    /// `transcripts` come from the sandbox, one for each of the first cases. Only their moves and endings count.
    pub fn judge(&self, transcripts: &[String]) -> Vec<Trial> {
        let trial = |(position, case): (usize, &Case)| {
            let lane = transcripts
                .get(position)
                .map(|text| Arc::new(self.replay(case, read(text))));
            let problem = match &lane {
                // It was not run, because an earlier world failed in a way that all would.
                None => Some((0, Default::default())),
                // An error fails even a world that has no check of its own.
                Some(lane) => Check::default()
                    .problem_with(lane)
                    .map(|problem| (0, problem))
                    .or_else(|| {
                        case.checks.iter().find_map(|&check| {
                            Some((check, self.lesson.win[check].problem_with(lane)?))
                        })
                    }),
            };
            let failed = problem.map(|(check, problem)| FailedCheck {
                check,
                world: case.world,
                problem,
            });
            Trial { lane, failed }
        };
        self.all.iter().enumerate().map(trial).collect()
    }

    /// The first thing that is wrong, with its case's title. Empty if the program passes.
    pub fn failed_checks(&self, trials: &[Trial]) -> Vec<FailedCheck> {
        let first = self
            .all
            .iter()
            .zip(trials)
            .find_map(|(case, trial)| Some((case, trial.failed.clone()?)));
        let titled = first.map(|(case, failed)| FailedCheck {
            problem: format!("{}. {}", case.title, failed.problem),
            ..failed
        });
        Vec::from_iter(titled)
    }
}

fn read(text: &str) -> Transcript {
    let transcript = read_document(text).and_then(|node| Ok(from_node(&node)?));
    transcript.unwrap_or_else(|error| Transcript {
        ending: Ending::Error(
            format!(
                "What came back from Python cannot be read. {}",
                error.message
            )
            .into(),
        ),
        ..Transcript::default()
    })
}

/// A tool's name keeps its case.
fn sentence_start(fault: &Change, words: String) -> String {
    match fault.kind {
        ChangeKind::Crash(_) => capitalize(&words),
        _ => words,
    }
}

/// They depend on the plan and not on the program, so that everyone is tried in the same worlds.
fn faults(scenario: &Arc<Scenario>, check: &Check) -> Vec<Change> {
    let mut faults = Vec::new();
    if check.every_fault {
        let plan = checked(scenario);
        let names = Set::from_iter(plan.plan.steps.iter().filter_map(|step| step.tool.clone()));
        for outage in Outage::ALL
            .into_iter()
            .filter(|outage| check.tries(*outage))
        {
            let times: &[Option<u32>] = match outage {
                Outage::Transient | Outage::LostReply => &[Some(1), Some(2)],
                Outage::NoEffect | Outage::Wrong => &[Some(1)],
                _ => &[None],
            };
            for name in names.iter().filter(|name| {
                scenario
                    .tools
                    .get(*name)
                    .is_some_and(|tool| outage.can_befall(tool))
            }) {
                faults.extend(times.iter().map(|&times| {
                    Change::before_call(1, ChangeKind::fail(name.clone(), outage, times))
                }));
            }
        }
    }
    if check.every_crash {
        let undoing = Policy {
            undo: true,
            ..Preset::Replanning.policy()
        };
        let calls = super::bench::built_in(scenario, undoing)
            .calls_by(usize::MAX)
            .min(MOST_CASES);
        faults.extend((1..=calls).flat_map(|call| {
            Crash::ALL.map(|crash| Change::before_call(call, ChangeKind::Crash(crash)))
        }));
    }
    faults.truncate(MOST_CASES);
    faults
}

fn group(fault: &ChangeKind) -> &'static str {
    match fault {
        ChangeKind::Fail { outage, .. } => match outage {
            Outage::Transient => "A tool times out",
            Outage::Permanent => "A tool is out of service",
            Outage::Empty => "A tool returns nothing",
            Outage::LostReply => "A reply is lost",
            Outage::NoEffect => "A tool says yes, and does nothing",
            _ => "A tool gives a false answer",
        },
        _ => "The executor crashes",
    }
}
