//! SGF in code pages: the `CA` that declares one, and characters that share bytes with the syntax.

use crate::Encoding;

/// What the first `CA` names.
pub(crate) fn declared(bytes: &[u8]) -> Option<Encoding> {
    // Only a property follows a value's end or a node's start, so a comment declares nothing.
    let is_property = |at: usize| match bytes[..at].trim_ascii_end() {
        [.., b'\\', b']'] => false,
        before => matches!(before.last(), Some(b';' | b']' | b'(')),
    };
    let mut windows = bytes.windows(3).enumerate();
    let (at, _) = windows.find(|&(at, it)| it.eq_ignore_ascii_case(b"CA[") && is_property(at))?;
    Encoding::declared_as(bytes[at + 3..].split(|&byte| byte == b']').next()?)
}

/// A game that we wrote, in a code page. None if that lacks a character, or gives one the byte of
/// `]` or `\`, at which parsers that go by bytes would lose their place.
pub(crate) fn encode(game: &str, encoding: Encoding) -> Option<Vec<u8>> {
    let bytes = encoding.encode(&game.replacen("CA[UTF-8]", &format!("CA[{encoding}]"), 1))?;
    let syntax = |bytes: &[u8]| bytes.iter().filter(|byte| b"]\\".contains(byte)).count();
    let is_cut = |at: usize| bytes[at - 1] == b'\\' && ends_value(&bytes, at);
    (syntax(&bytes) == syntax(game.as_bytes()) && !(1..bytes.len()).any(is_cut)).then_some(bytes)
}

/// So many bytes after a `]` tell whether it ends a value.
pub(crate) const LOOKAHEAD: usize = 256;

/// Whether this byte is a `]` that ends a value, though the text before it might swallow it.
///
/// In East Asian code pages, `]` and `\` are also the second bytes of characters. A text that is cut
/// in a character, or is read in the wrong code page, would so run on over the moves that follow.
pub(crate) fn ends_value(bytes: &[u8], at: usize) -> bool {
    let is_escaped = match bytes[..=at] {
        [.., 0x80..=0xff, b']'] => false,
        [.., 0x80..=0xff, b'\\', b']'] | [.., 0x80..=0xff, b'\\', b'\\', b']'] => true,
        _ => return false,
    };
    let after = &bytes[at + 1..bytes.len().min(at + LOOKAHEAD)];
    let is_gap = |byte: &&u8| byte.is_ascii_whitespace() || b";()".contains(byte);
    let (gap, rest) = after.split_at(after.iter().take_while(is_gap).count());
    let (name, rest) = rest.split_at(rest.iter().take_while(|it| it.is_ascii_uppercase()).count());
    match (name, rest) {
        ([], []) => gap.contains(&b')'),
        _ if is_escaped && !gap.contains(&b';') => false,
        ([], [b'[', b'a'..=b'z', b'a'..=b'z', b']' | b':', ..]) => gap.is_empty(),
        ([_] | [_, _], [b'[', ..]) => true,
        _ => false,
    }
}
