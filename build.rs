//! Generates the gRPC code from `proto/`, with no need for protoc.

use std::{env, error::Error, fs, path::PathBuf};

use prost::Message;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo:rerun-if-changed=proto");
    // These folders are built into the binary, and the compiler would not notice a new file in one.
    let assets = [
        "src/web/assets",
        "src/web/public/assets",
        "src/web/play/assets",
        "src/web/jury/assets",
        "src/web/admin/assets",
    ];
    for folder in ["migrations", "examples/contest", "examples/templates"].into_iter().chain(assets) {
        println!("cargo:rerun-if-changed={folder}");
    }
    let services = ["account", "admin", "checker", "contest", "runner", "setup"]
        .map(|name| format!("sudoku_judge/v1/{name}_service.proto"));
    let descriptors = protox::compile(services, ["proto"])?;
    fs::write(PathBuf::from(env::var("OUT_DIR")?).join("descriptors.binpb"), descriptors.encode_to_vec())?;
    let mut config = tonic_prost_build::Config::new();
    config.enable_type_names().btree_map(["."]);
    tonic_prost_build::configure().codec_path("super::Codec").compile_fds_with_config(descriptors, config)?;
    Ok(())
}
