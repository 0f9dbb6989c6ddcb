//! Verifies a server against the certificates in one PEM file: those of authorities, or the server's own.

use std::sync::Arc;

use tokio_rustls::rustls::{
    CertificateError, DigitallySignedStruct, Error, OtherError, RootCertStore, SignatureScheme,
    client::{
        WebPkiServerVerifier,
        danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier},
        verify_server_name,
    },
    crypto::ring,
    pki_types::{CertificateDer, ServerName, UnixTime, pem::PemObject},
    server::ParsedCertificate,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Trust {
    AsAuthorities,
    /// The first certificate is the server's, and neither its names nor its dates matter.
    AsTheServersOwn,
}

#[derive(Debug)]
pub(super) struct PemVerifier {
    trust: Trust,
    trusted: Vec<CertificateDer<'static>>,
    /// The usual verifier, with the trusted certificates as its authorities.
    standard: Arc<WebPkiServerVerifier>,
}

impl PemVerifier {
    /// Returns `None` if `pem` holds no usable certificate.
    pub fn new(pem: &[u8], trust: Trust) -> Option<Self> {
        let trusted: Vec<_> = CertificateDer::pem_slice_iter(pem).collect::<Result<_, _>>().ok()?;
        let mut roots = RootCertStore::empty();
        roots.add_parsable_certificates(trusted.iter().cloned());
        #[allow(
            deprecated,
            reason = "ring lacks post-quantum key exchange, but builds with a C compiler alone"
        )]
        let provider = Arc::new(ring::default_provider());
        let standard = WebPkiServerVerifier::builder_with_provider(Arc::new(roots), provider).build().ok()?;
        Some(Self { trust, trusted, standard })
    }

    /// Finishes verifying a self-signed certificate. `openssl req -x509` marks one as an authority's, so the standard
    /// verifier refuses it as a server's own, after checking its dates but before checking its name.
    fn verify_self_signed(
        &self,
        certificate: &CertificateDer<'_>,
        name: &ServerName<'_>,
    ) -> Result<ServerCertVerified, Error> {
        if !self.trusted.contains(certificate) {
            return Err(CertificateError::UnknownIssuer.into());
        }
        verify_server_name(&ParsedCertificate::try_from(certificate)?, name)?;
        Ok(ServerCertVerified::assertion())
    }
}

fn is_refused_for_being_an_authority(error: &Error) -> bool {
    let Error::InvalidCertificate(CertificateError::Other(OtherError(cause))) = error else { return false };
    cause.downcast_ref() == Some(&webpki::Error::CaUsedAsEndEntity)
}

impl ServerCertVerifier for PemVerifier {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer<'_>,
        intermediates: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        if self.trust == Trust::AsTheServersOwn {
            let is_own = self.trusted.first() == Some(certificate);
            return is_own.then(ServerCertVerified::assertion).ok_or(CertificateError::UnknownIssuer.into());
        }
        match self.standard.verify_server_cert(certificate, intermediates, name, ocsp, now) {
            Err(error) if is_refused_for_being_an_authority(&error) => {
                self.verify_self_signed(certificate, name)
            }
            result => result,
        }
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        self.standard.verify_tls12_signature(message, certificate, signed)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        self.standard.verify_tls13_signature(message, certificate, signed)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.standard.supported_verify_schemes()
    }
}
