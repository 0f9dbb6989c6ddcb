//! Knows files that are no text by their first bytes.

use std::io;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum BinaryFormat {
    Gzip,
    Zstd,
    Xz,
    Bzip2,
    Zip,
    Parquet,
    /// Holds what the file is, such as `a PDF`.
    Other(&'static str),
}

impl BinaryFormat {
    pub fn of(head: &[u8]) -> Option<Self> {
        let has = |signature: &[u8], offset: usize| {
            head.get(offset..).is_some_and(|rest| rest.starts_with(signature))
        };
        let other = Self::Other;
        Some(match head {
            [0x1f, 0x8b, ..] => Self::Gzip,
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50, 0x2a, 0x4d, 0x18, ..] => Self::Zstd,
            _ if has(b"\xfd7zXZ\0", 0) => Self::Xz,
            _ if has(b"BZh", 0) && has(b"1AY&SY", 4) => Self::Bzip2,
            _ if has(b"PK\x03\x04", 0) => Self::Zip,
            _ if has(b"PAR1\x15", 0) => Self::Parquet,
            _ if has(b"\x93NUMPY", 0) => other("a NumPy array"),
            _ if has(b"ARROW1\0", 0) || (has(b"\xff\xff\xff\xff", 0) && has(b"\0", 7)) => {
                other("an Arrow file")
            }
            [0x80, 2..=5, ..] => other("a Python pickle"),
            _ if has(b"\0\0\0\0{\"", 4) => other("a safetensors file"),
            _ if has(b"\x89HDF", 0) => other("an HDF5 file"),
            _ if has(b"Obj\x01", 0) => other("an Avro file"),
            _ if has(b"SQLite format 3\0", 0) => other("an SQLite database"),
            _ if has(b"ustar\0", 257) || has(b"ustar  \0", 257) => other("a tar archive"),
            _ if has(b"7z\xbc\xaf", 0) => other("a 7z archive"),
            _ if has(b"Rar!\x1a", 0) => other("a RAR archive"),
            _ if has(b"\x04\x22\x4d\x18", 0) => other("an LZ4 file"),
            _ if has(b"\xd0\xcf\x11\xe0", 0) => other("an old Office file, such as .xls"),
            _ if has(b"%PDF", 0) => other("a PDF"),
            _ if has(b"\x89PNG", 0) || has(b"\xff\xd8\xff", 0) => other("a picture"),
            _ => return None,
        })
    }

    pub fn refusal(self) -> io::Error {
        let name = match self {
            Self::Gzip => "a gzip file",
            Self::Zstd => "a zstd file",
            Self::Xz => "an xz file",
            Self::Bzip2 => "a bzip2 file",
            Self::Zip => "a zip, such as .xlsx or .npz",
            Self::Parquet => "a Parquet file",
            Self::Other(name) => name,
        };
        io::Error::other(format!("this is not a text file, but {name}; save or export it as text or CSV"))
    }
}
