//! Opening a game file as lines, unless it is not text.

use std::io::{BufReader, Chain, Cursor, Read};

use super::MOST_BYTES;
use super::error::Cause;
use crate::decode::{self, HEAD};

/// How the files begin that are often mistaken for the games inside them.
const SIGNATURES: [(&[u8], &str); 7] = [
    (b"PK\x03\x04", "a zip archive or a word processor's file"),
    (b"\x1f\x8b", "a gzip archive"),
    (b"\x28\xb5\x2f\xfd", "a Zstandard archive"),
    (b"BZh91AY", "a bzip2 archive"),
    (b"%PDF-", "a PDF"),
    (b"{\\rtf", "a word processor's file"),
    (b"\x89PNG", "a picture"),
];

pub(super) type Lines<R> = decode::Lines<Chain<Cursor<Vec<u8>>, BufReader<R>>>;

pub(super) fn open<R: Read>(mut source: R) -> Result<Lines<R>, Cause> {
    let mut head = Vec::new();
    source.by_ref().take(HEAD as u64).read_to_end(&mut head)?;
    if let Some((_, kind)) = SIGNATURES.iter().find(|(sign, _)| head.starts_with(sign)) {
        return Err(Cause::NotText(kind));
    }
    if decode::is_binary(&head) {
        return Err(Cause::NotText("binary data"));
    }
    let whole = Cursor::new(head).chain(BufReader::new(source));
    Ok(Lines::new(whole, MOST_BYTES)?)
}
