//! Undo and redo over whole states.

const MOST_STATES: usize = 200;

#[derive(Clone, Debug)]
pub struct History<T> {
    states: Vec<T>,
    present: usize,
    /// The run of edits that the present state belongs to.
    run: Option<u32>,
}

impl<T> History<T> {
    pub fn new(first: T) -> Self {
        Self {
            states: vec![first],
            present: 0,
            run: None,
        }
    }

    pub fn present(&self) -> &T {
        &self.states[self.present]
    }

    pub fn continues(&self, run: Option<u32>) -> bool {
        run.is_some() && run == self.run
    }

    pub fn push(&mut self, state: T, run: Option<u32>) {
        self.states
            .truncate(self.present + usize::from(!self.continues(run)));
        if self.states.len() == MOST_STATES {
            self.states.remove(0);
        }
        self.present = self.states.len();
        self.states.push(state);
        self.run = run;
    }

    /// Forgets all but the latest few states before the present one.
    pub fn shorten(&mut self, kept: usize) {
        let forgotten = self.present.saturating_sub(kept);
        self.states.truncate(self.present + 1);
        self.states.drain(..forgotten);
        self.present -= forgotten;
    }

    pub fn can_undo(&self) -> bool {
        self.present > 0
    }

    pub fn can_redo(&self) -> bool {
        self.present + 1 < self.states.len()
    }

    pub fn undo(&mut self) {
        self.present -= usize::from(self.can_undo());
        self.run = None;
    }

    pub fn redo(&mut self) {
        self.present += usize::from(self.can_redo());
        self.run = None;
    }
}
