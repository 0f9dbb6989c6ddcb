//! Accepts connections, bounds them, and ends them on shutdown.

use std::{
    collections::VecDeque,
    io,
    net::{IpAddr, SocketAddr},
    pin::pin,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use hyper_util::{
    rt::{TokioExecutor, TokioIo, TokioTimer},
    server::conn::auto,
};
use tokio::{
    io::{AsyncRead, AsyncWrite},
    net::{TcpListener, TcpSocket, TcpStream},
    task::{AbortHandle, JoinSet},
    time::{sleep, timeout},
};
use tokio_rustls::TlsAcceptor;
use tokio_util::sync::CancellationToken;

use super::{coalesce::Coalesced, routes::Routes};
use crate::limits::{
    CONNECTIONS, DRAIN_TIMEOUT, FIRST_REQUEST_TIMEOUT, KEEPALIVE_INTERVAL, STREAMS_A_CONNECTION,
};

/// A whole hall connects in the same second.
const BACKLOG: u32 = 4_096;

/// The other end of a connection.
pub(super) struct Peer {
    pub address: IpAddr,
    /// Whether it has ever shown a valid token.
    pub has_token: AtomicBool,
}

/// The open connections, oldest first.
#[derive(Default)]
struct Open {
    tasks: JoinSet<()>,
    strangers: VecDeque<(Arc<Peer>, AbortHandle)>,
}

impl Open {
    fn add(&mut self, peer: Arc<Peer>, talk: impl Future<Output = ()> + Send + 'static) {
        if self.strangers.len() > 2 * self.tasks.len() {
            self.strangers.retain(|(_, task)| !task.is_finished());
        }
        self.strangers.push_back((peer, self.tasks.spawn(talk)));
    }

    /// Makes room by closing the oldest connection that has shown no token, if there is one.
    fn drop_a_stranger(&mut self) -> bool {
        let mut oldest_first = std::iter::from_fn(|| self.strangers.pop_front());
        let stranger =
            oldest_first.find(|(peer, task)| !task.is_finished() && !peer.has_token.load(Ordering::Relaxed));
        stranger.map(|(_, task)| task.abort()).is_some()
    }
}

pub(super) async fn listen(address: &str) -> io::Result<(TcpListener, SocketAddr)> {
    let address = tokio::net::lookup_host(address).await?.next().ok_or(io::ErrorKind::AddrNotAvailable)?;
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    let listener = socket.listen(BACKLOG)?;
    listener.local_addr().map(|address| (listener, address))
}

pub(super) async fn serve(
    listener: TcpListener,
    tls: Option<TlsAcceptor>,
    routes: Routes,
    stopping: &CancellationToken,
) {
    let (routes, mut open) = (Arc::new(routes), Open::default());
    loop {
        routes.judge.metrics().connections.set(open.tasks.len() as i64);
        let accepted = tokio::select! {
            () = stopping.cancelled() => break,
            Some(_) = open.tasks.join_next() => continue,
            accepted = listener.accept() => accepted,
        };
        match accepted {
            Ok((stream, address)) if open.tasks.len() < CONNECTIONS || open.drop_a_stranger() => {
                let peer = Arc::new(Peer { address: address.ip(), has_token: AtomicBool::new(false) });
                open.add(
                    peer.clone(),
                    greet(stream, peer, tls.clone(), routes.clone(), stopping.child_token()),
                );
            }
            Ok(_) => tracing::warn!("refused a connection past the limit of {CONNECTIONS}"),
            // Most likely the process is out of files.
            Err(_) if open.drop_a_stranger() => _ = open.tasks.join_next().await,
            Err(error) => {
                tracing::warn!(%error, "cannot accept a connection");
                sleep(Duration::from_millis(100)).await;
            }
        }
    }
    drop(listener);
    // A client that has stopped reading would keep its stream open for ever.
    _ = timeout(DRAIN_TIMEOUT, async { while open.tasks.join_next().await.is_some() {} }).await;
    open.tasks.shutdown().await;
}

async fn greet(
    stream: TcpStream,
    peer: Arc<Peer>,
    tls: Option<TlsAcceptor>,
    routes: Arc<Routes>,
    stopping: CancellationToken,
) {
    // Without it, a small reply waits up to 40 ms for the client's acknowledgement.
    _ = stream.set_nodelay(true);
    match tls {
        None => converse(stream, peer, routes, stopping).await,
        Some(tls) => {
            match stopping.run_until_cancelled(timeout(FIRST_REQUEST_TIMEOUT, tls.accept(stream))).await {
                Some(Ok(Ok(stream))) => converse(stream, peer, routes, stopping).await,
                _ => tracing::debug!(%peer.address, "no TLS handshake"),
            }
        }
    }
}

async fn converse(
    stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
    peer: Arc<Peer>,
    routes: Arc<Routes>,
    stopping: CancellationToken,
) {
    let mut builder = auto::Builder::new(TokioExecutor::new());
    builder.http1().timer(TokioTimer::new()).header_read_timeout(KEEPALIVE_INTERVAL);
    builder
        .http2()
        .timer(TokioTimer::new())
        .max_concurrent_streams(STREAMS_A_CONNECTION)
        .keep_alive_interval(KEEPALIVE_INTERVAL);
    let has_asked = AtomicBool::new(false);
    let service = hyper::service::service_fn(|request| {
        has_asked.store(true, Ordering::Relaxed);
        routes.call(request, &peer)
    });
    let mut connection = pin!(builder.serve_connection(TokioIo::new(Coalesced(stream)), service));
    let never_asks = async {
        sleep(FIRST_REQUEST_TIMEOUT).await;
        if has_asked.load(Ordering::Relaxed) {
            std::future::pending::<()>().await;
        }
    };
    tokio::select! {
        _ = &mut connection => {}
        () = never_asks => {}
        () = stopping.cancelled() => {
            connection.as_mut().graceful_shutdown();
            if has_asked.load(Ordering::Relaxed) {
                _ = connection.await;
            }
        }
    }
}
