//! Cuts the plan's text wherever its colour, underline or step changes.

use super::Workbench;
use crate::critic::Severity;
use crate::data::Span;
use crate::formats::highlight::{self, Token};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Piece {
    pub span: Span,
    pub token: Option<Token>,
    pub underline: Option<Severity>,
    pub step: Option<usize>,
}

impl Workbench {
    /// The pieces cover the whole text, in order.
    pub fn pieces(&self) -> Vec<Piece> {
        let (text, checked) = (&self.scenario().plan, self.checked());
        let mut bytes = vec![Piece::default(); text.len()];
        let mut paint = |span: Span, stroke: &dyn Fn(&mut Piece)| {
            bytes[span.range()].iter_mut().for_each(stroke)
        };
        for (span, token) in
            highlight::tokens(text, &|word| checked.graph.is_reference(word, false))
        {
            paint(span, &|piece| piece.token = Some(token));
        }
        if let Some(error) = &self.error {
            error.span.into_iter().for_each(|span| {
                paint(visible(text, span), &|piece| {
                    piece.underline = Some(Severity::Error)
                })
            });
        } else {
            for (position, step) in checked.plan.steps.iter().enumerate() {
                paint(step.source.whole, &|piece| piece.step = Some(position));
            }
            if !self.reading.is_ours() {
                // Prose has apostrophes that are no quotes, so only tools are coloured, and what is no step is dimmed.
                paint(Span::new(0, text.len()), &|piece| {
                    piece.token = piece.step.is_none().then_some(Token::Comment)
                });
                let mut tools: Vec<Span> = checked
                    .plan
                    .steps
                    .iter()
                    .map(|step| step.source.tool)
                    .collect();
                tools.dedup();
                tools
                    .into_iter()
                    .for_each(|span| paint(span, &|piece| piece.token = Some(Token::Tool)));
            }
            for finding in &checked.findings {
                let underline = |piece: &mut Piece| {
                    piece.underline = piece
                        .underline
                        .filter(|old| *old == Severity::Error)
                        .or(Some(finding.rule().info().severity))
                };
                finding
                    .spans
                    .iter()
                    .for_each(|&span| paint(span, &underline));
            }
        }
        let mut at = 0;
        let piece = |run: &[Piece]| {
            at += run.len();
            Piece {
                span: Span::new(at - run.len(), at),
                ..run[0]
            }
        };
        bytes.chunk_by(Piece::eq).map(piece).collect()
    }
}

/// An empty span, where something is missing, becomes the last character before it.
fn visible(text: &str, span: Span) -> Span {
    match text[..span.start].trim_end().char_indices().next_back() {
        Some((start, last)) if span.start == span.end => Span::new(start, start + last.len_utf8()),
        _ => span,
    }
}
