//! What the types in `key.rs` are in a JSON Schema.

use std::borrow::Cow;
use std::marker::PhantomData;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::DeserializeOwned;

use super::choices::choice_names;
use super::key::{Either, Key, Label, Number};

/// Implements `JsonSchema` for a type that has no name of its own in the schema.
macro_rules! shape {
    ([$($parameters:tt)*] $type:ty, |$generator:pat_param| $schema:expr) => {
        impl<$($parameters)*> JsonSchema for $type {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                std::any::type_name::<Self>().into()
            }

            fn json_schema($generator: &mut SchemaGenerator) -> Schema {
                $schema
            }
        }
    };
}

shape!([T: JsonSchema] Key<T>, |generator| or_its_item(generator.subschema_for::<T>()));

shape!([A: JsonSchema, B: JsonSchema] Either<A, B>, |generator| {
    json_schema!({ "anyOf": [generator.subschema_for::<Key<A>>(), generator.subschema_for::<Key<B>>()] })
});

shape!([] Number, |_| json_schema!({ "type": ["number", "string"] }));

shape!([] Label, |_| json_schema!({ "type": ["string", "number"] }));

/// A public enum's names. Deriving its schema would make `schemars` part of the library's interface.
pub(super) struct Named<T>(PhantomData<T>);

shape!([T: DeserializeOwned] Named<T>, |_| json_schema!({ "type": "string", "enum": choice_names::<T>() }));

/// A value without brackets is a list of itself.
fn or_its_item(schema: Schema) -> Schema {
    match schema.get("items") {
        Some(item) => json_schema!({ "anyOf": [schema, item] }),
        None => schema,
    }
}
