//! Carries each request from a socket to the code that answers it.
//!
//! A request passes through these files in order:
//!
//! 1. `listener` accepts the connection.
//! 2. `connection` speaks TLS and HTTP on it.
//! 3. `routes` finds the caller by their `token` or their `forwarded` address, has `fairness` accept the call, and
//!    tells the API from the `pages`.
//! 4. `rpcs` checks a call's `gate`, keeps its `deadline` and runs it. `json` translates for a call that is not gRPC.

mod coalesce;
mod connection;
mod cors;
mod deadline;
mod forwarded;
mod gate;
mod handler;
mod health;
mod json;
mod listener;
mod message;
mod pages;
mod routes;
mod rpcs;
mod tls;
mod token;

pub(super) use self::{
    cors::cors_layer, forwarded::TrustedProxies, health::HealthStatus, listener::Listener, routes::Routes,
    tls::TlsFiles,
};
