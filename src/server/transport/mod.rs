//! Carries each request from a socket to the code that answers it.
//!
//! A request passes through these files in order:
//!
//! 1. `listener` accepts the connection.
//! 2. `connection` speaks TLS and HTTP on it.
//! 3. `routes` finds the caller by their `token` or their `forwarded` address, has `fairness` accept the call, and
//!    tells the three protocols apart.
//! 4. `services` answers gRPC, `grpc_web` translates gRPC-Web for `services`, and `pages` answers the rest.
//! 5. `dispatch` runs a gRPC call's handler: at once, in its turn, or on the side lane.
//!
//! `service_table` lists the gRPC services, each with the gate that says who may call it.
//! `services` turns to `deadline` and `gzip` only for a call that has a deadline or is compressed.

mod coalesce;
mod connection;
mod cors;
mod deadline;
mod dispatch;
mod forwarded;
mod grpc_web;
mod gzip;
mod handler;
mod health;
mod listener;
mod pages;
mod routes;
mod service_table;
mod services;
mod tls;
mod token;

pub(super) use self::{
    cors::cors_layer, forwarded::TrustedProxies, health::HealthStatus, listener::Listener, routes::Routes,
    tls::TlsFiles,
};
