//! Answers a request for a page, within the same limits as a gRPC call.

use std::sync::Arc;

use http::{HeaderName, HeaderValue, Request, Response, StatusCode};
use http_body::Body as _;
use tonic::body::Body;
use tower::ServiceExt;

use super::message::{Handler, ResponseFuture};
use crate::{
    judge::{self, Judge},
    server::fairness::{AcceptedCall, CallKind, ReplyBody, ReplyPolicy},
    web,
};

/// The scripts of the pages send this header with every request.
pub(super) static PAGE_HEADER: HeaderName = HeaderName::from_static("sudoku-judge-script");

pub(super) struct Pages {
    judge: Arc<Judge>,
    handler: Handler,
}

impl Pages {
    pub fn new(judge: Arc<Judge>, embedders: &web::Embedders) -> Self {
        let router = web::router(judge.clone(), embedders);
        let router = ServiceExt::<Request<Body>>::map_response(router, |page| page.map(Body::new));
        Self { judge, handler: Handler::new(router) }
    }

    pub fn answer(
        &self,
        mut request: Request<Body>,
        call: judge::Result<AcceptedCall>,
        kind: CallKind,
    ) -> ResponseFuture {
        let judge = self.judge.clone();
        let handler = self.handler.clone();
        // A feed takes a turn for each of its looks, and has the limits of a watcher.
        let is_feed = kind == CallKind::ContestWatch;
        let is_read = request.method().is_safe() && !is_feed;
        Box::pin(async move {
            let AcceptedCall { caller, resources } = match call {
                Ok(call) => call,
                Err(error) => return Ok(refusal(error)),
            };
            let _turn = if is_read { Some(judge.turns.take(caller.key()).await) } else { None };
            request.extensions_mut().insert(caller);
            let page = handler.oneshot(request).await?;
            if let Some(reason) = resources.cut_off_reason() {
                return Ok(refusal(reason));
            }
            // Once a page has started, it cannot end with a refusal as a gRPC reply can. So its size is
            // checked first.
            let page_bytes = page.body().size_hint().lower() as usize;
            if is_read && let Err(error) = resources.check_room_for(page_bytes) {
                return Ok(refusal(error));
            }
            let is_flowing = is_feed && page.status().is_success();
            let policy = if is_flowing { ReplyPolicy::NotCounted } else { ReplyPolicy::AlwaysSend };
            Ok(page.map(|body| ReplyBody::wrap(body, resources, policy)))
        })
    }
}

fn refusal(error: judge::Error) -> Response<Body> {
    web::refusal(error).map(Body::new)
}

/// Prepares a refusal for a page's script, which may be behind a proxy that asks for a password.
///
/// The script takes the status from a header that a proxy's own refusals lack, so those sign nobody out.
/// And a 401 is sent as 403, because a browser forgets the proxy's password when it gets a 401.
pub(super) fn mark_if_refusal(mut response: Response<Body>) -> Response<Body> {
    let status = response.status();
    if !status.is_success() {
        response.headers_mut().insert("sudoku-judge-refusal", HeaderValue::from(status.as_u16()));
    }
    if status == StatusCode::UNAUTHORIZED {
        *response.status_mut() = StatusCode::FORBIDDEN;
    }
    response
}
