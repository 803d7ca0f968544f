//! PEM as people keep it. The library's parser takes only one block, in the strict form.
//!
//! This only tells white space and dashes from Base64, which says nothing about a key.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use pkcs8::der::pem::{self, LineEnding};

use super::error::KeyFileError;
use crate::wiped::{Wiped, coding};

const BEGIN: &[u8] = b"-----BEGIN ";
const END: &[u8] = b"-----END ";
const DASHES: &[u8] = b"-----";

pub fn encode(label: &str, ending: LineEnding, der: &[u8]) -> pem::Result<String> {
    coding(|| pem::encode_string(label, ending, der))
}

/// One block as three lines: its body is joined, so that the widths of its lines do not matter.
pub struct Block(Wiped);

impl Block {
    pub fn label(&self) -> pem::Result<&str> {
        pem::decode_label(&self.0.0)
    }

    pub fn decode(&self) -> pem::Result<Wiped> {
        coding(|| {
            let mut decoder = pem::Decoder::new_wrapped(&self.0.0, self.0.0.len())?;
            let mut bytes = Wiped(vec![0; decoder.remaining_len()]);
            decoder.decode(&mut bytes.0)?;
            Ok(bytes)
        })
    }
}

/// Every block of a text. Any that is not whole is an error, since it may be the one wanted.
pub fn blocks(text: &[u8]) -> Result<Vec<Block>, KeyFileError> {
    coding(|| {
        split(text).map_err(|cause| {
            let holds = |marks: &[u8]| find(text, marks).is_some();
            if holds(b"-----\\") {
                KeyFileError::EscapedLineBreaks
            } else if holds(b"-\0-\0-\0-\0") {
                KeyFileError::Utf16
            } else {
                cause.into()
            }
        })
    })
}

fn split(text: &[u8]) -> pem::Result<Vec<Block>> {
    let (mut lines, mut blocks, mut stray_end) = (lines(text).peekable(), Vec::new(), false);
    while let Some(line) = lines.next() {
        stray_end |= line.starts_with(END);
        if line.starts_with(BEGIN) {
            let mut parts = vec![line, b"\n"];
            while let Some(line) = lines.next_if(|line| !line.starts_with(DASHES)) {
                parts.push(line);
            }
            parts.extend([b"\n", lines.next().unwrap_or_default()]);
            let block = Block(Wiped(parts.concat()));
            block.label()?;
            blocks.push(block);
        }
    }
    match (blocks.is_empty(), stray_end) {
        (true, _) => Err(pem::Error::Preamble),
        (false, true) => Err(pem::Error::Label),
        (false, false) => Ok(blocks),
    }
}

/// The lines that are not blank, trimmed.
///
/// Where files were joined, a byte-order mark can start any line, and more can follow `-----END`.
fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let lines = text.split(|byte| matches!(byte, b'\n' | b'\r')).map(trim).flat_map(|line| {
        let label_len = line.strip_prefix(END).and_then(|rest| find(rest, DASHES));
        let (line, rest) =
            line.split_at(label_len.map_or(line.len(), |len| END.len() + len + DASHES.len()));
        [line, trim(rest)]
    });
    lines.filter(|line| !line.is_empty())
}

fn trim(line: &[u8]) -> &[u8] {
    line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii()
}

fn find(text: &[u8], marks: &[u8]) -> Option<usize> {
    text.windows(marks.len()).position(|window| window == marks)
}
