//! Signs that a text was meant as a log, for when it cannot be read as one.

use engine::data::limits;

/// LangChain's messages, as `print` or `pretty_print` shows them.
pub fn is_printed(text: &str) -> bool {
    [
        "= Human Message =",
        "= Tool Message =",
        "HumanMessage(content=",
    ]
    .iter()
    .any(|sign| opening(text).contains(sign))
}

/// Whether text that cannot be read was probably meant as a log, and so may hold private data.
pub fn resembles_a_log(text: &str) -> bool {
    const SIGNS: &[&str] = &[
        "toolCallId",
        "span_data",
        "openinference",
        "tool_call_id",
        "tool_use_id",
        "functionResponse",
        "function_response",
        "function_call_output",
        "resourceSpans",
        "gen_ai.",
    ];
    let text = opening(text);
    SIGNS.iter().any(|sign| text.contains(sign))
        || text.contains("\"role\"") && text.contains("\"user\"")
}

/// As much as a plan may have. That is enough to find signs in, and all of a huge text would take long to search.
pub fn opening(text: &str) -> &str {
    &text[..text.floor_char_boundary(limits::TEXT_BYTES)]
}
