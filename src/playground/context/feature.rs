//! How a feature meets the playground: an entry that is there from the start, and what it adds once it has loaded.

use super::api::{Arguments, Function};
use super::panels::{Dialog, Tab};
use crate::playground::session::{Control, OpenedFile, Session};
use engine::data::{Pace, ParseError};
use engine::scenario::Side;
use futures::future::{LocalBoxFuture, ready};
use leptos::prelude::*;
use std::sync::Arc;
use std::sync::OnceLock;
use wasm_split_helpers::SplitLoaderError;

/// A feature's entry. This much is part of the first download, and the rest arrives through `load`.
pub struct Feature {
    /// Written with [`lazy!`](crate::lazy).
    pub load: fn() -> LocalBoxFuture<'static, Result<Install, SplitLoaderError>>,
    /// The features that it builds on, directly or not, in the order in which to load them.
    pub needs: &'static [&'static Feature],
    /// It is fetched when the page is idle, as well as when it is wanted. `xtask/src/split.rs` lists the others.
    pub is_usual: bool,
    /// Its buttons and menu items.
    pub openers: &'static [Opener],
    /// Its tab in the left column, with the title.
    pub tab: Option<(Tab, &'static str)>,
    /// The places that are empty without it, besides its tab and its openers' dialogs.
    pub slots: &'static [Slot],
    /// Whether what is open needs it now, so that it cannot wait until the page is idle.
    pub is_wanted: fn(&Session) -> bool,
    /// A view to mount in place of the whole playground, if the address asks for one.
    pub page: fn() -> Option<AnyView>,
}

/// Sets up a feature's state, once for each visit.
pub type Install = fn() -> Additions;

impl Feature {
    /// The defaults for an entry's other fields.
    pub const NONE: Self = Self {
        load: || Box::pin(async { Ok(Additions::default as Install) }),
        needs: &[],
        is_usual: true,
        openers: &[],
        tab: None,
        slots: &[],
        is_wanted: |_| false,
        page: || None,
    };
}

/// A feature's `load`. In a release, all that only `install` can reach becomes a download called `name`.
#[macro_export]
macro_rules! lazy {
    ($name:ident, $install:path) => {{
        use $crate::playground::context::Install;

        #[cfg(all(target_arch = "wasm32", not(debug_assertions)))]
        #[wasm_split_helpers::wasm_split($name, fallible)]
        fn $name() -> Result<Install, wasm_split_helpers::SplitLoaderError> {
            Ok($install)
        }
        #[cfg(all(target_arch = "wasm32", debug_assertions))]
        async fn $name() -> Result<Install, wasm_split_helpers::SplitLoaderError> {
            Ok($install)
        }
        // A feature's views are compiled only for the browser.
        #[cfg(not(target_arch = "wasm32"))]
        async fn $name() -> Result<Install, wasm_split_helpers::SplitLoaderError> {
            Ok(Default::default)
        }

        || Box::pin($name())
    }};
}

static REGISTERED: OnceLock<&[&Feature]> = OnceLock::new();

/// Tells the playground which features there are. Call it once, before anything is mounted.
pub fn register(features: &'static [&'static Feature]) {
    REGISTERED.get_or_init(|| features);
}

pub fn registered() -> &'static [&'static Feature] {
    REGISTERED.get().copied().unwrap_or_default()
}

/// Those that are fetched unasked. No other takes a file or a paste.
pub fn usual() -> Vec<&'static Feature> {
    Vec::from_iter(
        registered()
            .iter()
            .copied()
            .filter(|feature| feature.is_usual),
    )
}

/// A button or a menu item that opens one of a feature's dialogs.
#[derive(Clone, Copy)]
pub struct Opener {
    pub dialog: Dialog,
    pub place: OpenerPlace,
    /// It is shown only while the visitor is allowed this.
    pub control: Option<Control>,
}

/// A phone has room for none of the buttons, and lists them in the menu.
#[derive(Clone, Copy, PartialEq)]
pub enum OpenerPlace {
    BesideThePicker,
    BesideTheMenu,
    BesideTheTimeline,
    WhilePresenting,
    MenuForLanes,
    MenuForFiles,
}

