//! Runs a sweep in slices between frames, and shows its counts and its grid.

use super::App;
use super::dialog::Dialog;
use super::widgets::*;
use crate::data::words::count;
use crate::explore::{Case, Ending, Sweep};
use crate::present::{Look, describe};
use crate::run::Outcome;

const SLICE_MS: f64 = 30.0;
/// More cells than this would be slow to draw, and no use to read.
const MOST_CELLS: usize = 1_500;

#[derive(Clone, Copy)]
pub struct Sweeper {
    app: App,
    sweep: StoredValue<Option<Sweep>>,
    /// Changes after each slice. The grid follows `is_running` alone, so it is not drawn each time.
    progress: RwSignal<usize>,
    is_running: RwSignal<bool>,
    /// The single fault that every cell of the grid is paired with.
    partner: RwSignal<Option<usize>>,
    opened: StoredValue<Option<Case>>,
}

impl Sweeper {
    pub fn new(app: App) -> Self {
        let (sweep, opened) = (StoredValue::new(None), StoredValue::new(None));
        let sweeper = Self {
            app,
            sweep,
            opened,
            progress: RwSignal::new(0),
            is_running: RwSignal::new(false),
            partner: RwSignal::new(None),
        };
        Effect::new(move || match app.dialog.get() {
            Some(Dialog::Sweep) => untrack(|| sweeper.begin()),
            _ => sweeper.is_running.set(false),
        });
        sweeper
    }

    /// Coming back from a cell finds the same grid.
    fn begin(self) {
        let bench = self.app.bench.read();
        let is_current = |sweep: &Sweep| {
            *sweep.scenario == *bench.scenario()
                || self
                    .opened
                    .get_value()
                    .is_some_and(|case| world(sweep, case) == *bench.scenario())
        };
        if !self.sweep.read_value().as_ref().is_some_and(is_current) {
            let sweep = Sweep::new(
                bench.setup().scenario.clone(),
                bench.checked().clone(),
                &bench.scenario().lanes.0,
                MOST_CELLS,
            );
            self.sweep.set_value(Some(sweep));
            self.opened.set_value(None);
            self.partner.set(None);
        }
        self.resume();
    }

    fn resume(self) {
        self.is_running.set(true);
        after_render(move || self.slice());
    }

    fn slice(self) {
        let (mut sweep, start) = (self.sweep.write_value(), js_sys::Date::now());
        let Some(sweep) = sweep.as_mut().filter(|_| self.is_running.get()) else {
            return;
        };
        while sweep.advance() && js_sys::Date::now() - start < SLICE_MS {}
        self.progress.set(sweep.done());
        if sweep.done() < sweep.cases.len() {
            after_render(move || self.slice())
        } else {
            self.is_running.set(false)
        }
    }

    fn open(self, case: Case) {
        let Some(world) = self
            .sweep
            .read_value()
            .as_ref()
            .map(|sweep| world(sweep, case))
        else {
            return;
        };
        let faults = world
            .changes
            .iter()
            .rev()
            .take(1 + usize::from(case.second.is_some()));
        let call = faults.map(|change| change.before_call).min().unwrap_or(1);
        self.opened.set_value(Some(case));
        self.app.edit(|scenario| *scenario = world);
        let moment = self.app.bench.read().comparison.moment_before_call(call);
        self.app.go_to(moment);
        self.app.tab.set(super::Tab::Run);
        self.app.dialog.set(None);
    }

    fn with(self, view: fn(Self, &Sweep) -> View) -> View {
        live(move || {
            self.is_running.track();
            self.sweep
                .read_value()
                .as_ref()
                .map_or_else(nothing, |sweep| view(self, sweep))
        })
    }

    pub fn view(self) -> View {
        let open = move |event: &web_sys::Event| {
            if let Some(single) = closest(event, "[data-cell]")
                .and_then(|cell| cell.get_attribute("data-cell")?.parse().ok())
            {
                self.open(paired(single, self.partner.get()));
            }
        };
        div(
            "sweep",
            vec![self.with(Self::findings), self.with(Self::grid)],
        )
        .on("click", Box::new(open))
    }

