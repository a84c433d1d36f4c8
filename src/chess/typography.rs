//! Undoing what phones and word processors do to dashes, quotes and full-width characters.

/// The character that a plain keyboard has for `c`, or else `c`.
pub(super) fn plain(c: char) -> char {
    const FULL_WIDTH_OFFSET: u32 = 0xfee0;
    match c {
        '‐'..='―' | '−' | '﹘' | '﹣' => '-',
        '‘' | '’' | '‚' | '´' | 'ʼ' | '′' => '\'',
        '“' | '”' | '„' | '«' | '»' => '"',
        '⁄' => '/',
        '！'..='～' => char::from_u32(u32::from(c) - FULL_WIDTH_OFFSET).unwrap_or(c),
        _ => c,
    }
}
