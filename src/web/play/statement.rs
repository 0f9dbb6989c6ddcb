//! Renders a statement as HTML that is safe to put into the page.
//!
//! No text of the statement becomes a tag or an attribute's name, and no URL that could run a script stays a link. The
//! content security policy forbids `style` attributes and pictures from a URL. So styles are written as `data-style`,
//! and attachments as `data-attachment`, and the page's script applies both.

use askama::filters::{Html, escape};
use math_core::{LatexToMathML, MathDisplay};
use percent_encoding::percent_decode_str;
use pulldown_cmark::{Event, LinkType, Parser, Tag, TagEnd, html::push_html};

use crate::{
    contest::{ProblemSettings, StatementFormat},
    format::markdown,
    limits::MAX_FORMULA_BYTES,
};

const LINK_SCHEMES: [&str; 3] = ["http://", "https://", "mailto:"];
/// The formula parser is recursive, and the longest formula may nest at every character.
const STACK_BYTES: usize = 64 * 1024 * MAX_FORMULA_BYTES;

pub(super) fn to_html(problem: &ProblemSettings) -> String {
    let as_markdown = || {
        std::thread::scope(|scope| {
            let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
            thread.spawn_scoped(scope, || markdown_to_html(problem)).ok()?.join().ok()
        })
    };
    let markdown = (problem.statement_format == StatementFormat::Markdown).then(as_markdown).flatten();
    markdown.unwrap_or_else(|| format!(r#"<p class="text">{}</p>"#, escaped(problem.statement.trim_end())))
}

fn markdown_to_html(problem: &ProblemSettings) -> String {
    let mut source = Parser::new_ext(&problem.statement, markdown::OPTIONS);
    let mut events = Vec::new();
    while let Some(event) = source.next() {
        let own_html = |html: String| Event::InlineHtml(html.into());
        events.push(match event {
            Event::Html(text) | Event::InlineHtml(text) => Event::Text(text),
            Event::Start(Tag::HtmlBlock) => own_html(r#"<p class="text">"#.to_owned()),
            Event::End(TagEnd::HtmlBlock) => Event::End(TagEnd::Paragraph),
            Event::InlineMath(latex) => own_html(formula(&latex, MathDisplay::Inline)),
            Event::DisplayMath(latex) => own_html(formula(&latex, MathDisplay::Block)),
            Event::Start(Tag::Image { dest_url, .. }) => {
                own_html(picture(&dest_url, &description(&mut source), problem))
            }
            Event::Start(Tag::Link { link_type: LinkType::Email, dest_url, .. }) => {
                own_html(link_start(&format!("mailto:{dest_url}"), problem))
            }
            Event::Start(Tag::Link { dest_url, .. }) => own_html(link_start(&dest_url, problem)),
            other => other,
        });
    }
    let mut html = String::new();
    push_html(&mut html, events.into_iter());
    html.replace("<th style=", "<th data-style=").replace("<td style=", "<td data-style=")
}

/// Renders a formula as MathML, or as its source if it cannot be read.
fn formula(latex: &str, display: MathDisplay) -> String {
    let convert = || LatexToMathML::default().convert_with_local_state(latex, display).ok();
    match (latex.len() <= MAX_FORMULA_BYTES && has_plain_operator_names(latex)).then(convert).flatten() {
        Some(converted) => converted.mathml.replace(r#" style=""#, r#" data-style=""#),
        None => format!("<code>${}$</code>", escaped(latex)),
    }
}

/// Whether every `\operatorname` holds only letters, digits, spaces and hyphens. The converter does not escape it.
fn has_plain_operator_names(latex: &str) -> bool {
    latex.split(r"\operatorname").skip(1).all(|rest| {
        let braced = rest.trim_start_matches("withlimits").trim_start_matches(['*', ' ']).strip_prefix('{');
        let Some((name, _)) = braced.and_then(|braced| braced.split_once('}')) else { return false };
        name.replace(r"\,", " ").chars().all(|c| c.is_alphanumeric() || " -".contains(c))
    })
}

/// Consumes the events up to the end of the picture that has just started, and returns their text.
fn description<'a>(events: impl Iterator<Item = Event<'a>>) -> String {
    let mut text = String::new();
    let mut depth = 0;
    for event in events {
        match event {
            Event::Start(_) => depth += 1,
            Event::End(_) if depth == 0 => break,
            Event::End(_) => depth -= 1,
            Event::Text(words) | Event::Code(words) | Event::InlineMath(words) => text += &words,
            _ => {}
        }
    }
    text
}

/// Renders a picture. One on another site is not loaded, and becomes a link.
fn picture(address: &str, description: &str, problem: &ProblemSettings) -> String {
    let source = match attachment_at(address, problem) {
        Some(name) => format!(r#"data-attachment="{}""#, escaped(name)),
        None if address.starts_with("data:image/") => format!(r#"src="{}""#, escaped(address)),
        None => {
            let text = if description.is_empty() { address } else { description };
            return format!("{}{}</a>", link_start(address, problem), escaped(text));
        }
    };
    format!(r#"<img {source} alt="{}">"#, escaped(description))
}

fn link_start(address: &str, problem: &ProblemSettings) -> String {
    if is_outside(address) {
        format!(r#"<a href="{}" target="_blank" rel="noopener">"#, escaped(address))
    } else if let Some(name) = attachment_at(address, problem) {
        format!(r##"<a href="#" data-attachment="{}">"##, escaped(name))
    } else {
        "<a>".to_owned()
    }
}

fn is_outside(address: &str) -> bool {
    LINK_SCHEMES.iter().any(|scheme| address.to_ascii_lowercase().starts_with(scheme))
}

/// Finds the attachment that a URL names. Attachments have no folders, so only the last part of the path counts.
fn attachment_at<'a>(address: &str, problem: &'a ProblemSettings) -> Option<&'a str> {
    let name = percent_decode_str(address.rsplit('/').next()?).decode_utf8_lossy();
    let found = problem.attachments.iter().find(|attachment| attachment.name == name);
    found.filter(|_| !is_outside(address)).map(|attachment| attachment.name.as_str())
}

fn escaped(text: &str) -> String {
    let Ok(escaped) = escape(text, Html);
    escaped.to_string()
}
