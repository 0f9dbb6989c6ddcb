//! Finds who has sent a request: their token, and their address if the request has come through a proxy.

use std::net::{IpAddr, SocketAddr};

use http::{HeaderMap, HeaderName, header};

/// The proxies that the operator has named. Nobody else is believed about a client's address.
#[derive(Clone, Default)]
pub(in crate::server) struct TrustedProxies(Vec<IpAddr>);

impl TrustedProxies {
    pub fn add(&mut self, proxy: IpAddr) {
        self.0.push(proxy.to_canonical());
    }

    /// Each proxy adds the address that it was called from to the end of `X-Forwarded-For`. So the list is read from
    /// its end, for as long as a trusted proxy wrote it. The rest may be the client's invention.
    pub(super) fn client_address(&self, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
        let mut client = peer;
        let lines = headers.get_all("x-forwarded-for").into_iter().rev();
        let mut entries = lines.flat_map(|line| line.as_bytes().rsplit(|&byte| byte == b','));
        while self.0.contains(&client.to_canonical())
            && let Some(earlier) = entries.next().and_then(parse_address)
        {
            client = earlier;
        }
        client
    }
}

/// Some proxies add the port.
fn parse_address(entry: &[u8]) -> Option<IpAddr> {
    let entry = str::from_utf8(entry).ok()?.trim();
    entry.parse().ok().or_else(|| entry.parse().ok().map(|socket: SocketAddr| socket.ip()))
}

/// Behind a proxy that asks for a password, a browser needs `authorization` for that. So the token has a
/// header of its own too, which the pages use.
static TOKEN_HEADER: HeaderName = HeaderName::from_static("sudoku-judge-token");

/// The schemes in which a browser signs in to a proxy. Many proxies pass that header on.
const PROXY_SCHEMES: [&str; 4] = ["basic", "digest", "negotiate", "ntlm"];

/// Gives `None` if the sender has not tried to give a token. A header that cannot be read gives the empty
/// token, so its sender is refused for an unknown token instead of being served as anonymous.
pub(super) fn find_token(headers: &HeaderMap) -> Option<&str> {
    if let Some(token) = headers.get(&TOKEN_HEADER) {
        return Some(token.to_str().unwrap_or_default());
    }
    let authorization = headers.get(header::AUTHORIZATION)?;
    match authorization.to_str().unwrap_or_default().split_once(' ') {
        Some((scheme, token)) if scheme.eq_ignore_ascii_case("bearer") => Some(token),
        Some((scheme, _)) if PROXY_SCHEMES.iter().any(|known| scheme.eq_ignore_ascii_case(known)) => None,
        _ => Some(""),
    }
}
