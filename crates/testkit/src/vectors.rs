//! Known-answer files, which live outside the repository in the folder `$CODEKEM_VECTORS`.
//!
//! Tests that read them are `#[ignore]`d, and run with `cargo test -- --ignored`.

use std::collections::HashMap;
use std::path::Path;

/// The file at `path` below the vectors folder.
pub fn bytes(path: &str) -> Vec<u8> {
    let folder = std::env::var("CODEKEM_VECTORS").expect("CODEKEM_VECTORS names the folder");
    let path = Path::new(&folder).join(path);
    std::fs::read(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

/// The same file's text.
pub fn text(path: &str) -> String {
    String::from_utf8(bytes(path)).expect("the file is text")
}

/// One block of `name = value` lines.
#[derive(Default)]
pub struct Record(HashMap<String, String>);

impl Record {
    /// A field's text, if the record has it.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    /// A field's text.
    pub fn text(&self, name: &str) -> &str {
        self.get(name).unwrap_or_else(|| panic!("the record has no {name}"))
    }

    /// A hexadecimal field's bytes.
    pub fn bytes(&self, name: &str) -> Vec<u8> {
        hex::decode(self.text(name)).expect("the field is hexadecimal")
    }

    /// A decimal field's value.
    pub fn number(&self, name: &str) -> usize {
        self.text(name).parse().expect("the field is decimal")
    }
}

/// The records of a file in NIST's response format. There is at least one.
pub fn records(path: &str) -> Vec<Record> {
    let record = |block: &str| {
        let lines = block.lines().filter(|line| !line.starts_with('#'));
        let fields = lines.filter_map(|line| line.split_once(" = "));
        Record(fields.map(|(name, value)| (name.into(), value.into())).collect())
    };
    let records: Vec<_> =
        text(path).split("\n\n").map(record).filter(|r| !r.0.is_empty()).collect();
    assert!(!records.is_empty(), "{path} has no records");
    records
}
