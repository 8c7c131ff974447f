//! Deals a request's fields out to the structs that know them. Unlike serde's `flatten`, this can
//! name the field at fault, and refuse one that no struct knows.

use std::collections::BTreeMap;

use serde::de::{DeserializeOwned, Deserializer, Error as _, Visitor, value::MapDeserializer};
use serde_json::{Error, value::RawValue};

use crate::Fault;

pub struct Fields<'a> {
    left: BTreeMap<String, &'a RawValue>,
    known: Vec<&'static str>,
}

impl<'a> Fields<'a> {
    pub fn parse(json: &'a [u8]) -> Result<Self, Fault> {
        let left = serde_json::from_slice(json)
            .map_err(|error| Fault::bad(format_args!("a request is one JSON object: {error}")))?;
        Ok(Self { left, known: Vec::new() })
    }

    /// Takes out the fields of a struct.
    pub fn take<T: DeserializeOwned>(&mut self) -> Result<T, Fault> {
        serde_path_to_error::deserialize(self).map_err(|error| {
            // A line and a column would count from the start of the value.
            let message = error.inner().to_string();
            let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
            match cause.strip_prefix("missing field `") {
                Some(name) if error.path().iter().len() == 0 => {
                    Fault::in_field(name.trim_end_matches('`'), "this field is required")
                }
                _ => Fault::in_field(error.path(), cause),
            }
        })
    }

    /// Refuses a field that is left over.
    pub fn finish(self) -> Result<(), Fault> {
        let Some(name) = self.left.keys().next() else { return Ok(()) };
        let known = self.known.join(", ");
        Err(Fault::in_field(name, format_args!("this task has no such field, only {known}")))
    }
}

/// `1000` for `1000.0`, which many languages write and JSON Schema counts as an integer.
fn whole_number(value: &RawValue) -> Option<&RawValue> {
    serde_json::from_str(value.get().strip_suffix(".0")?).ok()
}

impl<'a> Deserializer<'a> for &mut Fields<'a> {
    type Error = Error;

    fn deserialize_struct<V: Visitor<'a>>(
        self,
        _: &'static str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.known.extend(names);
        let given = names.iter().filter_map(|&name| Some((name, self.left.remove(name)?)));
        let given = given.map(|(name, value)| match name {
            "id" | "target" => (name, value),
            _ => (name, whole_number(value).unwrap_or(value)),
        });
        visitor.visit_map(MapDeserializer::new(given.filter(|(_, value)| value.get() != "null")))
    }

    fn deserialize_any<V: Visitor<'a>>(self, _: V) -> Result<V::Value, Error> {
        Err(Error::custom("only a struct can take fields"))
    }

    serde::forward_to_deserialize_any! {
        <V: Visitor<'a>>
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}
