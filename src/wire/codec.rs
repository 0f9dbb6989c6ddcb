//! Protobuf decoding that first counts a message's fields. An empty item takes two bytes on the wire
//! and hundreds in memory, so a request's size alone does not bound it.

use std::marker::PhantomData;

use bytes::Buf;
use prost::{Message, encoding};
use tonic::{
    Status,
    codec::{BufferSettings, DecodeBuf, Decoder},
};
use tonic_prost::ProstEncoder;

use crate::limits::ITEMS_A_REQUEST;

pub struct Codec<Out, In>(PhantomData<(Out, In)>);

impl<Out, In> Default for Codec<Out, In> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<Out: Message + 'static, In: Message + Default + 'static> tonic::codec::Codec for Codec<Out, In> {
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

fn has_too_many_fields(mut message: &[u8]) -> bool {
    let mut skip_one = || {
        let (tag, kind) = encoding::decode_key(&mut message)?;
        encoding::skip_field(kind, tag, &mut message, encoding::DecodeContext::default())
    };
    (0..=ITEMS_A_REQUEST).all(|_| skip_one().is_ok())
}

impl<Out, In: Message + Default> Decoder for Codec<Out, In> {
    type Item = In;
    type Error = Status;

    fn decode(&mut self, message: &mut DecodeBuf<'_>) -> Result<Option<In>, Status> {
        if message.remaining() > 2 * ITEMS_A_REQUEST && has_too_many_fields(message.chunk()) {
            return Err(Status::invalid_argument(format!(
                "the request is past the limit of {ITEMS_A_REQUEST} list items"
            )));
        }
        In::decode(message).map(Some).map_err(|error| Status::invalid_argument(error.to_string()))
    }

    fn buffer_settings(&self) -> BufferSettings {
        small_buffers()
    }
}
