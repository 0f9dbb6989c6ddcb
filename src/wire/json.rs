//! What the API's own descriptors give: JSON for any message, and the list of calls.

use std::sync::LazyLock;

use prost_reflect::{DescriptorPool, DynamicMessage, SerializeOptions};

use super::DESCRIPTORS;

pub(super) static POOL: LazyLock<DescriptorPool> =
    LazyLock::new(|| DescriptorPool::decode(DESCRIPTORS).unwrap_or_default());

/// Protobuf's JSON, with the fields named as in the API, zeros included, and 64-bit integers as numbers.
pub(crate) fn to_json<M: prost::Name>(
    message: &M,
) -> Result<impl serde::Serialize + use<M>, prost::DecodeError> {
    struct Json(Option<DynamicMessage>);

    impl serde::Serialize for Json {
        fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
            let options = SerializeOptions::new()
                .use_proto_field_name(true)
                .skip_default_fields(false)
                .stringify_64_bit_integers(false);
            let message =
                self.0.as_ref().ok_or_else(|| serde::ser::Error::custom("the message has no descriptor"))?;
            message.serialize_with_options(to, &options)
        }
    }

    let decode = |descriptor| DynamicMessage::decode(descriptor, &message.encode_to_vec()[..]);
    POOL.get_message_by_name(&M::full_name()).map(decode).transpose().map(Json)
}

/// Every call's path, such as `/sudoku_judge.v1.ContestService/Submit`.
pub(crate) fn rpc_names() -> Vec<String> {
    let paths = |service: prost_reflect::ServiceDescriptor| {
        service
            .methods()
            .map(|method| format!("/{}/{}", service.full_name(), method.name()))
            .collect::<Vec<_>>()
    };
    POOL.services().flat_map(paths).collect()
}
