//! Checks a client's settings, and makes the client from them.

use std::{sync::Arc, time::Duration};

use tonic::{
    metadata::{Ascii, MetadataValue},
    transport::{ClientTlsConfig, Endpoint},
};

use super::{
    Client,
    error::{Error, root_cause},
    trust::{PemVerifier, Trust},
};
use crate::limits::{DEFAULT_RETRY_TIME, KEEPALIVE_INTERVAL};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);

/// The settings of a [`Client`].
#[must_use]
pub struct Builder {
    server: String,
    token: Option<String>,
    trusted_pem: Option<(Trust, Vec<u8>)>,
    retry_time: Duration,
}

/// Leaves the token out, so that it cannot slip into a log.
impl std::fmt::Debug for Builder {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Builder").field("server", &self.server).finish_non_exhaustive()
    }
}

impl Builder {
    pub(super) fn new(server: String) -> Self {
        Self { server, token: None, trusted_pem: None, retry_time: DEFAULT_RETRY_TIME }
    }

    /// Sets the token to call with.
    pub fn token(self, token: impl Into<String>) -> Self {
        Self { token: Some(token.into()), ..self }
    }

    /// Trusts these PEM certificates instead of the system's, for an `https` server. Give the certificate
    /// of the server's authority, or the server's own if that is self-signed.
    pub fn certificate_authority(self, pem: impl Into<Vec<u8>>) -> Self {
        Self { trusted_pem: Some((Trust::AsAuthorities, pem.into())), ..self }
    }

    /// Pins the server to the first certificate in this PEM, whatever names that certificate has.
    pub(crate) fn exact_certificate(self, pem: Vec<u8>) -> Self {
        Self { trusted_pem: Some((Trust::AsTheServersOwn, pem)), ..self }
    }

    /// Sets how long a submission is retried while the server is unreachable or busy. Other calls are retried for a
    /// tenth of that time. The default is 30 seconds, zero means a single attempt, and [`Duration::MAX`] means no
    /// limit.
    pub fn retry_for(self, retry_time: Duration) -> Self {
        Self { retry_time, ..self }
    }

    /// Builds the client, which connects at its first call. Needs a Tokio runtime.
    pub fn build(self) -> Result<Client, Error> {
        let has_scheme = self.server.contains("://");
        let url = if has_scheme { self.server.clone() } else { format!("http://{}", self.server) };
        let channel = self
            .endpoint(&url)?
            .connect_timeout(CONNECT_TIMEOUT)
            .http2_keep_alive_interval(KEEPALIVE_INTERVAL / 3)
            .connect_lazy();
        let authorization = self.token.as_deref().map(authorization_header).transpose()?;
        Ok(Client {
            channel,
            authorization,
            submission_retry_time: self.retry_time,
            other_retry_time: self.retry_time / 10,
            server: url,
        })
    }

    fn endpoint(&self, url: &str) -> Result<Endpoint, Error> {
        let endpoint = Endpoint::from_shared(url.to_owned()).map_err(|_| self.not_an_address())?;
        match endpoint.uri().scheme_str() {
            Some("https") => self.with_tls(endpoint),
            Some("http") if self.trusted_pem.is_some() => {
                Err(Error::setup("a certificate authority needs an https:// server"))
            }
            Some("http") => Ok(endpoint),
            _ => Err(self.not_an_address()),
        }
    }

    fn with_tls(&self, endpoint: Endpoint) -> Result<Endpoint, Error> {
        let secured = match &self.trusted_pem {
            Some((trust, pem)) => {
                let verifier = PemVerifier::new(pem, *trust)
                    .ok_or_else(|| Error::setup("the certificate authority's PEM holds no certificate"))?;
                endpoint.tls_config_with_verifier(ClientTlsConfig::new(), Arc::new(verifier))
            }
            None => endpoint.tls_config(ClientTlsConfig::new().with_native_roots()),
        };
        secured.map_err(|error| Error::setup(format!("cannot set up TLS: {}", root_cause(&error))))
    }

    fn not_an_address(&self) -> Error {
        Error::setup(format!("`{}` is not a server's address, such as http://127.0.0.1:50051", self.server))
    }
}

fn authorization_header(token: &str) -> Result<MetadataValue<Ascii>, Error> {
    match MetadataValue::try_from(format!("Bearer {}", token.trim())) {
        Ok(mut header) if token.is_ascii() => {
            header.set_sensitive(true);
            Ok(header)
        }
        _ => Err(Error::setup("the token has characters that no token has")),
    }
}
