//! What the API's own descriptors give: JSON for any message, and the list of calls.

use std::sync::LazyLock;

use prost_reflect::{DescriptorPool, DynamicMessage, SerializeOptions, Value};
use serde::{Serialize, Serializer, ser::Error as _};

pub(crate) const DESCRIPTORS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/descriptors.binpb"));

pub(super) static POOL: LazyLock<DescriptorPool> =
    LazyLock::new(|| DescriptorPool::decode(DESCRIPTORS).unwrap_or_default());

/// It holds `None` for a message that is not one of the API's.
struct Json(Option<DynamicMessage>);

impl Serialize for Json {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let message = self.0.as_ref().ok_or_else(|| S::Error::custom("the message has no descriptor"))?;
        let options = SerializeOptions::new()
            .use_proto_field_name(true)
            .skip_default_fields(false)
            .stringify_64_bit_integers(false);
        if !has_attributes(message) {
            return message.serialize_with_options(serializer, &options);
        }
        let json = message.serialize_with_options(serde_json::value::Serializer, &options);
        let mut json = json.map_err(S::Error::custom)?;
        sort_attributes(&mut json);
        json.serialize(serializer)
    }
}

/// They are the API's only maps.
fn has_attributes(message: &DynamicMessage) -> bool {
    let is_within = |value: &Value| value.as_message().is_some_and(has_attributes);
    message.fields().any(|(_, value)| match value {
        Value::Map(_) => true,
        Value::List(items) => items.iter().any(is_within),
        other => is_within(other),
    })
}

/// `prost_reflect` writes a map in another order at each run.
fn sort_attributes(json: &mut serde_json::Value) {
    match json {
        serde_json::Value::Array(items) => items.iter_mut().for_each(sort_attributes),
        serde_json::Value::Object(fields) => {
            if let Some(attributes) = fields.get_mut("attributes") {
                attributes.sort_all_objects();
            }
            fields.values_mut().for_each(sort_attributes);
        }
        _ => {}
    }
}

/// Protobuf's JSON, with the fields named as in the API, zeros included, and 64-bit integers as numbers.
pub(crate) fn to_json<M: prost::Name>(message: &M) -> Result<impl Serialize + use<M>, prost::DecodeError> {
    let decode = |descriptor| DynamicMessage::decode(descriptor, &message.encode_to_vec()[..]);
    POOL.get_message_by_name(&M::full_name()).map(decode).transpose().map(Json)
}

/// Such as `sudoku_judge.v1.ContestService`.
pub(crate) fn service_names() -> Vec<String> {
    POOL.services().map(|service| service.full_name().to_owned()).collect()
}

/// Every call's path, such as `/sudoku_judge.v1.ContestService/Submit`.
pub(crate) fn rpc_names() -> Vec<String> {
    let mut paths = Vec::new();
    for service in POOL.services() {
        paths.extend(service.methods().map(|method| format!("/{}/{}", service.full_name(), method.name())));
    }
    paths
}
