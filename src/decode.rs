//! Bytes to text, for every file and stream that people give us.

use std::borrow::Cow;
use std::fmt;
use std::io::{self, BufRead, BufReader};
use std::mem;
use std::str::FromStr;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// How many bytes at the start of a stream are examined to tell what kind it is.
pub const HEAD: usize = 512;

const BOM: &str = "\u{feff}";

/// The encoding of text that is not Unicode.
#[derive(Clone, Copy, Debug)]
pub struct CodePage(&'static Encoding);

#[derive(Debug, thiserror::Error)]
#[error("expected a code page such as windows-1251, windows-1250, koi8-r or iso-8859-2")]
pub struct UnknownCodePage;

impl Default for CodePage {
    fn default() -> Self {
        Self(WINDOWS_1252)
    }
}

impl FromStr for CodePage {
    type Err = UnknownCodePage;

    fn from_str(name: &str) -> Result<Self, UnknownCodePage> {
        // Each is a label of one code page, but its script has several.
        if ["arabic", "cyrillic", "greek", "hebrew"].contains(&&*name.trim().to_lowercase()) {
            return Err(UnknownCodePage);
        }
        let labels = [name.to_owned(), format!("cp{name}")];
        let known = labels
            .iter()
            .find_map(|label| Encoding::for_label_no_replacement(label.as_bytes()));
        known.map(Self).ok_or(UnknownCodePage)
    }
}

impl fmt::Display for CodePage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.name())
    }
}

impl CodePage {
    /// What to tell somebody whose text was read in this code page, though they did not choose it.
    pub fn warning(self) -> String {
        format!(
            "The file is not Unicode, so it was read as {self}. If its letters look wrong, choose \
             another encoding, such as windows-1251 for Cyrillic."
        )
    }

    /// `None` for a form of Unicode, which is known without being named.
    pub fn if_legacy(self) -> Option<Self> {
        (self.0.output_encoding() != encoding_rs::UTF_8).then_some(self)
    }

    /// `bytes` in the encoding that their byte-order mark names. With no mark they are UTF-8 if
    /// that is valid, and otherwise in this code page.
    pub fn decode(self, bytes: &[u8]) -> Cow<'_, str> {
        match str::from_utf8(bytes) {
            Ok(text) => text.strip_prefix(BOM).unwrap_or(text).into(),
            Err(_) => self.0.decode(bytes).0,
        }
    }
}

pub fn is_unicode(bytes: &[u8]) -> bool {
    str::from_utf8(bytes).is_ok() || Encoding::for_bom(bytes).is_some()
}

/// `bytes` as Unicode, or else as Windows-1252.
pub fn text(bytes: &[u8]) -> Cow<'_, str> {
    CodePage::default().decode(bytes)
}

/// A stream's lines as [`text`], with any line ends, in bounded memory. Each line is decoded by
/// itself, because collections are joined from files in different encodings.
pub struct Lines<R> {
    source: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    longest: usize,
    pub code_page: CodePage,
    /// The last line was not Unicode.
    pub used_code_page: bool,
    bytes: Vec<u8>,
    /// The last line ended in CR, so an LF that follows belongs to it.
    after_cr: bool,
    /// The last line was too long, and its end is still to be skipped.
    too_long: bool,
}

pub enum Line<'a> {
    /// `is_ended` is false if the stream stops with no line end.
    Text {
        text: Cow<'a, str>,
        is_ended: bool,
    },
    TooLong,
}

impl<R: BufRead> Lines<R> {
    /// For lines of up to `longest` bytes. The first buffer of `source` should hold its [`HEAD`].
    pub fn new(mut source: R, longest: usize) -> io::Result<Self> {
        // UTF-16 becomes UTF-8 here, so that line ends are single bytes. All else passes through.
        let source = DecodeReaderBytesBuilder::new()
            .encoding(unmarked_utf16(source.fill_buf()?))
            .utf8_passthru(true)
            .build(source);
        Ok(Self {
            source: BufReader::with_capacity(1 << 16, source),
            longest,
            code_page: CodePage::default(),
            used_code_page: false,
            bytes: Vec::new(),
            after_cr: false,
            too_long: false,
        })
    }

