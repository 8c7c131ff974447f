use crate::printable;

/// Any text as one line that is only text in HTML or SVG, inside or outside an attribute.
pub fn escape(text: &str) -> String {
    let entities = [("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ("\"", "&quot;"), ("'", "&#39;")];
    entities.iter().fold(printable(text), |text, (sign, entity)| text.replace(sign, entity))
}
