//! Boards and reviews as text, SVG and HTML.

mod diagram;
mod markup;
mod page;
mod svg;
mod tables;
mod text;

pub use diagram::Diagram;
pub use page::review_page;
pub use tables::{caption, review_table, search_table};
