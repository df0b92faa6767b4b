//! The graph as it stands at one moment.

use crate::data::words::clip;
use crate::present::layout::{CELL, INSET, Layout};
use crate::present::{Card, Lane, Look, cards};

/// Pixels for each of the layout's cells.
const WIDTH: i32 = 300;
const HEIGHT: i32 = 70;
const HEAD: i32 = 30;

fn escape(text: &str) -> String {
    let escape = |c: char| match c {
        '&' | '<' | '>' | '"' => format!("&#{};", c as u32),
        // XML cannot hold these at all.
        '\0'..='\u{1f}' | '\u{fffe}' | '\u{ffff}' => " ".into(),
        _ => c.to_string(),
    };
    clip(text, 28).chars().map(escape).collect()
}

/// With no icons, the word has to carry what the colour says.
fn detail_of(card: &Card) -> String {
    if card.look == Look::Plain || card.detail().starts_with(card.word) {
        card.detail().into()
    } else {
        format!("{}: {}", card.word, card.detail())
    }
}

fn colours(look: Look) -> (&'static str, &'static str) {
    match look {
        Look::Good | Look::Kept => ("#2a9660", "#ecf8f0"),
        Look::Bad | Look::Flagged | Look::Missing => ("#d2453b", "#fdecea"),
        Look::Revised | Look::Added => ("#c4860f", "#fff4d9"),
        Look::Stale => ("#a352c6", "#f7ecfc"),
        _ => ("#8c8f98", "#fff"),
    }
}

/// `None` for a plan too large to draw.
pub fn svg(lane: &Lane, moment: usize) -> Option<String> {
    let state = lane.state_at(moment);
    let layout: Layout = Layout::new(lane, state.version)?;
    let (across, down) = (|x: i32| x * WIDTH / CELL, |y: i32| y * HEIGHT / CELL + HEAD);
    let (width, height) = (
        layout.columns.len().max(1) as i32 * WIDTH,
        layout.rows * HEIGHT + HEAD + 8,
    );
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="14">
<marker id="tip" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="6" markerHeight="6" orient="auto"><path d="M0 0L8 4 0 8z" fill="#555e70"/></marker>
<rect width="100%" height="100%" fill="#fff"/>
"##
    );
    for (column, level) in layout.columns.iter().enumerate() {
        let label = level.map_or("No level".into(), |level| format!("Level {level}"));
        svg += &format!(
            "<text x=\"{}\" y=\"20\" fill=\"#555e70\">{label}</text>\n",
            across(column as i32 * CELL + INSET.0)
        );
    }
    for edge in &layout.edges {
        let path = edge.path(&|(x, y)| (across(x), down(y)));
        svg += &format!(
            "<path d=\"{path}\" fill=\"none\" stroke=\"#555e70\" stroke-width=\"1.5\" marker-end=\"url(#tip)\"/>\n"
        );
    }
    for (node, card) in layout.nodes.iter().zip(cards(lane, &state, &layout)) {
        let ((stroke, fill), x, y) = (
            colours(card.look),
            across(node.column as i32 * CELL + INSET.0),
            down(node.top + INSET.1),
        );
        let (name, detail) = (
            escape(&format!("{} {}", card.id, card.tool)),
            escape(&detail_of(&card)),
        );
        let (box_width, box_height) = (across(CELL - 2 * INSET.0), down(CELL - 2 * INSET.1) - HEAD);
        svg += &format!(
            r##"<g transform="translate({x} {y})"><title>{}</title><rect width="{box_width}" height="{box_height}" rx="8" fill="{fill}" stroke="{stroke}" stroke-width="1.5"/><text x="10" y="24" font-weight="600">{name}</text><text x="10" y="44" fill="#555e70">{detail}</text></g>
"##,
            card.word
        );
    }
    Some(svg + "</svg>\n")
}
