//! A document as one self-contained page, with no scripts.

use super::document::{Block, CodeLine, Document};
use super::{Table, escape};

const STYLE: &str = include_str!("report.css");

pub fn page(title: &str, document: &Document) -> String {
    let title = escape::html(title);
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <title>{title}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n<main>\n<h1>{title}</h1>\n\
         {}</main>\n</body>\n</html>\n",
        blocks(document, "h2")
    )
}

fn blocks(document: &Document, heading: &str) -> String {
    let render = |block: &Block| match block {
        Block::Conclusion(text) => format!("<p class=\"conclusion\">{}</p>\n", escape::html(text)),
        Block::Heading(text) => format!("<{heading}>{}</{heading}>\n", escape::html(text)),
        Block::Text(text) => format!("<p>{}</p>\n", escape::html(text)),
        Block::Command(text) => format!("<pre class=\"command\">{}</pre>\n", escape::html(text)),
        Block::Table(rows) => table(rows),
        Block::Figure { description, svg } => {
            format!("<figure role=\"img\" aria-label=\"{}\">{svg}</figure>\n", escape::html(description))
        }
        Block::Listings(sides) => {
            let sides: String = sides.iter().map(|(title, lines)| listing(title, lines)).collect();
            format!("<div class=\"listings\">\n{sides}</div>\n")
        }
        Block::Folded(summary, inner) => {
            format!(
                "<details><summary>{}</summary>\n{}</details>\n",
                escape::html(summary),
                blocks(inner, "h3")
            )
        }
    };
    document.blocks.iter().map(render).collect()
}

fn table(table: &Table) -> String {
    let class = |column| if table.is_numeric(column) { " class=\"n\"" } else { "" };
    let classes: Vec<&str> = (0..table.columns.len()).map(class).collect();
    let row = |tag: &str, cells: &mut dyn Iterator<Item = String>| {
        let cells =
            cells.zip(&classes).map(|(text, class)| format!("<{tag}{class}>{}</{tag}>", escape::html(&text)));
        format!("<tr>{}</tr>\n", cells.collect::<String>())
    };
    let head = row("th", &mut table.columns.iter().cloned());
    let body: String =
        table.rows.iter().map(|cells| row("td", &mut cells.iter().map(|c| c.display()))).collect();
    format!("<div class=\"scroll\"><table>\n<thead>{head}</thead>\n<tbody>\n{body}</tbody></table></div>\n")
}

fn listing(title: &str, lines: &[CodeLine]) -> String {
    let line = |line: &CodeLine| {
        let tag = if line.changed { "mark" } else { "b" };
        format!("{} <{tag}>{}</{tag}>\n", escape::html(&line.counts), escape::html(&line.text))
    };
    format!(
        "<div><h4>{}</h4><pre>{}</pre></div>\n",
        escape::html(title),
        lines.iter().map(line).collect::<String>()
    )
}
