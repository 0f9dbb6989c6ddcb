//! A client generated from the .proto files, as an outside program would have.

use tonic::{
    Request, Status,
    service::{Interceptor, interceptor::InterceptedService},
    transport::Channel,
};

use super::DEADLINE;

#[allow(missing_docs, clippy::large_enum_variant)]
pub mod v1 {
    use tonic_prost::ProstCodec as Codec;

    tonic::include_proto!("sudoku_judge.v1");
}

pub type Authorized = InterceptedService<Channel, Bearer>;

#[derive(Clone)]
pub struct Bearer(Option<tonic::metadata::AsciiMetadataValue>);

impl Interceptor for Bearer {
    fn call(&mut self, mut request: Request<()>) -> Result<Request<()>, Status> {
        if let Some(value) = &self.0 {
            request.metadata_mut().insert("authorization", value.clone());
        }
        Ok(request)
    }
}

/// A connection, with the token that it calls with.
#[derive(Clone)]
pub struct Api {
    pub channel: Channel,
    bearer: Bearer,
}

/// Makes a call of `ContestService`, and leaves its replies to be read, undecoded, or not at all.
pub async fn unread(
    api: &Api,
    method: &str,
    request: impl prost::Message + 'static,
) -> Result<tonic::Streaming<()>, Status> {
    let mut grpc = tonic::client::Grpc::new(api.authorized());
    grpc.ready().await.unwrap();
    let path = format!("/sudoku_judge.v1.ContestService/{method}").parse().unwrap();
    Ok(grpc
        .server_streaming(Request::new(request), path, tonic_prost::ProstCodec::default())
        .await?
        .into_inner())
}

impl Api {
    /// A call on this connection fails if its reply has not begun by the deadline.
    pub fn connect(url: &str) -> Self {
        Self::on(Channel::from_shared(url.to_owned()).unwrap().timeout(DEADLINE).connect_lazy())
    }

    pub fn on(channel: Channel) -> Self {
        Self { channel, bearer: Bearer(None) }
    }

    pub fn with_token(&self, token: &str) -> Self {
        Self {
            channel: self.channel.clone(),
            bearer: Bearer(Some(format!("Bearer {token}").parse().unwrap())),
        }
    }

    pub fn authorized(&self) -> Authorized {
        InterceptedService::new(self.channel.clone(), self.bearer.clone())
    }

    pub fn admin(&self) -> v1::admin_service_client::AdminServiceClient<Authorized> {
        v1::admin_service_client::AdminServiceClient::new(self.authorized())
    }

    pub fn accounts(&self) -> v1::account_service_client::AccountServiceClient<Authorized> {
        v1::account_service_client::AccountServiceClient::new(self.authorized())
    }

    pub fn setup(&self) -> v1::setup_service_client::SetupServiceClient<Authorized> {
        v1::setup_service_client::SetupServiceClient::new(self.authorized())
    }

    pub fn checker(&self) -> v1::checker_service_client::CheckerServiceClient<Authorized> {
        v1::checker_service_client::CheckerServiceClient::new(self.authorized())
    }

    pub fn runner(&self) -> v1::runner_service_client::RunnerServiceClient<Authorized> {
        v1::runner_service_client::RunnerServiceClient::new(self.authorized())
    }

    pub fn contest(&self) -> v1::contest_service_client::ContestServiceClient<Authorized> {
        v1::contest_service_client::ContestServiceClient::new(self.authorized())
    }
}
