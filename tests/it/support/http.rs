//! One HTTP/1.1 request on a connection of its own.

use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};

use super::in_time;

/// `request` is a method and a path. Returns the status, and the whole response.
pub async fn http(url: &str, request: &str, headers: &[String], body: &[u8]) -> (u16, String) {
    let mut stream = TcpStream::connect(url.trim_start_matches("http://")).await.unwrap();
    let headers: String = headers.iter().map(|header| format!("{header}\r\n")).collect();
    let head = format!(
        "{request} HTTP/1.1\r\nhost: judge\r\nconnection: close\r\ncontent-length: {}\r\n{headers}\r\n",
        body.len()
    );
    in_time("a request to be sent", stream.write_all(&[head.as_bytes(), body].concat())).await.unwrap();
    let mut response = Vec::new();
    _ = in_time("a response", stream.read_to_end(&mut response)).await; // a refusal may close the connection early
    let response = String::from_utf8_lossy(&response).into_owned();
    (response[9..12].parse().unwrap(), response)
}

pub fn framed(message: &impl prost::Message) -> Vec<u8> {
    [&[0][..], &(message.encoded_len() as u32).to_be_bytes(), &message.encode_to_vec()].concat()
}

/// A gRPC-Web call whose token the server has accepted, and whose message it is waiting for.
pub struct HalfSent(TcpStream, Vec<u8>);

impl HalfSent {
    pub async fn call(url: &str, method: &str, token: &str, request: &impl prost::Message) -> Self {
        let body = framed(request);
        let head = format!(
            "POST /sudoku_judge.v1.ContestService/{method} HTTP/1.1\r\nhost: judge\r\nconnection: close\r\n\
             content-type: application/grpc-web\r\nauthorization: Bearer {token}\r\n\
             expect: 100-continue\r\ncontent-length: {}\r\n\r\n",
            body.len()
        );
        let mut stream = TcpStream::connect(url.trim_start_matches("http://")).await.unwrap();
        stream.write_all(head.as_bytes()).await.unwrap();
        let mut go_on = [0; 25];
        in_time("100 Continue", stream.read_exact(&mut go_on)).await.unwrap();
        assert_eq!(&go_on, b"HTTP/1.1 100 Continue\r\n\r\n");
        Self(stream, body)
    }

    pub async fn finish(mut self) -> String {
        self.0.write_all(&self.1).await.unwrap();
        self.reply().await
    }

    pub async fn reply(mut self) -> String {
        let mut reply = Vec::new();
        in_time("a reply", self.0.read_to_end(&mut reply)).await.unwrap();
        String::from_utf8_lossy(&reply).into_owned()
    }
}

pub fn bearer(token: &str) -> Vec<String> {
    let json = "content-type: application/json".to_owned();
    if token.is_empty() { vec![json] } else { vec![json, format!("authorization: Bearer {token}")] }
}

/// Calls `method`, which is `SERVICE/METHOD`, as JSON. Returns the status and the reply.
pub async fn call_json(
    url: &str,
    method: &str,
    token: &str,
    request: serde_json::Value,
) -> (u16, serde_json::Value) {
    let line = format!("POST /sudoku_judge.v1.{method}");
    let (status, response) = http(url, &line, &bearer(token), request.to_string().as_bytes()).await;
    (status, serde_json::from_str(response.split_once("\r\n\r\n").unwrap().1).unwrap())
}

pub const EXPORT: &str = "POST /sudoku_judge.v1.ContestService/Export";
