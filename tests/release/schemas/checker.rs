//! Holds JSON to a schema more strictly than a validator does.
//!
//! The schemas allow unknown keys, so that they go on accepting later releases. But this release must write no key that
//! they do not describe, and they must describe none that it never writes.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use boon::{Compiler, SchemaIndex, Schemas};
use serde_json::Value;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/schemas");

pub struct Checker {
    files: BTreeMap<String, Value>,
    validators: Schemas,
    indices: BTreeMap<String, SchemaIndex>,
    /// The addresses of the properties that have occurred, such as `book.schema.json#/properties/moves`.
    seen: BTreeSet<String>,
}

impl Checker {
    pub fn new() -> Self {
        let (mut files, mut compiler, mut validators) = (BTreeMap::new(), Compiler::new(), Schemas::new());
        let url = |name: &str| format!("file:///{name}");
        for entry in fs::read_dir(FOLDER).unwrap().map(Result::unwrap) {
            let name = entry.file_name().into_string().unwrap();
            if name.ends_with(".json") {
                let schema: Value = serde_json::from_slice(&fs::read(entry.path()).unwrap()).unwrap();
                compiler.add_resource(&url(&name), schema.clone()).unwrap();
                files.insert(name, schema);
            }
        }
        let compile = |name: &String| (name.clone(), compiler.compile(&url(name), &mut validators).unwrap());
        let indices = files.keys().map(compile).collect();
        Self { files, validators, indices, seen: BTreeSet::new() }
    }

    /// What a user's validator would say.
    pub fn validate(&self, schema: &str, value: &Value) -> Result<(), String> {
        let index = self.indices[&format!("{schema}.schema.json")];
        self.validators.validate(value, index).map_err(|error| format!("{error:#}"))
    }

    /// Validates, and also refuses a key that the schema does not describe.
    pub fn check(&mut self, schema: &str, value: &Value) -> Result<(), String> {
        self.validate(schema, value)?;
        self.visit(&[format!("{schema}.schema.json#")], value)
    }

    /// The properties that the schemas describe, but no checked value has had.
    pub fn unseen(&self) -> Vec<String> {
        let mut described = Vec::new();
        self.files.iter().for_each(|(name, schema)| list_properties(&format!("{name}#"), schema, &mut described));
        described.retain(|address| !self.seen.contains(address));
        described
    }

    /// Marks the keys in `value` as seen. `addresses` are those of the subschemas that describe it.
    fn visit(&mut self, addresses: &[String], value: &Value) -> Result<(), String> {
        match value {
            Value::Object(object) => object.iter().try_for_each(|(key, inner)| {
                let properties = self.below(addresses, &format!("properties/{key}"));
                if properties.is_empty() {
                    return Err(format!("{addresses:?} does not describe the key '{key}'"));
                }
                self.seen.extend(properties.iter().cloned());
                self.visit(&properties, inner)
            }),
            Value::Array(list) => {
                let items = self.below(addresses, "items");
                list.iter().try_for_each(|item| self.visit(&items, item))
            }
            _ => Ok(()),
        }
    }

    /// The subschemas at `path` below any of `addresses`, or below a schema that one of them includes.
    fn below(&self, addresses: &[String], path: &str) -> Vec<String> {
        let mut found = Vec::new();
        for address in addresses {
            found.extend(Some(format!("{address}/{path}")).filter(|inner| self.at(inner).is_some()));
            found.extend(self.below(&self.included_by(address), path));
        }
        found
    }

    fn included_by(&self, address: &str) -> Vec<String> {
        let (schema, (own_file, _)) = (self.at(address).unwrap(), address.split_once('#').unwrap());
        let mut included = Vec::new();
        if let Some(reference) = schema["$ref"].as_str() {
            let (file, pointer) = reference.split_once('#').unwrap_or((reference, ""));
            included.push(format!("{}#{pointer}", if file.is_empty() { own_file } else { file }));
        }
        for keyword in ["allOf", "anyOf"] {
            let count = schema[keyword].as_array().map_or(0, Vec::len);
            included.extend((0..count).map(|index| format!("{address}/{keyword}/{index}")));
        }
        included
    }

    fn at(&self, address: &str) -> Option<&Value> {
        let (file, pointer) = address.split_once('#')?;
        self.files[file].pointer(pointer)
    }
}

fn list_properties(address: &str, schema: &Value, found: &mut Vec<String>) {
    let children: Vec<(String, &Value)> = match schema {
        Value::Object(object) => object.iter().map(|(key, inner)| (format!("{address}/{key}"), inner)).collect(),
        Value::Array(list) => (0..).zip(list).map(|(index, item)| (format!("{address}/{index}"), item)).collect(),
        _ => return,
    };
    for (child_address, child) in children {
        list_properties(&child_address, child, found);
        if address.ends_with("/properties") {
            found.push(child_address);
        }
    }
}
