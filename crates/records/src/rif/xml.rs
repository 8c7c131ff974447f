//! An XML stream as the entries of a database: elements with attributes, whose children hold text.

use std::io::{Read, Take};

use quick_xml::{
    XmlVersion,
    escape::resolve_predefined_entity,
    events::{BytesStart, Event},
};

use crate::printable;
use crate::{RecordError, error::Warnings, text::Text};

/// The most bytes from one entry's end to the next one's.
const MAX_ENTRY: u64 = 1 << 20;
const MAX_DEPTH: usize = 100;

pub(super) struct Entry {
    /// The element's name, in lower case.
    pub kind: String,
    pub line: usize,
    /// The attributes and the children's texts, by their names in lower case.
    fields: Vec<(String, String)>,
    /// Whether it holds more than fields can: text of its own, or attributes further down.
    pub has_more: bool,
}

impl Entry {
    /// The names and values of the fields that are not blank.
    pub fn filled(&self) -> impl Iterator<Item = (&str, &str)> {
        let fields = self.fields.iter().map(|(name, value)| (&**name, value.trim()));
        fields.filter(|(_, value)| !value.is_empty())
    }

    pub fn has(&self, name: &str) -> bool {
        self.fields.iter().any(|field| field.0 == name)
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.filled().find(|field| field.0 == name).map(|field| field.1)
    }

    fn add_text(&mut self, text: &str) {
        if let Some((_, value)) = self.fields.last_mut() {
            value.push_str(text);
        }
    }
}

pub(super) struct Entries<'a> {
    xml: quick_xml::Reader<Take<Text<'a>>>,
    buffer: Vec<u8>,
    depth: usize,
}

impl<'a> Entries<'a> {
    pub fn new(text: Text<'a>) -> Self {
        let mut xml = quick_xml::Reader::from_reader(text.take(MAX_ENTRY));
        xml.config_mut().expand_empty_elements = true;
        xml.config_mut().allow_dangling_amp = true;
        Self { xml, buffer: Vec::new(), depth: 0 }
    }

    pub fn warnings(&self) -> &Warnings {
        &self.xml.get_ref().get_ref().warnings
    }

    /// The next element of one of these kinds.
    pub fn next_of(&mut self, kinds: &[&str]) -> Result<Option<Entry>, RecordError> {
        self.read(kinds).map_err(|cause| {
            let source = self.xml.get_ref();
            let cause: String = match source.limit() {
                0 => "over the limit of 1 MiB for an entry".into(),
                _ => printable(&cause.to_string()).chars().take(200).collect(),
            };
            RecordError::at(source.get_ref().line(), cause).fatal()
        })
    }

    fn read(&mut self, kinds: &[&str]) -> Result<Option<Entry>, Box<dyn std::error::Error>> {
        // The entry being read, and the depth inside it.
        let mut open: Option<(Entry, usize)> = None;
        loop {
            self.buffer.clear();
            let event = self.xml.read_event_into(&mut self.buffer)?;
            let child = open.as_mut().filter(|(_, depth)| self.depth > *depth).map(|it| &mut it.0);
            match (event, child) {
                (Event::Start(_), _) if self.depth == MAX_DEPTH => {
                    return Err(format!("elements nest over the limit of {MAX_DEPTH} deep").into());
                }
                (Event::Start(element), _) => {
                    self.depth += 1;
                    let kind = element.local_name().as_ref().to_ascii_lowercase();
                    if let Some((entry, _)) = &mut open {
                        entry.has_more |= element.attributes().next().is_some();
                    }
                    match &mut open {
                        Some((entry, depth)) if self.depth == *depth + 1 => {
                            entry.fields.push((kind, String::new()));
                        }
                        None if kinds.contains(&&*kind) => {
                            let line = self.xml.get_ref().get_ref().line();
                            let entry = Entry {
                                kind,
                                line,
                                fields: attributes(&element)?,
                                has_more: false,
                            };
                            open = Some((entry, self.depth));
                        }
                        _ => {}
                    }
                }
                (Event::End(_), _) => {
                    self.depth = self.depth.saturating_sub(1);
                    if open.as_ref().is_none_or(|&(_, depth)| self.depth < depth) {
                        self.xml.get_mut().set_limit(MAX_ENTRY);
                        if let Some((entry, _)) = open {
                            return Ok(Some(entry));
                        }
                    }
                }
                (Event::Text(text), Some(entry)) => entry.add_text(&text.xml10_content()),
                (Event::Text(text), None) => {
                    if let Some((entry, _)) = &mut open {
                        entry.has_more |= !text.xml10_content().trim().is_empty();
                    }
                }
                (Event::CData(text), Some(entry)) => entry.add_text(&text.xml10_content()),
                (Event::GeneralRef(name), Some(entry)) => {
                    let character = name.resolve_char_ref().ok().flatten().map(String::from);
                    let name = name.xml10_content();
                    let known = character.as_deref().or_else(|| resolve_predefined_entity(&name));
                    entry.add_text(known.unwrap_or(&format!("&{name};")));
                }
                (Event::Eof, _) if self.depth == 0 && self.xml.get_ref().limit() > 0 => {
                    return Ok(None);
                }
                (Event::Eof, _) => return Err("the XML is cut short".into()),
                _ => {}
            }
        }
    }
}

fn attributes(element: &BytesStart) -> Result<Vec<(String, String)>, quick_xml::Error> {
    let mut fields = Vec::new();
    for attribute in element.attributes().with_checks(false) {
        let attribute = attribute?;
        // A bare `&` or an entity of HTML's in a name is no reason to refuse a database.
        let value = attribute.normalized_value(XmlVersion::Implicit1_0);
        let value = value.as_deref().unwrap_or(&attribute.value).to_owned();
        fields.push((attribute.key.as_ref().to_ascii_lowercase(), value));
    }
    Ok(fields)
}
