//! The session's parts, and the questions that the page asks of them.

use super::analysis::{Analysis, Derivation};
use super::document::Document;
use super::notice::Notice;
use super::open_document::OpenDocument;
use super::permissions::{Control, Permission, Permissions};
use super::picker::Picker;
use super::playback::Clicker;
use super::route::{OpenRequest, Route};
use super::saved;
use super::setup::Setup;
use super::timeline::Timeline;
use crate::storage::Storage;
use engine::data::Text;
use engine::narration::{Caption, Comparison, Summary, quick_settings};
use engine::scenario::{Setting, Side, Suggestion, builtins};
use engine::world::Change;
use std::sync::Arc;
use strum::VariantArray;

/// One visit to the playground: what is open, how it has been edited, and where its timeline stands.
pub struct Session {
    pub storage: Storage,
    pub notice: Option<Notice>,
    /// What the address should have after its `#`.
    pub fragment: String,
    /// What waits for a feature to open it.
    pub request: Option<OpenRequest>,
    pub(super) open: Open,
    /// The other documents that have been open, with their histories, and the latest last.
    pub(super) closed: Vec<OpenDocument>,
    /// The name of the document that the bare address shows.
    pub(super) own: Text,
    pub(super) embedding: Option<Embedding>,
    pub(super) is_presenting: bool,
    pub(super) visit: u32,
    pub(super) syncs: u32,
}

/// How a session on someone else's page is cut down.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Embedding {
    /// The one lane that is shown, if not both.
    pub only: Option<Side>,
    pub permissions: Permissions,
}

/// What an activity holds back from the visitor at present.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Restriction {
    pub permissions: Permissions,
    /// While there is one, the timeline stays at its start, under this caption.
    pub hold: Option<Caption>,
}

/// The open document, and all that must not outlive it.
pub(super) struct Open {
    pub work: OpenDocument,
    pub analysis: Analysis,
    /// A long edit that is still being worked out, and when it was typed.
    pub pending: Option<(Derivation, Option<f64>)>,
    pub timeline: Timeline,
    /// Faults from a sweep that are being looked at. They are never saved.
    pub trial: Vec<Change>,
    /// How each lane ended before the latest edit to the world or a policy.
    pub earlier: [Option<Summary>; 2],
    pub restriction: Option<Restriction>,
    pub clicker: Option<Clicker>,
    /// The one lane that a figure shows, if not both.
    pub(super) only: Option<Side>,
}

impl Open {
    pub fn new(work: OpenDocument, only: Option<Side>) -> Self {
        Self {
            analysis: Analysis::of(work.setup().clone(), &[]).narrowed(only),
            work,
            pending: None,
            timeline: Timeline::default(),
            trial: Vec::new(),
            earlier: Default::default(),
            restriction: None,
            clicker: None,
            only,
        }
    }

    /// Works everything out again, after the setup or the trial was replaced whole.
    pub fn refresh(&mut self) {
        self.show(Analysis::of(self.work.setup().clone(), &self.trial), false);
    }

    /// `continues` while one burst of typing goes on.
    pub fn show(&mut self, analysis: Analysis, continues: bool) {
        let analysis = analysis.narrowed(self.only);
        let before = std::mem::replace(&mut self.analysis, analysis);
        self.timeline.hold_at_question(&self.analysis.comparison);
        let (old, new) = (&before.text.scenario, &self.analysis.text.scenario);
        // Moving a change keeps the run from before it as the one to compare with.
        let is_adjustment = self.earlier[Side::Right].is_some()
            && old.changes.len() == new.changes.len()
            && old.changes != new.changes;
        if old.plan != new.plan || old.goal != new.goal || !self.work.is_edited() {
            self.earlier = Default::default();
        } else if old != new && !is_adjustment && !continues {
            self.earlier = before
                .comparison
                .lanes
                .each_ref()
                .map(|lane| Summary::of(lane));
        }
    }
}

impl Session {
    pub fn work(&self) -> &OpenDocument {
        &self.open.work
    }

    pub fn setup(&self) -> &Setup {
        self.open.work.setup()
    }

    pub fn analysis(&self) -> &Analysis {
        &self.open.analysis
    }

    pub fn comparison(&self) -> &Arc<Comparison> {
        &self.open.analysis.comparison
    }

    /// The plan as last typed, even if it is still being worked out.
    pub fn plan_text(&self) -> &Text {
        match &self.open.pending {
            Some((derivation, _)) => &derivation.setup.scenario.plan,
            None => &self.setup().scenario.plan,
        }
    }

    /// Whether there is more for [`Command::Advance`](super::Command::Advance) to do.
    pub fn is_busy(&self) -> bool {
        self.open.pending.is_some()
    }

    pub fn trial(&self) -> &[Change] {
        &self.open.trial
    }

    pub fn earlier(&self, side: Side) -> Option<&Summary> {
        self.open.earlier[side].as_ref()
    }

    pub fn is_embedded(&self) -> bool {
        self.embedding.is_some()
    }

    /// Whether an activity, such as a lesson, leads the visitor. A figure shows only an activity's run.
    pub fn is_guided(&self) -> bool {
        self.work().source.activity.is_some() && !self.is_embedded()
    }

    /// It lasts until another document is opened.
    pub fn restrict(&mut self, restriction: Restriction) {
        self.open.restriction = Some(restriction);
    }

    /// Shows runs that the session cannot work out for itself, such as a program's, until the setup next changes.
    pub fn show_runs(&mut self, runs: Arc<Comparison>) {
        self.open.analysis.comparison = runs;
    }

    pub fn is_presenting(&self) -> bool {
        self.is_presenting
    }

