//! Sets up TLS from a certificate chain and a private key in PEM files.

use std::{
    fmt::Display,
    path::{Path, PathBuf},
    sync::Arc,
};

use tokio_rustls::{
    TlsAcceptor,
    rustls::{
        ServerConfig,
        crypto::ring,
        pki_types::{
            CertificateDer, PrivateKeyDer,
            pem::{self, PemObject},
        },
    },
};

use crate::server::Error;

pub(in crate::server) struct TlsFiles {
    pub certificate: PathBuf,
    pub key: PathBuf,
}

impl TlsFiles {
    pub fn acceptor(&self) -> Result<TlsAcceptor, Error> {
        let chain = read_chain(&self.certificate)?;
        let key = read_key(&self.key)?;
        #[allow(
            deprecated,
            reason = "ring lacks post-quantum key exchange, but builds with a C compiler alone"
        )]
        let provider = Arc::new(ring::default_provider());
        let mut config = ServerConfig::builder_with_provider(provider)
            .with_safe_default_protocol_versions()
            .and_then(|builder| builder.with_no_client_auth().with_single_cert(chain, key))
            .map_err(|error| unusable_file(&self.certificate, error))?;
        // gRPC needs HTTP/2. HTTP/1.1 is offered as well, for the pages and for Prometheus.
        config.alpn_protocols = vec![b"h2".to_vec(), b"http/1.1".to_vec()];
        Ok(TlsAcceptor::from(Arc::new(config)))
    }
}

fn read_chain(path: &Path) -> Result<Vec<CertificateDer<'static>>, Error> {
    let chain: Vec<_> = CertificateDer::pem_file_iter(path)
        .and_then(|certificates| certificates.collect())
        .map_err(|error| unusable_file(path, error))?;
    if chain.is_empty() {
        return Err(unusable_file(path, "it holds no certificate in PEM"));
    }
    Ok(chain)
}

fn read_key(path: &Path) -> Result<PrivateKeyDer<'static>, Error> {
    PrivateKeyDer::from_pem_file(path).map_err(|error| match error {
        pem::Error::NoItemsFound => {
            unusable_file(path, "it holds no private key in PEM, or only one with a passphrase")
        }
        error => unusable_file(path, error),
    })
}

fn unusable_file(path: &Path, cause: impl Display) -> Error {
    Error::config(format!("cannot use {} for TLS: {cause}", path.display()))
}
