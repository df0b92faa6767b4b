//! Small components that know nothing of the session.

mod binding;
mod bound_fields;
mod button;
mod copyable;
mod fields;
mod file_button;
mod floating;
mod icon;
mod job;
mod leaving;
mod lists;
mod menu;
mod notice_bar;
mod pane;
mod prose;
mod region;
mod select;
mod stepper;
mod term;
pub mod typed;

pub use binding::Binding;
pub use bound_fields::{
    AddButton, Items, NameSelect, Names, PartCheckBox, PartInput, PartNumber, PartSelect,
    RemoveButton,
};
pub use button::{Button, ButtonLook, IconButton};
pub use copyable::Copyable;
pub use fields::{CheckBox, CheckedInput, ErrorMessage, Field, Form, TextArea, TextInput};
pub use file_button::FileButton;
pub use floating::Floating;
pub use icon::{Caution, Glyph, Icon, Status, look_class};
pub use job::{Job, JobStatus};
pub use leaving::warn_on_leaving;
pub use lists::{ForIndex, Keyed, Paged};
pub use menu::{CloseMenu, Menu, MenuItem};
pub use notice_bar::NoticeBar;
pub use pane::{Details, ScrollPane};
pub use prose::Prose;
pub use region::RegionNaming;
pub use select::Select;
pub use stepper::Stepper;
pub use term::Term;
