//! Participants that wait to be inserted into their table. Each field holds the value of its column.

#[derive(prost::Message)]
pub(in crate::store) struct StoredRoster {
    #[prost(message, repeated, tag = 1)]
    pub entries: Vec<StoredEntry>,
}

#[derive(prost::Message)]
pub(in crate::store) struct StoredEntry {
    #[prost(uint32, tag = 1)]
    pub slot: u32,
    #[prost(string, tag = 2)]
    pub id: String,
    #[prost(string, tag = 3)]
    pub display_name: String,
    #[prost(string, tag = 4)]
    pub role: String,
    #[prost(bool, tag = 5)]
    pub disqualified: bool,
    #[prost(string, tag = 6)]
    pub attributes: String,
    #[prost(bytes = "vec", tag = 7)]
    pub token_hash: Vec<u8>,
    #[prost(int64, tag = 8)]
    pub extension: i64,
    #[prost(string, optional, tag = 9)]
    pub id_made_up_for: Option<String>,
}
