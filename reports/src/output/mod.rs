//! Formats and files: text, CSV, JSON, Markdown and HTML.

mod document;
pub mod escape;
pub mod files;
pub mod html;
mod numbers;
mod table;
pub mod terminal;

pub use document::{Block, CodeLine, Document};
pub use numbers::{counted, grouped, percent, rounded};
pub(crate) use table::row;
pub use table::{Cell, Table};
pub use terminal::Reply;
