//! Prints `read.html`. Run it from the top of the repository.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd, html};
use std::fs::read_to_string;
use std::io;

fn main() -> io::Result<()> {
    let markdown = read_to_string("content/article.md")?;
    let mut article = String::new();
    html::push_html(
        &mut article,
        without_facts(Parser::new_ext(
            &markdown,
            Options::ENABLE_SMART_PUNCTUATION,
        )),
    );
    let styles = read_to_string("style/tokens.css")? + &read_to_string("style/article.css")?;
    let page = read_to_string("scripts/article/page.html")?;
    print!(
        "{}",
        page.replace("/* STYLES */", &styles)
            .replace("<!-- ARTICLE -->", &article)
    );
    Ok(())
}

/// A link to `fact:…` only tells the tests where a number comes from, so just its text is kept.
fn without_facts<'a>(events: impl Iterator<Item = Event<'a>>) -> impl Iterator<Item = Event<'a>> {
    let mut is_fact = false;
    events.filter(move |event| match event {
        Event::Start(Tag::Link { dest_url, .. }) => {
            is_fact = dest_url.starts_with("fact:");
            !is_fact
        }
        Event::End(TagEnd::Link) => !is_fact,
        _ => true,
    })
}