    fn name(self, lane: usize) -> String {
        self.app.bench.read().comparison.lanes[lane].name.clone()
    }

    fn findings(self, sweep: &Sweep) -> View {
        self.progress.track();
        if sweep.singles() == 0 {
            return paragraph(
                "",
                "These runs call no tool, so nothing can fail. Mend the plan first.",
            );
        }
        let scope = format!(
            "{} on what these runs touch, each tried before each of {}. The counts cover these faults only, and are not probabilities.",
            count(sweep.faults.len(), "fault"),
            count(sweep.moments, "call")
        );
        let lanes = (0..2).map(|lane| self.lane(sweep, lane)).collect();
        div(
            "",
            vec![
                paragraph("muted", scope),
                paragraph("muted", caveats(sweep)),
                div("tallies", lanes),
                self.progress_line(sweep),
            ],
        )
    }

    fn lane(self, sweep: &Sweep, lane: usize) -> View {
        let headline = |label: String, of_pairs: bool| {
            let tally = sweep.tally(lane, of_pairs);
            if tally.worlds == 0 {
                nothing()
            } else {
                el("p", "", vec![bold(label), text(tally.headline())])
            }
        };
        let worst = match sweep.smallest_misleading(lane) {
            _ if sweep.baseline[lane].outcome == Outcome::Wrong => {
                vec![inked(Look::Stale, "Confidently wrong with no fault added.")]
            }
            Some(case) => {
                let faults = [case.first]
                    .into_iter()
                    .chain(case.second)
                    .map(|single| fault_name(sweep, single));
                let link = button("link", faults.collect::<Vec<_>>().join(", and "))
                    .on(move || self.open(case));
                vec![
                    inked(
                        Look::Stale,
                        "Smallest fault that makes it confidently wrong: ",
                    ),
                    link,
                ]
            }
            None => vec![span(
                "muted",
                "Never confidently wrong here, unless a change came after its last look.",
            )],
        };
        div(
            "tally",
            vec![
                headline(format!("{}: ", self.name(lane)), false),
                headline("In pairs: ".into(), true),
                el("p", "", worst),
            ],
        )
    }

    fn progress_line(self, sweep: &Sweep) -> View {
        let (done, all) = (sweep.done(), sweep.cases.len());
        let (said, action) = if self.is_running.get() {
            (
                format!("Tried {done} of {all} worlds…"),
                button("small", "Cancel").on(move || self.is_running.set(false)),
            )
        } else if done < all {
            (
                format!("Cancelled after {done} of {all} worlds."),
                button("small", "Carry on").on(move || self.resume()),
            )
        } else {
            let pairs = move || {
                self.sweep
                    .write_value()
                    .iter_mut()
                    .for_each(Sweep::add_pairs);
                self.resume();
            };
            let action = button("small", "Try every pair")
                .enabled(all == sweep.singles() && all > 1)
                .on(pairs);
            (
                format!(
                    "Tried {}. Choose a cell to watch its run.",
                    count(all, "world")
                ),
                action,
            )
        };
        div(
            "progress",
            vec![action, aria("status", "", "muted", vec![text(said)])],
        )
    }

