//! The descriptors of the API, and the names of its services and calls.

use std::sync::LazyLock;

use prost_reflect::{DescriptorPool, ServiceDescriptor};

pub(crate) const DESCRIPTORS: [&[u8]; 3] = [
    include_bytes!(concat!(env!("OUT_DIR"), "/descriptors.binpb")),
    tonic_health::pb::FILE_DESCRIPTOR_SET,
    tonic_types::pb::FILE_DESCRIPTOR_SET,
];

pub(super) static POOL: LazyLock<DescriptorPool> = LazyLock::new(|| {
    let mut pool = DescriptorPool::new();
    for set in DESCRIPTORS {
        pool.decode_file_descriptor_set(set).expect("the descriptors were compiled with the program");
    }
    pool
});

fn own_services() -> impl Iterator<Item = ServiceDescriptor> {
    POOL.services().filter(|service| service.package_name() == "sudoku_judge.v1")
}

/// Such as `sudoku_judge.v1.ContestService`.
pub(crate) fn service_names() -> Vec<String> {
    own_services().map(|service| service.full_name().to_owned()).collect()
}

/// Every call's path, such as `/sudoku_judge.v1.ContestService/Submit`.
pub(crate) fn rpc_names() -> Vec<String> {
    let mut paths = Vec::new();
    for service in own_services() {
        paths.extend(service.methods().map(|method| format!("/{}/{}", service.full_name(), method.name())));
    }
    paths
}