/// A place where features may show something.
#[derive(Clone, Copy, PartialEq)]
pub enum Slot {
    Notices,
    AboveCaption,
    BelowCaption,
    AbovePlan,
    StepList,
    StepForm,
    PlanInWords,
    BreakForm,
    /// In a lane that waits for a model.
    ModelTurn(Side),
    LaneFoot(Side),
    Tab(Tab),
    Dialog(Dialog),
    /// In a feature's own view, for the features that build on it.
    Named(&'static str),
}

impl Slot {
    /// The feature that has to be fetched to fill it.
    pub fn feature(self) -> Option<&'static Feature> {
        registered().iter().copied().find(|feature| {
            let dialogs = feature
                .openers
                .iter()
                .map(|opener| Self::Dialog(opener.dialog));
            let tab = feature.tab.map(|(tab, _)| Self::Tab(tab));
            dialogs
                .chain(tab)
                .chain(feature.slots.iter().copied())
                .any(|slot| slot == self)
        })
    }
}

pub type Follower = Arc<dyn Fn(&mut Session) + Send + Sync>;
/// `None` if the file is not of the opener's kind.
pub type Opened = Option<Result<(), ParseError>>;
type FileOpener =
    Arc<dyn for<'a> Fn(&'a OpenedFile, Pace<'a>) -> LocalBoxFuture<'a, Opened> + Send + Sync>;

pub type Guard = fn(&Arguments) -> Result<(), ParseError>;

/// What a loaded feature adds to the playground.
#[derive(Default)]
pub struct Additions {
    pub(super) views: Vec<(Slot, ViewFn)>,
    pub(super) follower: Option<Follower>,
    pub(super) drop_taker: Option<Callback<Vec<gloo::file::File>, bool>>,
    pub(super) file_opener: Option<FileOpener>,
    pub(super) paste_taker: Option<Callback<String, bool>>,
    pub(super) functions: Vec<(&'static str, Function)>,
    pub(super) guards: Vec<(&'static str, Guard)>,
}

impl Additions {
    pub fn view(mut self, slot: Slot, view: impl Into<ViewFn>) -> Self {
        self.views.push((slot, view.into()));
        self
    }

    pub fn dialog(self, dialog: Dialog, view: impl Into<ViewFn>) -> Self {
        self.view(Slot::Dialog(dialog), view)
    }

    /// Runs after every change to the session, before anything is drawn.
    pub fn follow(self, follower: impl Fn(&mut Session) + Send + Sync + 'static) -> Self {
        Self {
            follower: Some(Arc::new(follower)),
            ..self
        }
    }

    /// Sees files before they are read, and returns true to take them.
    pub fn take_drops(
        self,
        taker: impl Fn(Vec<gloo::file::File>) -> bool + Send + Sync + 'static,
    ) -> Self {
        Self {
            drop_taker: Some(Callback::new(taker)),
            ..self
        }
    }

    pub fn open_files(
        self,
        opener: impl Fn(&OpenedFile) -> Opened + Send + Sync + 'static,
    ) -> Self {
        self.open_long_files(move |file, _| Box::pin(ready(opener(file))))
    }

    /// For files that take a while to read. The page shows the progress, and offers to stop.
    pub fn open_long_files(
        self,
        opener: impl for<'a> Fn(&'a OpenedFile, Pace<'a>) -> LocalBoxFuture<'a, Opened>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        Self {
            file_opener: Some(Arc::new(opener)),
            ..self
        }
    }

    /// Sees text before it goes into the plan, and returns true to keep it out.
    pub fn take_pastes(self, taker: impl Fn(String) -> bool + Send + Sync + 'static) -> Self {
        Self {
            paste_taker: Some(Callback::new(taker)),
            ..self
        }
    }

    /// Adds a function to `window.replan`.
    pub fn function(mut self, name: &'static str, function: Function) -> Self {
        self.functions.push((name, function));
        self
    }

    /// May refuse the arguments of a function of `window.replan`, before it runs.
    pub fn guard(mut self, name: &'static str, guard: Guard) -> Self {
        self.guards.push((name, guard));
        self
    }
}