    pub fn is_playing(&self) -> bool {
        self.open.timeline.is_playing
    }

    pub fn moment(&self) -> usize {
        self.open
            .timeline
            .moment(self.comparison())
            .min(self.last_moment())
    }

    /// As far as the timeline can go at present.
    pub fn last_moment(&self) -> usize {
        if self.is_held() {
            0
        } else {
            self.comparison().last_moment()
        }
    }

    /// Whether a lane is waiting for the visitor at this moment.
    pub fn is_asking(&self) -> bool {
        self.comparison().is_waiting() && !self.is_held() && self.moment() == self.last_moment()
    }

    /// The lanes that wait for the visitor at this moment.
    pub fn asking_sides(&self) -> Vec<Side> {
        let is_asking = |side: &Side| {
            let lane = &self.comparison().lanes[*side];
            self.is_asking()
                && lane.trace.question().is_some()
                && lane.last_moment() == self.moment()
        };
        self.comparison()
            .sides()
            .iter()
            .copied()
            .filter(is_asking)
            .collect()
    }

    pub fn can_reset(&self) -> bool {
        self.work().after_reset() != *self.setup()
            || !self.trial().is_empty()
            || self.moment() != self.comparison().moment_of(self.work().source.moment)
    }

    pub fn picker(&self) -> Picker {
        Picker::new(self.work(), &saved::listed(&self.storage))
    }

    /// Counts the times that another tab has written. A feature reads its own keys again when this changes.
    pub fn syncs(&self) -> u32 {
        self.syncs
    }

    /// Counts the times that the browser was cleared. Nothing on the page should outlive a visit.
    pub fn visit(&self) -> u32 {
        self.visit
    }

    /// Whether an activity keeps the timeline at its start.
    pub fn is_held(&self) -> bool {
        self.hold().is_some()
    }

    fn hold(&self) -> Option<&Caption> {
        self.open.restriction.as_ref()?.hold.as_ref()
    }

    pub fn permissions(&self) -> Permissions {
        let is_shown =
            |control: &&Control| !self.work().source.hide.contains(&control.name().into());
        let permissions = match (&self.embedding, &self.open.restriction) {
            (Some(Embedding { permissions, .. }), _)
            | (_, Some(Restriction { permissions, .. })) => permissions.clone(),
            _ => Control::VARIANTS
                .iter()
                .filter(is_shown)
                .copied()
                .map(Permission::Control)
                .collect(),
        };
        // A preview ends by its own button.
        if self.work().is_preview() {
            permissions.without(Control::Picker)
        } else {
            permissions
        }
    }

    /// The settings at the top of a lane. A figure has no Policy tab of its own, so those that it names go there too.
    pub fn lane_settings(&self, side: Side) -> Vec<Setting> {
        let scenario = &self.setup().scenario;
        let policy = &scenario.lanes[side];
        // A lesson has its settings beside its task.
        if self.is_guided() || self.comparison().lanes[side].trace.program.is_some() {
            return Vec::new();
        }
        let has_switches = self.permissions().has(Control::Switches);
        let is_switch =
            |setting: &Setting| has_switches && quick_settings(policy, scenario).contains(setting);
        let is_named = |setting: &Setting| {
            setting.applies_to(policy) && self.is_embedded() && self.permissions().names(*setting)
        };
        let all = Setting::all();
        all.filter(|setting| is_switch(setting) || is_named(setting))
            .collect()
    }

    pub fn caption(&self) -> Caption {
        if let Some(error) = &self.analysis().text.error {
            return Caption::unreadable(error);
        } else if let Some(caption) = self.hold() {
            return caption.clone();
        }
        // The introduction was written for the scenario as shipped, and a lesson has its own.
        let is_as_shipped = !self.work().is_scenario_edited()
            && self.work().source.activity.is_none()
            && self.trial().is_empty();
        let intro = if is_as_shipped {
            &*self.setup().scenario.intro
        } else {
            ""
        };
        Caption::of(self.comparison(), self.moment(), intro)
    }

    /// What to try once both runs have ended. Its text was written for the scenario as shipped.
    pub fn suggestion(&self) -> Option<Suggestion> {
        let is_over =
            self.analysis().text.error.is_none() && self.comparison().is_over_at(self.moment());
        let is_free_play = self.work().source.activity.is_none()
            && self.permissions().has_everything()
            && self.trial().is_empty();
        let mut suggestion =
            self.setup().scenario.next.clone().filter(|_| {
                is_over && is_free_play && !self.is_presenting && !self.is_embedded()
            })?;
        // A link to an edited built-in still carries the advice that was written for the original.
        let scenario = &self.setup().scenario;
        let is_borrowed = self.work().source.builtin_name().is_none()
            && builtins()
                .iter()
                .any(|(_, builtin)| builtin.next == scenario.next);
        if self.work().is_scenario_edited() || is_borrowed {
            suggestion.text = Text::default();
        }
        Some(suggestion)
    }

    /// What is on the screen, to share or to save. In an activity, that is the activity itself.
    pub fn snapshot(&self) -> Document {
        let mut setup = self.setup().clone();
        if !self.trial().is_empty() {
            setup.scenario = self.comparison().lanes[Side::Left].scenario.clone();
            setup.answers = Default::default();
        }
        Document {
            setup,
            moment: self.comparison().anchor(self.moment()),
            present: false,
            is_own: false,
            ..self.work().source.clone()
        }
    }

    /// The fragment of a link to a snapshot.
    pub fn fragment_for(&self, snapshot: &Document) -> String {
        let address = snapshot
            .activity
            .as_ref()
            .and_then(|activity| activity.address.clone());
        address.unwrap_or_else(|| Route::pack(snapshot))
    }
}