    pub fn next_line(&mut self) -> io::Result<Option<Line<'_>>> {
        while self.too_long {
            self.fill()?;
        }
        let is_ended = self.fill()?;
        if self.too_long {
            return Ok(Some(Line::TooLong));
        }
        let bytes = (self.bytes.strip_prefix(BOM.as_bytes())).unwrap_or(&self.bytes);
        let text = self.code_page.decode(bytes);
        self.used_code_page = matches!(text, Cow::Owned(_));
        Ok((is_ended || !bytes.is_empty()).then_some(Line::Text { text, is_ended }))
    }

    /// What was read of a line that is too long.
    pub fn start_of_line(&self) -> Cow<'_, str> {
        self.code_page.decode(&self.bytes)
    }

    /// Reads to the end of a line, of the stream or of the limit. True at the end of a line.
    fn fill(&mut self) -> io::Result<bool> {
        self.bytes.clear();
        self.too_long = false;
        while !self.too_long {
            let ready = match self.source.fill_buf() {
                Ok([]) => break,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                other => other?,
            };
            if mem::take(&mut self.after_cr) && ready[0] == b'\n' {
                self.source.consume(1);
                continue;
            }
            let end = ready.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let length = end.unwrap_or(ready.len());
            self.bytes.extend_from_slice(&ready[..length]);
            self.too_long = self.bytes.len() > self.longest;
            if end.is_some() && !self.too_long {
                self.after_cr = ready[length] == b'\r';
                self.source.consume(length + 1);
                return Ok(true);
            }
            self.source.consume(length);
        }
        Ok(false)
    }
}

/// Whether a stream that begins with `head` has too many zero bytes to be text.
pub fn is_binary(head: &[u8]) -> bool {
    zero_bytes(head).is_some() && unmarked_utf16(head).is_none()
}

/// encoding_rs knows UTF-16 only by its byte-order mark. Our files are mostly ASCII, so without the
/// mark it shows as zero bytes that fall on one side of each pair.
fn unmarked_utf16(head: &[u8]) -> Option<&'static Encoding> {
    match zero_bytes(head)? {
        [even, odd] if odd > even * 8 => Some(UTF_16LE),
        [even, odd] if even > odd * 8 => Some(UTF_16BE),
        _ => None,
    }
}

/// The zero bytes at even and at odd offsets, unless there are only a stray few.
fn zero_bytes(head: &[u8]) -> Option<[usize; 2]> {
    let head = &head[..head.len().min(HEAD)];
    let count = |side: usize| head.chunks_exact(2).filter(|pair| pair[side] == 0).count();
    Some([0, 1].map(count)).filter(|[even, odd]| (even + odd) * 16 > head.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_script_is_not_a_code_page() {
        assert!("Cyrillic".parse::<CodePage>().is_err());
        assert_eq!(
            "1251".parse::<CodePage>().unwrap().to_string(),
            "windows-1251"
        );
    }

    #[test]
    fn each_line_of_a_joined_file_has_its_own_encoding_and_line_end() {
        let file = b"R\xc3\xa9ti\r\nR\xe9ti\r\xef\xbb\xbfR\xe9ti\nfar too long\r\n\ncut";
        let mut lines = Lines::new(&file[..], 8).unwrap();
        let mut found = String::new();
        while let Some(line) = lines.next_line().unwrap() {
            found.push_str(&match line {
                Line::Text { text, is_ended } => format!("{text}:{is_ended} "),
                Line::TooLong => "long ".into(),
            });
        }
        assert_eq!(found, "Réti:true Réti:true Réti:true long :true cut:false ");
    }
}
