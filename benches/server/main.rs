//! Puts the built server under load, over loopback.
//!
//! Name the parts to run: `writes`, `scale`, `crowd`, `programs`, `packages`, `viewers`, `queries`, `stalls`, `growth`,
//! `people`, `similar`, or the ten-minute `soak`. With no name, all but `soak` run.

mod crowd;
mod growth;
mod load;
#[cfg(target_os = "linux")]
mod packages;
mod people;
mod programs;
mod queries;
mod scale;
mod similar;
mod soak;
mod stalls;
#[allow(dead_code, unused_imports)]
#[path = "../../tests/it/support/mod.rs"]
mod support;
mod viewers;
mod watchers;
mod writes;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[tokio::main]
async fn main() {
    let named: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let wants = |part: &str| named.iter().any(|name| name == part) || (named.is_empty() && part != "soak");
    if wants("writes") {
        writes::run().await;
    }
    if wants("scale") {
        scale::run().await;
    }
    if wants("crowd") {
        crowd::run().await;
    }
    if wants("programs") {
        programs::run().await;
    }
    #[cfg(target_os = "linux")]
    if wants("packages") {
        packages::run().await;
    }
    if wants("viewers") {
        viewers::run().await;
    }
    if wants("queries") {
        queries::run().await;
    }
    if wants("stalls") {
        stalls::run().await;
    }
    if wants("growth") {
        growth::run().await;
    }
    if wants("people") {
        people::run().await;
    }
    if wants("similar") {
        similar::run().await;
    }
    if wants("soak") {
        soak::run().await;
    }
}
