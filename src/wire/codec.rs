//! Protobuf decoding that first counts the items of a message's lists. An empty item takes two bytes on the wire
//! and hundreds in memory, so a request's size alone does not bound it.

use std::marker::PhantomData;

use bytes::Buf;
use prost::{Message, Name, encoding};
use prost_reflect::{Kind, MessageDescriptor};
use tonic::{
    Status,
    codec::{BufferSettings, DecodeBuf, Decoder},
};
use tonic_prost::ProstEncoder;

use super::json::POOL;
use crate::{
    contest::Invalid,
    limits::{MAX_ITEMS_PER_LIST, MAX_ITEMS_PER_REQUEST},
};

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

/// The next field's number, with its content if it has a length. None at the end, and at a fault,
/// which is left to the decoder.
fn next_field<'a>(message: &mut &'a [u8]) -> Option<(u32, Option<&'a [u8]>)> {
    let (number, kind) = encoding::decode_key(message).ok()?;
    if kind == encoding::WireType::LengthDelimited {
        let length = usize::try_from(encoding::decode_varint(message).ok()?).ok()?;
        return Some((number, Some(message.split_off(..length)?)));
    }
    encoding::skip_field(kind, number, message, encoding::DecodeContext::default()).ok()?;
    Some((number, None))
}

/// Adds the items in `message`, and in the messages within it, to `in_all`.
fn count_items(
    mut message: &[u8],
    descriptor: &MessageDescriptor,
    in_all: &mut usize,
) -> Result<(), Invalid> {
    let mut here = 0;
    while let Some((number, content)) = next_field(&mut message) {
        let Some((content, field)) = content.zip(descriptor.get_field(number)) else { continue };
        (here, *in_all) = (here + usize::from(field.is_list()), *in_all + usize::from(field.is_list()));
        if here > MAX_ITEMS_PER_LIST || *in_all > MAX_ITEMS_PER_REQUEST {
            return Err(Invalid::past_limit(
                field.name(),
                format!("{MAX_ITEMS_PER_LIST} items a list or {MAX_ITEMS_PER_REQUEST} a request"),
            ));
        }
        // No request's message holds one of its own type, so this goes only a few levels deep.
        if let Kind::Message(inner) = field.kind() {
            count_items(content, &inner, in_all)?;
        }
    }
    Ok(())
}

impl<Out, In: Name + Default> Decoder for Codec<Out, In> {
    type Item = In;
    type Error = Status;

    fn decode(&mut self, message: &mut DecodeBuf<'_>) -> Result<Option<In>, Status> {
        if message.remaining() > 2 * MAX_ITEMS_PER_LIST
            && let Some(descriptor) = POOL.get_message_by_name(&In::full_name())
        {
            count_items(message.chunk(), &descriptor, &mut 0)?;
        }
        In::decode(message).map(Some).map_err(|error| Invalid::new("request", error).into())
    }

    fn buffer_settings(&self) -> BufferSettings {
        small_buffers()
    }
}
