//! Follows one of the pages' feeds, as their script does.

use std::io::Read;

use serde_json::{Map, Value};
use tokio::{
    io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader},
    net::TcpStream,
};

use super::{http::bearer, in_time};

pub struct Viewer {
    stream: BufReader<TcpStream>,
    pub parts: Map<String, Value>,
    /// All that has come after the reply's head.
    pub bytes_received: usize,
}

impl Viewer {
    /// An empty token is none. The error is the status of a refusal.
    pub async fn open(url: &str, path: &str, token: &str) -> Result<Self, u16> {
        let mut stream = BufReader::new(TcpStream::connect(url.trim_start_matches("http://")).await.unwrap());
        let request = format!("GET {path} HTTP/1.1\r\nhost: judge\r\n{}\r\n\r\n", bearer(token).join("\r\n"));
        stream.write_all(request.as_bytes()).await.unwrap();
        let mut head = String::new();
        while !head.ends_with("\r\n\r\n") {
            assert_ne!(in_time("a feed to open", stream.read_line(&mut head)).await.unwrap(), 0);
        }
        match head[9..12].parse().unwrap() {
            200 => Ok(Self { stream, parts: Map::new(), bytes_received: 0 }),
            status => Err(status),
        }
    }

    /// One second's frames, which are one chunk of the reply. It gives `None` at the end of the feed.
    pub async fn next_chunk(&mut self) -> Option<Vec<u8>> {
        let mut size = String::new();
        self.stream.read_line(&mut size).await.ok()?;
        let length = usize::from_str_radix(size.trim(), 16).ok().filter(|&length| length > 0)?;
        let mut chunk = vec![0; length + 2];
        self.stream.read_exact(&mut chunk).await.ok()?;
        self.bytes_received += size.len() + chunk.len();
        chunk.truncate(length);
        Some(chunk)
    }

    /// Takes in one second's messages, and gives the names of the parts that they have changed.
    pub async fn next(&mut self) -> Option<Vec<String>> {
        let chunk = in_time("a feed's next frames", self.next_chunk()).await?;
        let mut rest = &chunk[..];
        let mut changed = Vec::new();
        while let Some((length, after)) = rest.split_first_chunk() {
            let (mut payload, after) = after.split_at(u32::from_be_bytes(*length) as usize);
            rest = after;
            let mut json = Vec::new();
            if payload[0] != b'{' {
                flate2::read::ZlibDecoder::new(payload).read_to_end(&mut json).unwrap();
                payload = &json;
            }
            let message: Map<String, Value> = serde_json::from_slice(payload).unwrap();
            if message.contains_key("whole") {
                self.parts.clear();
            }
            for (name, part) in message.values().filter_map(Value::as_object).flatten() {
                self.parts.insert(name.clone(), part.clone());
                changed.push(name.clone());
            }
        }
        self.parts.retain(|_, part| !part.is_null());
        Some(changed)
    }

    /// Waits for the next change.
    pub async fn change(&mut self) -> Vec<String> {
        let changed = async {
            loop {
                let changed = self.next().await.expect("the feed has ended");
                if !changed.is_empty() {
                    return changed;
                }
            }
        };
        in_time("a feed to change", changed).await
    }
}