    fn grid(self, sweep: &Sweep) -> View {
        if sweep.singles() == 0 || sweep.done() < sweep.singles() {
            return nothing();
        }
        let partner = self.partner.get();
        let mut rows = vec![
            [span("", "Before call")]
                .into_iter()
                .chain((1..=sweep.moments).map(|call| span("", call.to_string())))
                .collect(),
        ];
        for (row, effect) in sweep.faults.iter().enumerate() {
            let cells = (row * sweep.moments..(row + 1) * sweep.moments).map(|single| {
                let case = paired(single, partner);
                let endings = if case.second.is_some() {
                    sweep.run(case)
                } else {
                    sweep.endings(single).unwrap_or_default().to_vec()
                };
                self.cell(
                    sweep,
                    single,
                    &endings,
                    self.opened.get_value() == Some(case),
                )
            });
            rows.push(
                [span("", describe(effect, &sweep.scenario.words))]
                    .into_iter()
                    .chain(cells)
                    .collect(),
            );
        }
        let outcomes = Outcome::ALL
            .into_iter()
            .map(|outcome| inked(outcome.into(), outcome.word()));

        let sides = span(
            "muted",
            format!("Each cell: {} left, {} right.", self.name(0), self.name(1)),
        );
        let more = span("muted phone-goal", "Scroll sideways for later calls.");
        let legend = div(
            "legend",
            [sides, more].into_iter().chain(outcomes).collect(),
        );
        div(
            "",
            vec![
                self.partner_choice(sweep),
                legend,
                div("scroller", vec![table("Faults by moment", "grid", rows)]),
            ],
        )
    }

    /// Pairs fill one grid for each single fault. They are run again when shown, so only short plans offer them.
    fn partner_choice(self, sweep: &Sweep) -> View {
        if sweep.cases.len() == sweep.singles() || sweep.singles() < sweep.uncapped {
            return nothing();
        }
        let labels = ["No other fault".into()]
            .into_iter()
            .chain((0..sweep.singles()).map(|single| fault_name(sweep, single)));
        let chosen = self.partner.get().map_or(0, |single| single + 1);
        labelled(
            "field",
            "Paired with",
            choice(
                "Paired with",
                labels.collect(),
                chosen,
                Box::new(move |number| self.partner.set(number.checked_sub(1))),
            ),
        )
    }

    fn cell(self, sweep: &Sweep, single: usize, endings: &[Ending], is_open: bool) -> View {
        let mut name = fault_name(sweep, single);
        let mut halves = Vec::new();
        for (lane, ending) in endings.iter().enumerate() {
            let luck = if ending.is_unseen {
                ", from a change after its last look"
            } else {
                ""
            };
            name += &format!(". {}: {}{luck}", self.name(lane), ending.outcome.word());
            let (class, mark) = style_of(ending.outcome.into());
            halves.push(el("span", class, vec![icon(mark)]));
        }
        let class = if is_open { "cell now" } else { "cell" };
        el("button", class, halves)
            .attr("type", "button")
            .attr("data-cell", &single.to_string())
            .attr("title", &name)
            .attr("aria-label", &name)
    }
}

fn world(sweep: &Sweep, case: Case) -> crate::scenario::Scenario {
    crate::scenario::Scenario {
        changes: sweep.changes(case),
        ..(*sweep.scenario).clone()
    }
}

fn paired(single: usize, partner: Option<usize>) -> Case {
    match partner.filter(|partner| *partner != single) {
        Some(partner) => Case {
            first: single.min(partner),
            second: Some(single.max(partner)),
        },
        None => Case {
            first: single,
            second: None,
        },
    }
}

fn fault_name(sweep: &Sweep, single: usize) -> String {
    let fault = sweep.fault(single);
    format!(
        "{}, before call {}",
        describe(&fault.kind, &sweep.scenario.words),
        fault.before_call
    )
}

fn caveats(sweep: &Sweep) -> String {
    let (singles, pairs) = (sweep.singles(), sweep.cases.len() - sweep.singles());
    let caveats = [
        (singles < sweep.uncapped).then(|| {
            format!(
                "Capped: the earliest {singles} of {} single faults. ",
                sweep.uncapped
            )
        }),
        (pairs > 0 && (pairs as u64) < sweep.possible_pairs()).then(|| {
            format!(
                "Capped: {pairs} of {} pairs, evenly spread. ",
                sweep.possible_pairs()
            )
        }),
        (sweep.policies != sweep.scenario.lanes.0)
            .then(|| "The rules decide in every lane here. ".into()),
        sweep
            .scenario
            .tools
            .values()
            .any(|tool| tool.sensitive)
            .then(|| "Every approval is granted.".into()),
    ];
    caveats.into_iter().flatten().collect()
}
