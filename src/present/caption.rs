//! What happened at one moment in both lanes, and why.

use super::{Comparison, Lane};
use crate::data::words::{self, sentence};
use crate::scenario::Style;

#[derive(Clone, Debug, PartialEq)]
pub struct Caption {
    pub headline: String,
    pub body: String,
}

impl Caption {
    pub const INVITATION: &str = "Press Next step to see what happens.";
}

impl Comparison {
    pub fn caption(&self, moment: usize) -> Caption {
        let (headline, body) = match moment {
            0 => self.opening(),
            _ if self.is_over_at(moment) => self.closing(),
            _ => self.middle(moment),
        };
        Caption {
            headline: sentence(&words::capitalize(&headline)),
            body,
        }
    }

    fn opening(&self) -> (String, String) {
        let (plan, scenario) = (&self.lanes[0].trace.versions[0], &self.lanes[0].scenario);
        let (checked, unchecked): (Vec<&Lane>, Vec<&Lane>) =
            self.lanes.iter().partition(|lane| lane.trace.policy.critic);
        let errors = plan.errors().count();
        if self
            .lanes
            .iter()
            .any(|lane| lane.trace.policy.style != Style::Plan)
        {
            let body = format!("{} {}", scenario.intro, Caption::INVITATION);
            return (
                format!(
                    "One question, two ways to work. Which will get the {} right?",
                    scenario.goal.label
                ),
                body.trim_start().into(),
            );
        }
        if plan.plan.steps.is_empty() {
            return (
                "The plan has no steps".into(),
                "Type one in the plan, or add one from the list of tools.".into(),
            );
        }
        if errors == 0 {
            let body = format!(
                "{} The critic has read the plan and found no errors. {}",
                scenario.intro,
                Caption::INVITATION
            );
            return (
                format!(
                    "One plan, two executors. Which will get the {} right?",
                    scenario.goal.label
                ),
                body.trim_start().into(),
            );
        }
        let body = match (&checked[..], &unchecked[..]) {
            ([checked], [unchecked]) => format!(
                "{} will not run it. {} has no critic, and tries anyway.",
                checked.subject(),
                unchecked.subject()
            ),
            ([], _) => "Neither executor listens to the critic, so both try anyway.".into(),
            _ => "Neither executor will run it until they are fixed.".into(),
        };
        (
            format!(
                "The critic finds {} in this plan, without calling a tool",
                words::count(errors, "problem")
            ),
            body,
        )
    }

    fn middle(&self, moment: usize) -> (String, String) {
        let deeds: Vec<_> = self
            .lanes
            .iter()
            .filter_map(|lane| Some((lane, lane.deed(moment)?)))
            .collect();
        let Some((leader, weightiest)) = deeds.iter().max_by_key(|(_, deed)| deed.weight) else {
            return Default::default();
        };
        let is_shared =
            matches!(&deeds[..], [(_, left), (_, right)] if left.predicate == right.predicate);
        let body = match &deeds[..] {
            _ if is_shared => {
                format!(
                    "Each {} {} {}",
                    leader.noun(),
                    sentence(&weightiest.predicate),
                    weightiest.lesson
                )
            }
            [(lane, only)] => format!(
                "{} {} {}",
                lane.subject(),
                sentence(&only.predicate),
                only.lesson
            ),
            both => both
                .iter()
                .map(|(lane, deed)| format!("{} {} ", lane.subject(), sentence(&deed.predicate)))
                .collect(),
        };
        let body = format!("{}{body}", self.news(moment));
        let after_failure = self.lanes[0]
            .trace
            .events
            .get(moment - 1)
            .and_then(|event| event.call())
            .is_some_and(|call| call.reply.is_err());
        let headline = match self.parting == Some(moment) {
            true if after_failure => "One error, two responses: here the runs part".into(),
            true => "Here the two runs part".into(),
            false if is_shared => weightiest.headline.clone(),
            false => format!("{}: {}", leader.name, weightiest.headline),
        };
        (headline, body.trim_end().into())
    }

    /// The lanes count their own calls, so a change can reach them at different moments.
    fn news(&self, moment: usize) -> String {
        let [left, right] = self.lanes.each_ref().map(|lane| lane.news(moment));
        if left == right && !left.is_empty() {
            return format!("The world has just changed: {}. ", words::list(left));
        }
        let told = self
            .lanes
            .iter()
            .zip([left, right])
            .filter(|(_, news)| !news.is_empty());
        told.map(|(lane, news)| {
            format!(
                "{}'s world has just changed: {}. ",
                lane.subject(),
                words::list(news)
            )
        })
        .collect()
    }

    fn closing(&self) -> (String, String) {
        let [left, right] = &self.lanes;
        let ending = |lane: &Lane| lane.ending().unwrap_or_default();
        let headline = if ending(left) == ending(right) {
            format!("Each {} {}", left.noun(), ending(left))
        } else {
            format!(
                "{} {}. {} {}",
                left.subject(),
                ending(left),
                right.subject(),
                ending(right)
            )
        };
        let reason = |lane: &Lane| {
            lane.trace
                .verdict()
                .map(|verdict| lane.summary(verdict).reason)
                .unwrap_or_default()
        };
        let calls = |lane: &Lane| words::count(lane.trace.calls().count(), "call");
        let model_calls =
            |lane: &Lane| words::count(lane.state_at(usize::MAX).counts.model_calls, "model call");
        let body = match reason(left) == reason(right) {
            true if self.is_about_habits() && model_calls(left) != model_calls(right) => {
                format!(
                    "{} {} needed {}, and the other {}.",
                    reason(left),
                    left.subject(),
                    model_calls(left),
                    model_calls(right)
                )
            }
            true if self.parting.is_none() => {
                format!("{} The two made exactly the same calls.", reason(left))
            }
            true if calls(left) == calls(right) => {
                format!("{} Each made {}.", reason(left), calls(left))
            }
            true => {
                format!(
                    "{} {} made {}, and the other {}.",
                    reason(left),
                    left.subject(),
                    calls(left),
                    calls(right)
                )
            }
            false => format!(
                "{}: {} {}: {}",
                left.name,
                reason(left),
                right.name,
                reason(right)
            ),
        };
        (headline, body)
    }
}
