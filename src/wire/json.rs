//! Any message of the API as JSON, by its descriptor.

use base64::{Engine, engine::general_purpose::STANDARD_NO_PAD};
use prost::Message;
use prost_reflect::{DynamicMessage, MethodDescriptor, SerializeOptions, Value};
use serde::{Serialize, Serializer, ser::Error as _};
use serde_json::json;
use tonic::Status;

use super::descriptors::POOL;
use crate::{
    contest::Invalid,
    export::BYTE_ORDER_MARK,
    limits::{MAX_ITEMS_PER_REQUEST, MAX_VALUES_PER_JSON_REQUEST},
};

/// Protobuf's usual JSON, with zeros included.
const FOR_API: SerializeOptions = SerializeOptions::new().skip_default_fields(false);
/// The fields are named as in the `.proto` files, and 64-bit integers are numbers.
const FOR_COMMANDS: SerializeOptions = FOR_API.use_proto_field_name(true).stringify_64_bit_integers(false);

/// An RPC that is unary or streams a file, whose messages are converted between JSON and protobuf.
pub(crate) struct JsonMethod(MethodDescriptor);

impl JsonMethod {
    /// `path` is `/SERVICE/METHOD`.
    pub fn at(path: &str) -> Option<Self> {
        let (service, name) = path.strip_prefix('/')?.split_once('/')?;
        let method = POOL.get_service_by_name(service)?.methods().find(|method| method.name() == name)?;
        let is_unary = !method.is_server_streaming() && !method.is_client_streaming();
        Some(Self(method)).filter(|method| is_unary || method.streams_a_file())
    }

    /// Whether each of its replies is a [`FileChunk`].
    pub fn streams_a_file(&self) -> bool {
        self.0.is_server_streaming()
            && self.0.output().get_field(1).is_some_and(|field| field.name() == "chunk")
    }

    pub fn read_request(&self, json: &[u8]) -> Result<DynamicMessage, Invalid> {
        let json = json.strip_prefix(BYTE_ORDER_MARK).unwrap_or(json);
        if json.is_empty() {
            return Ok(DynamicMessage::new(self.0.input()));
        }
        check_size_in_memory(json)?;
        let mut reader = serde_json::Deserializer::from_slice(json);
        let message = DynamicMessage::deserialize(self.0.input(), &mut reader);
        let whole = message.and_then(|message| reader.end().map(|()| message));
        whole.map_err(|error| Invalid::new("request", error))
    }

    pub fn write_reply(&self, protobuf: &[u8]) -> Result<Vec<u8>, Status> {
        let message = DynamicMessage::decode(self.0.output(), protobuf).ok();
        serde_json::to_vec(&Json { message, options: FOR_API })
            .map_err(|error| Status::internal(error.to_string()))
    }
}

/// What all replies that stream a file have in common.
#[derive(Message)]
pub(crate) struct FileChunk {
    #[prost(bytes = "bytes", tag = "1")]
    pub chunk: bytes::Bytes,
}

/// A few bytes of JSON become some sixty in memory for a value, and hundreds for an object. So both are counted first.
fn check_size_in_memory(json: &[u8]) -> Result<(), Invalid> {
    let (mut values, mut objects, mut is_in_string) = (1, 0, false);
    let mut bytes = json.iter();
    while let Some(byte) = bytes.next() {
        match byte {
            b'\\' => _ = bytes.next(),
            b'"' => is_in_string = !is_in_string,
            b',' if !is_in_string => values += 1,
            b'{' if !is_in_string => objects += 1,
            _ => {}
        }
    }
    if values > MAX_VALUES_PER_JSON_REQUEST {
        return Err(Invalid::past_limit("request", format!("{MAX_VALUES_PER_JSON_REQUEST} JSON values")));
    }
    if objects > MAX_ITEMS_PER_REQUEST {
        return Err(Invalid::past_limit("request", format!("{MAX_ITEMS_PER_REQUEST} JSON objects")));
    }
    Ok(())
}

/// The body of an error in the Connect protocol. `code` is that protocol's name for the status's code.
pub(crate) fn write_json_error(code: &str, status: &Status) -> String {
    let write_detail = |detail: &prost_types::Any| {
        let name = detail.type_url.rsplit('/').next()?;
        let message = DynamicMessage::decode(POOL.get_message_by_name(name)?, &detail.value[..]).ok();
        let debug = serde_json::to_value(Json { message, options: FOR_API }).ok()?;
        Some(json!({ "type": name, "value": STANDARD_NO_PAD.encode(&detail.value), "debug": debug }))
    };
    let details = tonic_types::pb::Status::decode(status.details()).unwrap_or_default().details;
    let details: Vec<_> = details.iter().filter_map(write_detail).collect();
    json!({ "code": code, "message": status.message(), "details": details }).to_string()
}

/// What a command prints with `--json`.
pub(crate) fn to_json<M: prost::Name>(message: &M) -> Result<impl Serialize + use<M>, prost::DecodeError> {
    let decode = |descriptor| DynamicMessage::decode(descriptor, &message.encode_to_vec()[..]);
    let message = POOL.get_message_by_name(&M::full_name()).map(decode).transpose()?;
    Ok(Json { message, options: FOR_COMMANDS })
}

struct Json {
    /// `None` for a message that is not one of the API's.
    message: Option<DynamicMessage>,
    options: SerializeOptions,
}

impl Serialize for Json {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let message =
            self.message.as_ref().ok_or_else(|| S::Error::custom("the message is not the API's"))?;
        if !has_attributes(message) {
            return message.serialize_with_options(serializer, &self.options);
        }
        let json = message.serialize_with_options(serde_json::value::Serializer, &self.options);
        let mut json = json.map_err(S::Error::custom)?;
        sort_attributes(&mut json);
        json.serialize(serializer)
    }
}

/// Attributes are the API's only maps.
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
