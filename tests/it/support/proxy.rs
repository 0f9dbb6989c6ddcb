//! A small reverse proxy, which passes a request on with all its headers or answers it with an error page.

use std::{convert::Infallible, sync::Arc};

use http::{Request, Response, StatusCode, request::Parts};
use http_body_util::BodyExt;
use hyper::body::Incoming;
use hyper_util::{
    rt::{TokioExecutor, TokioIo},
    server::conn::auto,
};
use tokio::{net::TcpListener, task::JoinSet};
use tonic::{body::Body, transport::Channel};
use tower::ServiceExt;

/// Gives the status to refuse a request with, or `None` to pass it on.
type Rule = Arc<dyn Fn(&Parts) -> Option<u16> + Send + Sync>;

/// The proxy stops when it is dropped.
pub struct Proxy {
    pub url: String,
    _task: JoinSet<()>,
}

impl Proxy {
    pub async fn start(
        judge_url: &str,
        rule: impl Fn(&Parts) -> Option<u16> + Send + Sync + 'static,
    ) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let judge = Channel::from_shared(judge_url.to_owned()).unwrap().connect_lazy();
        let mut task = JoinSet::new();
        task.spawn(serve(listener, judge, Arc::new(rule)));
        Self { url, _task: task }
    }
}

async fn serve(listener: TcpListener, judge: Channel, rule: Rule) {
    let mut connections = JoinSet::new();
    loop {
        let stream = TokioIo::new(listener.accept().await.unwrap().0);
        let judge = judge.clone();
        let rule = rule.clone();
        let service = hyper::service::service_fn(move |request| answer(request, judge.clone(), rule.clone()));
        connections.spawn(async move {
            _ = auto::Builder::new(TokioExecutor::new()).serve_connection(stream, service).await;
        });
    }
}

async fn answer(
    request: Request<Incoming>,
    judge: Channel,
    rule: Rule,
) -> Result<Response<Body>, Infallible> {
    let (head, body) = request.into_parts();
    let Some(status) = rule(&head) else {
        let reply = judge.oneshot(Request::from_parts(head, Body::new(body))).await;
        return Ok(reply.unwrap_or_else(|_| error_page(502)));
    };
    _ = body.collect().await;
    Ok(error_page(status))
}

fn error_page(status: u16) -> Response<Body> {
    let mut page = Response::builder().status(status).header("content-type", "text/html");
    if status == StatusCode::UNAUTHORIZED {
        page = page.header("www-authenticate", "Basic realm=\"hall\"");
    }
    page.body(Body::new(format!("<html><h1>{status}</h1></html>"))).unwrap()
}
