//! The table of positions: nodes by their keys.

use anyhow::{Context, Result};
use pentad_core::game::{Rule, Size};
use rusqlite::{OptionalExtension, Row};

use crate::{Book, key::Key, node::Node};

const DAMAGED: &str = "the book is damaged";

impl Book {
    /// The number of positions. It takes a pass over the book.
    pub fn count(&self) -> Result<u64> {
        let count = |row: &Row| row.get::<_, i64>(0);
        self.look(|| {
            Ok(self.connection.query_one("SELECT count(*) FROM position", [], count)? as u64)
        })
    }

    pub(crate) fn has_more_than(&self, count: usize) -> Result<bool> {
        let sql = "SELECT 1 FROM position LIMIT 1 OFFSET ?";
        self.look(|| Ok(self.connection.prepare_cached(sql)?.exists([count as i64])?))
    }

    /// The rules and boards that have positions.
    pub fn boards(&self) -> Result<Vec<(Rule, Size)>> {
        self.look(|| {
            let (mut boards, mut from) = (Vec::new(), Vec::new());
            while let Some((key, _)) = self.page(&from, &[u8::MAX], 1)?.pop() {
                boards.push((key.rule(), key.size()));
                from = [&key.bytes()[..3], &[u8::MAX]].concat();
            }
            Ok(boards)
        })
    }

    pub(crate) fn node(&self, key: &Key) -> Result<Option<Node>> {
        if let Some(node) = self.mended(key) {
            return Ok(Some(node));
        }
        let mut select =
            self.connection.prepare_cached("SELECT node FROM position WHERE key = ?")?;
        select.query_row([key.bytes()], |row| Ok(node_in(row, 0))).optional()?.transpose()
    }

    fn mended(&self, key: &Key) -> Option<Node> {
        self.mends.borrow().as_ref()?.nodes.get(key).cloned()
    }

    pub(crate) fn put(&self, key: &Key, node: &Node) -> Result<()> {
        if let Some(mends) = &mut *self.mends.borrow_mut() {
            mends.nodes.insert(key.clone(), node.clone());
            return Ok(());
        }
        let mut replace = self.connection.prepare_cached("REPLACE INTO position VALUES (?, ?)")?;
        replace.execute((key.bytes(), postcard::to_stdvec(node)?))?;
        Ok(())
    }

    pub(crate) fn remove(&self, key: &Key) -> Result<()> {
        for table in ["position", "game", "proof"] {
            let sql = format!("DELETE FROM {table} WHERE key = ?");
            self.connection.prepare_cached(&sql)?.execute([key.bytes()])?;
        }
        Ok(())
    }

    /// Visits the nodes whose keys start with `prefix`, in order. `visit` may change them.
    pub(crate) fn scan(
        &self,
        prefix: &[u8],
        mut visit: impl FnMut(Key, Node) -> Result<()>,
    ) -> Result<()> {
        let (mut from, end) = (prefix.to_vec(), end_of(prefix));
        loop {
            let page = self.page(&from, &end, 1000)?;
            let Some((last, _)) = page.last() else { return Ok(()) };
            from = [last.bytes(), &[0]].concat();
            page.into_iter().try_for_each(|(key, node)| visit(key, node))?;
        }
    }

    /// The last key before some bytes.
    pub(crate) fn key_before(&self, end: &[u8]) -> Result<Option<Key>> {
        let sql = "SELECT key FROM position WHERE key < ? ORDER BY key DESC LIMIT 1";
        let mut select = self.connection.prepare_cached(sql)?;
        select.query_row([end], |row| Ok(key_in(row))).optional()?.transpose()
    }

    fn page(&self, from: &[u8], end: &[u8], count: u32) -> Result<Vec<(Key, Node)>> {
        let sql = "SELECT key, node FROM position WHERE key >= ? AND key < ? ORDER BY key LIMIT ?";
        let mut select = self.connection.prepare_cached(sql)?;
        let entry = |row: &Row| {
            let key = key_in(row)?;
            let node = self.mended(&key).map_or_else(|| node_in(row, 1), Ok)?;
            Ok((key, node))
        };
        select.query_and_then((from, end, count), entry)?.collect()
    }
}

/// The least bytes that come after all keys with a prefix.
fn end_of(prefix: &[u8]) -> Vec<u8> {
    match prefix.iter().rposition(|&byte| byte < u8::MAX) {
        Some(last) => [&prefix[..last], &[prefix[last] + 1]].concat(),
        None => vec![u8::MAX],
    }
}

fn key_in(row: &Row) -> Result<Key> {
    row.get_ref(0)?.as_blob().ok().and_then(Key::from_bytes).context(DAMAGED)
}

fn node_in(row: &Row, column: usize) -> Result<Node> {
    let bytes = row.get_ref(column)?.as_blob().ok();
    bytes.and_then(|bytes| postcard::from_bytes(bytes).ok()).context(DAMAGED)
}
