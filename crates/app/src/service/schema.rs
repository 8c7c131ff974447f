//! Makes `schema.json` from the types. Only this test needs the generator.

use std::{env, fs};

use schemars::{
    JsonSchema, Schema, SchemaGenerator,
    generate::SchemaSettings,
    json_schema,
    transform::{RecursiveTransform, ReplacePrefixItems, Transform},
};
use serde_json::{Map, Value, json};

use super::{Header, Id, Name, RequestedTask, SCHEMA, VERSION};
use crate::Fault;

/// The schema so far.
pub struct SchemaDraft {
    read: SchemaGenerator,
    written: SchemaGenerator,
    requests: Map<String, Value>,
    tasks: Map<String, Value>,
}

impl SchemaDraft {
    /// The schema of a struct that holds some of a request's fields.
    pub fn fields<T: JsonSchema>(&mut self) -> Schema {
        T::json_schema(&mut self.read)
    }

    pub fn task<R: JsonSchema, P: JsonSchema>(&mut self, name: &str, doc: &str, own: Vec<Schema>) {
        let (mut properties, mut required) = (Map::new(), Vec::new());
        for part in [self.fields::<Name>(), self.fields::<Header>()].into_iter().chain(own) {
            let part = part.to_value();
            properties.extend(part["properties"].as_object().cloned().unwrap_or_default());
            required.extend(part["required"].as_array().cloned().unwrap_or_default());
        }
        properties["task"] = json!({ "const": name.to_lowercase() });
        let mut request = object(properties.into());
        (request["description"], request["required"]) = (doc.trim().into(), required.into());
        let request_name = format!("{name}Request");
        let task = object(json!({
            "request": reference(&request_name),
            "progress": self.written.subschema_for::<P>(),
            "result": self.written.subschema_for::<R>(),
        }));
        self.tasks.insert(name.to_lowercase(), task);
        self.requests.insert(request_name, request);
    }

    fn finish(mut self) -> Value {
        let of_tasks = |key| {
            let schemas = self.tasks.values().map(|task| &task["properties"][key]);
            json!({ "anyOf": Vec::from_iter(schemas.filter(|schema| schema["type"] != "null")) })
        };
        let id = self.written.subschema_for::<Option<Id>>();
        let answers = [
            json!({ "id": id, "progress": of_tasks("progress") }),
            json!({ "id": id, "result": of_tasks("result") }),
            json!({ "id": id, "error": self.written.subschema_for::<Fault>() }),
        ];
        // A type that goes both ways is described as it is read, which asks for less.
        let mut definitions = self.written.take_definitions(true);
        definitions.extend(self.read.take_definitions(true));
        definitions.insert("Request".into(), of_tasks("request"));
        definitions.insert("Answer".into(), json!({ "anyOf": answers.map(object) }));
        definitions.insert("Tasks".into(), object(self.tasks.into()));
        definitions.extend(self.requests);
        let mut schema = json_schema!({
            "$schema": self.read.settings().meta_schema,
            "title": "Message",
            "description": format!("A request to Pentad or an answer, in version {VERSION}."),
            "anyOf": [reference("Request"), reference("Answer")],
            "definitions": definitions,
        });
        // The generator turns its own definitions into draft 7, but not the requests' fields.
        ReplacePrefixItems::default().transform(&mut schema);
        // Strict validators refuse formats such as `uint32`.
        RecursiveTransform(|part: &mut Schema| _ = part.remove("format")).transform(&mut schema);
        schema.to_value()
    }
}

fn reference(name: &str) -> Value {
    json!({ "$ref": format!("#/definitions/{name}") })
}

/// An object that has just these properties.
fn object(properties: Value) -> Value {
    let names: Vec<_> = properties.as_object().unwrap().keys().collect();
    json!({ "type": "object", "properties": properties, "required": names, "additionalProperties": false })
}

#[test]
fn the_schema_is_that_of_the_types() {
    let mut draft = SchemaDraft {
        read: SchemaSettings::draft07().for_deserialize().into_generator(),
        written: SchemaSettings::draft07().for_serialize().into_generator(),
        requests: Map::new(),
        tasks: Map::new(),
    };
    RequestedTask::describe(&mut draft);
    let schema = format!("{:#}\n", draft.finish());
    if env::var_os("PENTAD_WRITE_SCHEMA").is_some() {
        fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/schema.json"), schema).unwrap();
    } else {
        assert!(schema == SCHEMA, "the types have changed: run crates/web/types.sh");
    }
}
