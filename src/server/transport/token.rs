//! Finds the token among a request's headers.

use http::{HeaderMap, HeaderName, header};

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
