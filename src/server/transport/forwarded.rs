//! Finds the address of a client whose request has come through a proxy.

use std::net::{IpAddr, SocketAddr};

use http::HeaderMap;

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
