//! Serves one connection: its TLS handshake, if there is one, and then HTTP/1.1 or HTTP/2.

use std::{
    pin::pin,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use hyper_util::{
    rt::{TokioExecutor, TokioIo, TokioTimer},
    server::conn::auto,
};
use tokio::{
    io::{AsyncRead, AsyncWrite},
    net::TcpStream,
    time::{sleep, timeout},
};
use tokio_rustls::TlsAcceptor;
use tokio_util::sync::CancellationToken;

use super::routes::Routes;
use crate::{
    limits::{
        FIRST_REQUEST_TIMEOUT, KEEPALIVE_INTERVAL, MAX_CALLS_PER_CONNECTION, MAX_HEADER_BYTES,
        MAX_UNSEEN_CANCELLATIONS_PER_CONNECTION, MAX_UNSENT_BYTES_PER_STREAM,
    },
    server::fairness::Peer,
};

/// h2 closes a connection when too many small frames wait to be read. It counts each as up to 256 bytes, and
/// allows half the window for them. This window has room for one from every call, cancelled or under way.
const CONNECTION_WINDOW_BYTES: u32 =
    2 * 256 * (MAX_UNSEEN_CANCELLATIONS_PER_CONNECTION as u32 + MAX_CALLS_PER_CONNECTION);

pub(super) async fn serve(
    stream: TcpStream,
    peer: Peer,
    tls: Option<TlsAcceptor>,
    routes: Arc<Routes>,
    stopping: CancellationToken,
) {
    // Without this, a small reply waits up to 40 ms for the client's acknowledgement.
    _ = stream.set_nodelay(true);
    let Some(tls) = tls else {
        return serve_http(stream, peer, routes, stopping).await;
    };
    match stopping.run_until_cancelled(timeout(FIRST_REQUEST_TIMEOUT, tls.accept(stream))).await {
        Some(Ok(Ok(stream))) => serve_http(stream, peer, routes, stopping).await,
        // The server is stopping, or the handshake took too long, or it failed.
        _ => tracing::debug!(%peer.address, "no TLS handshake"),
    }
}

async fn serve_http(
    stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
    peer: Peer,
    routes: Arc<Routes>,
    stopping: CancellationToken,
) {
    let has_sent_request = AtomicBool::new(false);
    let service = hyper::service::service_fn(|request| {
        has_sent_request.store(true, Ordering::Relaxed);
        routes.answer(request, &peer)
    });
    let http = http_settings();
    let stream = TokioIo::new(stream);
    let mut connection = pin!(http.serve_connection(stream, service));
    tokio::select! {
        _ = &mut connection => {}
        () = first_request_is_overdue(&has_sent_request) => {}
        () = stopping.cancelled() => {
            connection.as_mut().graceful_shutdown();
            // A connection that never sent a request has no call to finish.
            if has_sent_request.load(Ordering::Relaxed) {
                _ = connection.await;
            }
        }
    }
}

/// Returns only if the time for the first request passes without one.
async fn first_request_is_overdue(has_sent_request: &AtomicBool) {
    sleep(FIRST_REQUEST_TIMEOUT).await;
    if has_sent_request.load(Ordering::Relaxed) {
        std::future::pending::<()>().await;
    }
}

fn http_settings() -> auto::Builder<TokioExecutor> {
    let mut builder = auto::Builder::new(TokioExecutor::new());
    builder
        .http1()
        .timer(TokioTimer::new())
        .header_read_timeout(KEEPALIVE_INTERVAL)
        .max_buf_size(MAX_HEADER_BYTES);
    // Without this, hyper copies a reply into a buffer of its own, where no caller is charged for it.
    builder.http1().writev(true);
    builder
        .http2()
        .timer(TokioTimer::new())
        .max_concurrent_streams(MAX_CALLS_PER_CONNECTION)
        .max_pending_accept_reset_streams(MAX_UNSEEN_CANCELLATIONS_PER_CONNECTION)
        .initial_connection_window_size(CONNECTION_WINDOW_BYTES)
        .max_header_list_size(MAX_HEADER_BYTES as u32)
        .max_send_buf_size(MAX_UNSENT_BYTES_PER_STREAM)
        .keep_alive_interval(KEEPALIVE_INTERVAL);
    builder
}
