//! A server on a temporary database, for `demo` and `verify`.

use std::path::Path;

use anyhow::Result;
use tempfile::TempDir;

use crate::{
    client::Client,
    judge::Token,
    server::{Config, Server},
};

pub(crate) struct TemporaryServer {
    pub url: String,
    pub admin: Client,
    server: Server,
    folder: TempDir,
}

impl TemporaryServer {
    pub const ANY_LOOPBACK_PORT: &str = "127.0.0.1:0";

    pub async fn start(address: &str) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let admin_token = Token::random()?.reveal();
        let config = Config::new(folder.path().join("judge.db")).listen(address).admin_token(&admin_token);
        let server = Server::start(config).await?;
        let url = format!("http://{}", server.address());
        let admin = Client::builder(&url).token(admin_token).build()?;
        Ok(Self { url, admin, server, folder })
    }

    /// Returns the temporary folder, which is removed when the server stops.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub async fn stop(self) -> Result<()> {
        Ok(self.server.stop().await?)
    }
}
