//! Carries each request from a socket to the code that answers it.
//!
//! A request passes through these files in order:
//!
//! 1. `listener` accepts the connection.
//! 2. `connection` speaks TLS and HTTP on it.
//! 3. `routes` finds the `caller`, has `fairness` accept the call, and
//!    tells the API from the `pages`.
//! 4. `rpcs` checks a call's `gate`, keeps its `deadline` and runs it. `json` translates for a call that is not gRPC.

mod caller;
mod connection;
mod cors;
mod deadline;
mod gate;
mod health;
mod json;
mod listener;
mod message;
mod pages;
mod routes;
mod rpcs;
mod tls;

pub(super) use self::{
    caller::TrustedProxies,
    cors::{cors_layer, embedders},
    health::HealthStatus,
    listener::Listener,
    routes::Routes,
    tls::TlsFiles,
};
