//! Keeps names from users' files as plain text, in every format that they reach.

const MAX_FILE_NAME_CHARS: usize = 48;

/// Characters that move a terminal's cursor, reorder text, or are illegal in XML.
fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// One line with no control characters.
pub fn printable(text: &str) -> String {
    let replace = |c| match c {
        '\t' | '\n' | '\r' => ' ',
        c if is_unprintable(c) => char::REPLACEMENT_CHARACTER,
        c => c,
    };
    let is_plain = text.bytes().all(|byte| matches!(byte, b' '..=b'~'));
    if is_plain { text.into() } else { text.chars().map(replace).collect() }
}

/// A line of code, with its tabs widened and any byte-order mark dropped.
pub fn printable_code(text: &str) -> String {
    printable(&text.trim_start_matches('\u{feff}').replace('\t', "    "))
}

pub fn html(text: &str) -> String {
    let text = printable(text).replace('&', "&amp;");
    text.replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;").replace('\'', "&#39;")
}

pub fn markdown(text: &str) -> String {
    let chars: Vec<char> = printable(text).chars().collect();
    let is_word =
        |index: Option<usize>| index.and_then(|i| chars.get(i)).is_some_and(|c| c.is_alphanumeric());
    let mut escaped = String::new();
    for (index, &c) in chars.iter().enumerate() {
        match c {
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '&' => escaped += "&amp;",
            // Inside a word, an underscore is not emphasis.
            '_' if is_word(index.checked_sub(1)) && is_word(Some(index + 1)) => escaped.push(c),
            // A backslash does not stop review sites from linking mentions and issue numbers.
            '@' | '#' => escaped.extend(['\\', c, '\u{2060}']),
            ':' if chars.get(index + 1) == Some(&'/') => escaped += "\\:",
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' => escaped.extend(['\\', c]),
            _ => escaped.push(c),
        }
    }
    escaped
}

/// A CSV text cell that a spreadsheet will not evaluate.
pub fn spreadsheet(text: &str) -> String {
    let text = printable(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}

/// One component of a path. A name that had to change gains a hash, so that two names never share a file.
pub fn file_name(name: &str) -> String {
    let keep = |(index, c): (usize, char)| {
        if c.is_alphanumeric() || (index > 0 && matches!(c, '-' | '.')) { c } else { '_' }
    };
    let safe: String = name.chars().take(MAX_FILE_NAME_CHARS).enumerate().map(keep).collect();
    if safe == name && !name.is_empty() {
        return safe;
    }
    format!("{safe}-{:08x}", xxhash_rust::xxh3::xxh3_64(name.as_bytes()) as u32)
}

/// One word of a POSIX shell command.
pub fn shell(word: &str) -> String {
    if !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "_-+=.,/:@%".contains(c)) {
        return word.to_owned();
    }
    format!("'{}'", word.replace('\'', r"'\''"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_stays_text() {
        assert_eq!(html("<b a=\"1\">&'\0"), "&lt;b a=&quot;1&quot;&gt;&amp;&#39;\u{fffd}");
        assert_eq!(markdown("a|b\n[x](y) <i> *z* _u_ v_mov"), r"a\|b \[x\](y) &lt;i&gt; \*z\* \_u\_ v_mov");
    }

    #[test]
    fn formulas_stay_text() {
        for formula in ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1", "\r=1"] {
            assert!(spreadsheet(formula).starts_with('\''), "{formula:?}");
        }
        assert_eq!(spreadsheet("a=1"), "a=1");
    }

    #[test]
    fn file_names_stay_in_their_folder_and_apart() {
        assert_eq!(file_name("binary_search"), "binary_search");
        assert!(file_name("../x").starts_with("_._x-"));
        assert_ne!(file_name("a/b"), file_name("a_b"));
        assert!(file_name(&"é".repeat(999)).len() < 200);
    }
}
