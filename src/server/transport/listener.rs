//! Accepts connections until the server stops, and then waits for them to end.

use std::{io, net::SocketAddr, sync::Arc, time::Duration};

use tokio::{
    net::{TcpListener, TcpSocket, lookup_host},
    time::{sleep, timeout},
};
use tokio_rustls::TlsAcceptor;
use tokio_util::sync::CancellationToken;

use super::{connection, routes::Routes};
use crate::{
    limits::SHUTDOWN_TIMEOUT,
    server::fairness::{Peers, max_connections},
};

/// How many connections may wait to be accepted. It is high because a whole contest hall connects in the
/// same second.
const BACKLOG: u32 = 4_096;
const PAUSE_AFTER_FAILED_ACCEPT: Duration = Duration::from_millis(100);

pub(in crate::server) struct Listener {
    socket: TcpListener,
    address: SocketAddr,
    tls: Option<TlsAcceptor>,
}

impl Listener {
    pub async fn bind(host_and_port: &str, tls: Option<TlsAcceptor>) -> io::Result<Self> {
        let requested = lookup_host(host_and_port).await?.next().ok_or(io::ErrorKind::AddrNotAvailable)?;
        let socket = if requested.is_ipv4() { TcpSocket::new_v4()? } else { TcpSocket::new_v6()? };
        socket.set_reuseaddr(cfg!(unix))?;
        socket.bind(requested)?;
        let socket = socket.listen(BACKLOG)?;
        let address = socket.local_addr()?;
        Ok(Self { socket, address, tls })
    }

    /// If port 0 was asked for, this has the port that the system chose.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Returns when `stopping` has been cancelled and every connection has ended.
    pub async fn serve(self, routes: Routes, stopping: &CancellationToken) {
        let routes = Arc::new(routes);
        let mut peers = Peers::default();
        loop {
            routes.judge.metrics().connections.set(peers.count() as i64);
            let accepted = tokio::select! {
                () = stopping.cancelled() => break,
                Some(_) = peers.wait_for_one_to_end() => continue,
                accepted = self.socket.accept() => accepted,
            };
            let (stream, address) = match accepted {
                Ok(accepted) => accepted,
                Err(error) => {
                    tracing::warn!(%error, "cannot accept a connection");
                    sleep(PAUSE_AFTER_FAILED_ACCEPT).await;
                    continue;
                }
            };
            let limit = max_connections();
            if peers.make_room(limit).await {
                peers.spawn(address.ip(), |peer| {
                    connection::serve(stream, peer, self.tls.clone(), routes.clone(), stopping.child_token())
                });
            } else {
                tracing::warn!("refused a connection past the limit of {limit}");
            }
        }
        drop(self.socket);
        // The wait has a limit because a client that has stopped reading would keep its stream open for ever.
        _ = timeout(SHUTDOWN_TIMEOUT, peers.wait_for_all_to_end()).await;
        peers.close_all().await;
    }
}
