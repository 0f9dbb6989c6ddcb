//! Protobuf decoding that first counts the items of a message's lists.
//!
//! An empty item takes two bytes on the wire and hundreds in memory. So a limit on a request's size would
//! not bound the memory that decoding it takes.

use std::marker::PhantomData;

use bytes::Buf;
use prost::{Message, Name, encoding};
use prost_reflect::{Kind, MessageDescriptor};
use tonic::{
    Status,
    codec::{BufferSettings, DecodeBuf, Decoder},
};
use tonic_prost::ProstEncoder;

use super::descriptors::POOL;
use crate::{
    contest::Invalid,
    limits::{MAX_ITEMS_PER_IMPORT, MAX_ITEMS_PER_LIST, MAX_ITEMS_PER_REQUEST, MAX_PARTICIPANTS_PER_IMPORT},
};

const MIN_BYTES_PER_ITEM: usize = 2;

pub struct Codec<Out, In>(PhantomData<(Out, In)>);

impl<Out, In> Default for Codec<Out, In> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<Out: Message + 'static, In: Name + Default + 'static> tonic::codec::Codec for Codec<Out, In> {
    type Encode = Out;
    type Decode = In;
    type Encoder = ProstEncoder<Out>;
    type Decoder = Self;

    fn encoder(&mut self) -> Self::Encoder {
        ProstEncoder::new(small_buffers())
    }

    fn decoder(&mut self) -> Self {
        Self::default()
    }
}

/// Most messages are far under tonic's default of 8 KiB, which every call would allocate twice.
fn small_buffers() -> BufferSettings {
    BufferSettings::new(512, 32 * 1024)
}

fn could_have_too_many_items(message_bytes: usize) -> bool {
    message_bytes > MIN_BYTES_PER_ITEM * MAX_ITEMS_PER_LIST
}

struct Field<'a> {
    number: u32,
    /// Only a message, a string, bytes or a packed list has content with a length.
    content: Option<&'a [u8]>,
}

/// Takes the next field off `message`. It gives `None` at the end, and also at a fault, which the decoder
/// will then report.
fn next_field<'a>(message: &mut &'a [u8]) -> Option<Field<'a>> {
    let (number, wire_type) = encoding::decode_key(message).ok()?;
    if wire_type == encoding::WireType::LengthDelimited {
        let length = usize::try_from(encoding::decode_varint(message).ok()?).ok()?;
        return Some(Field { number, content: Some(message.split_off(..length)?) });
    }
    encoding::skip_field(wire_type, number, message, encoding::DecodeContext::default()).ok()?;
    Some(Field { number, content: None })
}

#[derive(Clone, Copy)]
struct ItemLimits {
    per_list: usize,
    per_request: usize,
}

impl ItemLimits {
    fn of(request: &MessageDescriptor) -> Self {
        if request.name() == "ImportParticipantsRequest" {
            Self { per_list: MAX_PARTICIPANTS_PER_IMPORT, per_request: MAX_ITEMS_PER_IMPORT }
        } else {
            Self { per_list: MAX_ITEMS_PER_LIST, per_request: MAX_ITEMS_PER_REQUEST }
        }
    }
}

pub(crate) fn check_item_counts(request: &[u8], descriptor: &MessageDescriptor) -> Result<(), Invalid> {
    count_items(request, descriptor, ItemLimits::of(descriptor), &mut 0)
}

/// Adds the items of the lists and maps in `message`, and in the messages within it, to `items_in_request`.
fn count_items(
    mut message: &[u8],
    descriptor: &MessageDescriptor,
    limits: ItemLimits,
    items_in_request: &mut usize,
) -> Result<(), Invalid> {
    let mut items_in_message = 0;
    while let Some(Field { number, content }) = next_field(&mut message) {
        let Some(content) = content else { continue };
        let Some(field) = descriptor.get_field(number) else { continue };
        if field.is_list() || field.is_map() {
            items_in_message += 1;
            *items_in_request += 1;
        }
        if items_in_message > limits.per_list || *items_in_request > limits.per_request {
            let limit = format!("{} items a list or {} a request", limits.per_list, limits.per_request);
            return Err(Invalid::past_limit(field.name(), limit));
        }
        // No request's message holds one of its own type, so this goes only a few levels deep.
        if let Kind::Message(inner) = field.kind() {
            count_items(content, &inner, limits, items_in_request)?;
        }
    }
    Ok(())
}

impl<Out, In: Name + Default> Decoder for Codec<Out, In> {
    type Item = In;
    type Error = Status;

    fn decode(&mut self, message: &mut DecodeBuf<'_>) -> Result<Option<In>, Status> {
        if could_have_too_many_items(message.remaining())
            && let Some(descriptor) = POOL.get_message_by_name(&In::full_name())
        {
            check_item_counts(message.chunk(), &descriptor)?;
        }
        In::decode(message).map(Some).map_err(|error| Invalid::new("request", error).into())
    }

    fn buffer_settings(&self) -> BufferSettings {
        small_buffers()
    }
}
