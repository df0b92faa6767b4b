//! The icons, and the colour and icon of each look.

use super::widgets::*;
use crate::present::Look;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Icon {
    Check,
    Cross,
    Pin,
    Turn,
    Warning,
    Ban,
    Stop,
    Question,
    Dot,
    Plus,
    Minus,
    Left,
    Right,
    Down,
    First,
    Play,
    Pause,
    Undo,
    Redo,
    Arrow,
    Fit,
    Bolt,
    Up,
    Grid,
}

impl Icon {
    /// On a 16 by 16 grid, stroked.
    fn path(self) -> &'static str {
        match self {
            Self::Check => "M3 8.5l3.2 3.2L13 4.5",
            Self::Cross => "M4 4l8 8M12 4l-8 8",
            Self::Pin => "M4.5 2.5h7v11L8 10.7l-3.5 2.8z",
            Self::Turn => "M13 8a5 5 0 1 1-1.7-3.8M12 1.5v3.2H8.8",
            Self::Warning => "M8 2.2l6.2 11.3H1.8zM8 6.7v2.8M8 11.6v.1",
            Self::Ban => "M8 2.5a5.5 5.5 0 1 0 .01 0zM4.2 11.8l7.6-7.6",
            Self::Stop => "M4 4h8v8H4z",
            Self::Question => "M5.5 5.5a2.5 2.5 0 1 1 3.7 2.2C8.4 8.2 8 8.6 8 9.8M8 12.9v.1",
            Self::Dot => "M8 5a3 3 0 1 0 .01 0z",
            Self::Plus => "M8 3v10M3 8h10",
            Self::Minus => "M3 8h10",
            Self::Left => "M10 3.5L5.5 8l4.5 4.5",
            Self::Right => "M6 3.5L10.5 8 6 12.5",
            Self::Down => "M4 6l4 4 4-4",
            Self::First => "M4 3.5v9M12 3.5L7.5 8l4.5 4.5",
            Self::Play => "M5 3.2v9.6L12.5 8z",
            Self::Pause => "M5.5 3.5v9M10.5 3.5v9",
            Self::Undo => "M5.5 3L2.5 6l3 3M2.5 6h7a3.5 3.5 0 0 1 0 7H7",
            Self::Redo => "M10.5 3l3 3-3 3M13.5 6h-7a3.5 3.5 0 0 0 0 7H9",
            Self::Arrow => "M2.5 8h11M9.5 4l4 4-4 4",
            Self::Fit => "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
            Self::Bolt => "M9 1.8L3.5 9H8l-1 5.2L12.5 7H8z",
            Self::Up => "M4 10l4-4 4 4",
            Self::Grid => "M2.5 2.5h11v11h-11zM8 2.5v11M2.5 8h11",
        }
    }
}

pub fn icon(icon: Icon) -> View {
    el(
        "svg",
        "icon",
        vec![tag("path", Vec::new()).attr("d", icon.path())],
    )
    .attr("viewBox", "0 0 16 16")
    .attr("aria-hidden", "true")
}

/// A look's CSS class and icon.
pub fn style_of(look: Look) -> (&'static str, Icon) {
    match look {
        Look::Plain => ("plain", Icon::Dot),
        Look::Good => ("good", Icon::Check),
        Look::Kept => ("good kept", Icon::Pin),
        Look::Bad => ("bad", Icon::Cross),
        Look::Revised => ("revised", Icon::Turn),
        Look::Added => ("revised", Icon::Plus),
        Look::Stale => ("stale", Icon::Warning),
        Look::Blocked => ("blocked", Icon::Ban),
        Look::Stopped => ("blocked", Icon::Stop),
        Look::Spent => ("revised", Icon::Minus),
        Look::Removed => ("blocked ghost removed", Icon::Minus),
        Look::Flagged => ("bad", Icon::Warning),
        Look::Missing => ("bad ghost", Icon::Question),
    }
}
