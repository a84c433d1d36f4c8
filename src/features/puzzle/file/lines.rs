//! A file's lines, whatever its compression, encoding and line ends, in bounded memory.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Cursor, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

/// In bytes. A real row has about 200.
pub const LONGEST: usize = 8192;

pub struct Lines<'a> {
    source: BufReader<Box<dyn Read + 'a>>,
    bytes: Vec<u8>,
    number: u64,
    /// The last line ended in CR, so an LF that follows belongs to it.
    after_cr: bool,
}

pub struct Line<'a> {
    pub number: u64,
    /// `None` if it is too long.
    pub text: Option<Cow<'a, str>>,
    /// A line end follows it.
    pub is_ended: bool,
}

impl<'a> Lines<'a> {
    pub fn new(source: impl Read + 'a) -> io::Result<Self> {
        let decoded = DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build(unpacked(source)?);
        Ok(Self {
            source: BufReader::with_capacity(1 << 16, Box::new(decoded)),
            bytes: Vec::new(),
            number: 0,
            after_cr: false,
        })
    }

    pub fn next_line(&mut self) -> io::Result<Option<Line<'_>>> {
        self.bytes.clear();
        if self.after_cr && self.source.fill_buf()?.starts_with(b"\n") {
            self.source.consume(1);
        }
        let end = loop {
            let ahead = self.source.fill_buf()?;
            let length = ahead.iter().position(|&byte| matches!(byte, b'\n' | b'\r'));
            let (end, length) = (length.map(|at| ahead[at]), length.unwrap_or(ahead.len()));
            let room = LONGEST + 1 - self.bytes.len();
            self.bytes.extend_from_slice(&ahead[..length.min(room)]);
            self.source.consume(length + usize::from(end.is_some()));
            if end.is_some() || length == 0 {
                break end;
            }
        };
        self.after_cr = end == Some(b'\r');
        self.number += 1;
        Ok((end.is_some() || !self.bytes.is_empty()).then(|| Line {
            number: self.number,
            text: (self.bytes.len() <= LONGEST).then(|| String::from_utf8_lossy(&self.bytes)),
            is_ended: end.is_some(),
        }))
    }
}

fn unpacked<'a>(mut source: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    let mut magic = Vec::new();
    source.by_ref().take(4).read_to_end(&mut magic)?;
    let whole = Cursor::new(magic.clone()).chain(source);
    let other = match magic[..] {
        // A frame, or one of the skippable frames that a parallel compressor puts before each.
        [0x28, 0xb5, 0x2f, 0xfd] | [0x50..=0x5f, 0x2a, 0x4d, 0x18] => {
            return Ok(Box::new(zstd::Decoder::new(whole)?));
        }
        [0x1f, 0x8b, ..] => "a gzip archive",
        [b'B', b'Z', b'h', b'9'] => "a bzip2 archive",
        [b'P', b'K', 3, 4] => "a zip archive or a workbook",
        _ => return Ok(Box::new(whole)),
    };
    Err(io::Error::other(format!(
        "it is {other}; give the CSV file itself, plain or compressed with zstd"
    )))
}
