//! What the API's own descriptors give: JSON for any message, and the list of calls.

use std::sync::LazyLock;

use prost_reflect::{DescriptorPool, DynamicMessage, SerializeOptions};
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
        message.serialize_with_options(serializer, &options)
    }
}

/// Protobuf's JSON, with the fields named as in the API, zeros included, and 64-bit integers as numbers.
pub(crate) fn to_json<M: prost::Name>(message: &M) -> Result<impl Serialize + use<M>, prost::DecodeError> {
    let decode = |descriptor| DynamicMessage::decode(descriptor, &message.encode_to_vec()[..]);
    POOL.get_message_by_name(&M::full_name()).map(decode).transpose().map(Json)
}

/// Every call's path, such as `/sudoku_judge.v1.ContestService/Submit`.
pub(crate) fn rpc_names() -> Vec<String> {
    let mut paths = Vec::new();
    for service in POOL.services() {
        paths.extend(service.methods().map(|method| format!("/{}/{}", service.full_name(), method.name())));
    }
    paths
}
