//! The JSON Schemas of the types that are written as text.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use super::{Colour, Move, Outcome, Point, Rule, Size};

macro_rules! schemas {
    ($($name:ident $schema:tt)*) => {$(
        impl JsonSchema for $name {
            fn schema_name() -> Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!($schema)
            }
        }
    )*};
}

schemas! {
    Point {
        "description": "A column letter and a row number, such as `h8`.",
        "type": "string",
        "pattern": "^[a-zA-Z][0-9]{1,2}$"
    }
    Move { "description": "A point, or `pass`.", "type": "string" }
    Size {
        "description": "Such as 15, the default, or `19x15`. In a result it is a string.",
        "type": ["string", "integer"]
    }
    Colour { "type": "string", "enum": Colour::BOTH }
    Outcome { "description": "The winner, or a draw.", "type": "string", "enum": ["black", "white", "draw"] }
    Rule { "description": "By default, freestyle.", "type": "string", "enum": Rule::ALL }
}
