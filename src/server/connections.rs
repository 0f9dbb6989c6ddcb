//! Accepts connections, speaks HTTP on them, and ends them on shutdown.

use std::{
    io,
    net::SocketAddr,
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
    time::{sleep, timeout},
};
use tokio_rustls::TlsAcceptor;
use tokio_util::sync::CancellationToken;

use super::{
    coalesce::Coalesced,
    peers::{Peer, Peers, most_connections},
    routes::Routes,
};
use crate::limits::{
    FIRST_REQUEST_TIMEOUT, KEEPALIVE_INTERVAL, MAX_CALLS_PER_CONNECTION, MAX_HEADER_BYTES,
    MAX_UNSENT_BYTES_PER_STREAM, SHUTDOWN_TIMEOUT,
};

/// A whole hall connects in the same second.
const BACKLOG: u32 = 4_096;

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
    let (routes, mut open) = (Arc::new(routes), Peers::default());
    loop {
        routes.judge.metrics().connections.set(open.tasks.len() as i64);
        let accepted = tokio::select! {
            () = stopping.cancelled() => break,
            Some(_) = open.tasks.join_next() => continue,
            accepted = listener.accept() => accepted,
        };
        let most = most_connections();
        match accepted {
            Ok((stream, address)) if open.tasks.len() < most || open.close_one().await => {
                let (tls, routes, stopping) = (tls.clone(), routes.clone(), stopping.child_token());
                open.add(address.ip(), |peer| greet(stream, peer, tls, routes, stopping));
            }
            Ok(_) => tracing::warn!("refused a connection past the limit of {most}"),
            Err(error) => {
                tracing::warn!(%error, "cannot accept a connection");
                sleep(Duration::from_millis(100)).await;
            }
        }
    }
    drop(listener);
    // A client that has stopped reading would keep its stream open for ever.
    _ = timeout(SHUTDOWN_TIMEOUT, async { while open.tasks.join_next().await.is_some() {} }).await;
    open.tasks.shutdown().await;
}

async fn greet(
    stream: TcpStream,
    peer: Peer,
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
    peer: Peer,
    routes: Arc<Routes>,
    stopping: CancellationToken,
) {
    let mut builder = auto::Builder::new(TokioExecutor::new());
    builder
        .http1()
        .timer(TokioTimer::new())
        .header_read_timeout(KEEPALIVE_INTERVAL)
        .max_buf_size(MAX_HEADER_BYTES);
    // Otherwise a reply is copied to a buffer, where nobody is charged for it.
    builder.http1().writev(true);
    builder
        .http2()
        .timer(TokioTimer::new())
        .max_concurrent_streams(MAX_CALLS_PER_CONNECTION)
        .max_header_list_size(MAX_HEADER_BYTES as u32)
        .max_send_buf_size(MAX_UNSENT_BYTES_PER_STREAM)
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
