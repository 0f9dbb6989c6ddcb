//! One HTTP/1.1 request on a connection of its own.

use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};

/// `request` is a method and a path. Returns the status, and the whole response.
pub async fn http(url: &str, request: &str, headers: &[String], body: &[u8]) -> (u16, String) {
    let mut stream = TcpStream::connect(url.trim_start_matches("http://")).await.unwrap();
    let headers: String = headers.iter().map(|header| format!("{header}\r\n")).collect();
    let head = format!(
        "{request} HTTP/1.1\r\nhost: judge\r\nconnection: close\r\ncontent-length: {}\r\n{headers}\r\n",
        body.len()
    );
    stream.write_all(&[head.as_bytes(), body].concat()).await.unwrap();
    let mut response = Vec::new();
    _ = stream.read_to_end(&mut response).await; // a refusal may close the connection early
    let response = String::from_utf8_lossy(&response).into_owned();
    (response[9..12].parse().unwrap(), response)
}

pub fn bearer(token: &str) -> Vec<String> {
    let json = "content-type: application/json".to_owned();
    if token.is_empty() { vec![json] } else { vec![json, format!("authorization: Bearer {token}")] }
}
