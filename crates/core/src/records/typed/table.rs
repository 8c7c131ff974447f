//! A spreadsheet's rows, in which the moves are one column among others.

const NAMES: [&str; 5] = ["moves", "position", "pos", "move list", "sequence"];

/// Where a header row puts the moves.
#[derive(Clone, Copy)]
pub(super) struct Column {
    separator: char,
    index: usize,
    count: usize,
}

impl Column {
    pub fn named_in(header: &str) -> Option<Self> {
        let is_name = |cell: &&str| NAMES.iter().any(|name| cell.eq_ignore_ascii_case(name));
        ['\t', ';', '|', ','].into_iter().find_map(|separator| {
            let cells = cells(header, separator, usize::MAX);
            let index = cells.iter().position(is_name).filter(|_| cells.len() > 1)?;
            Some(Self { separator, index, count: cells.len() })
        })
    }

    /// The column's cell in a row that has as many as the header. As the last column, it takes all
    /// the rest, since moves often have separators of their own.
    pub fn cell(self, row: &str) -> Option<&str> {
        let most = if self.index + 1 == self.count { self.count } else { usize::MAX };
        let cells = cells(row, self.separator, most);
        (cells.len() == self.count).then(|| cells[self.index])
    }
}

fn cells(row: &str, separator: char, most: usize) -> Vec<&str> {
    let mut is_quoted = false;
    let ends_cell = |c| {
        is_quoted ^= c == '"';
        c == separator && !is_quoted
    };
    row.splitn(most, ends_cell).map(|cell| cell.trim().trim_matches('"')).collect()
}
