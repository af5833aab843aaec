//! A table that a GPU mirrors page by page. It only grows, and always holds whole pages.

use bytemuck::Pod;

/// Rows in a page.
pub const PAGE_ROWS: usize = 4096;

/// Rows, and which pages of them have been written since the frame before.
#[derive(Default)]
pub struct Pages<Row> {
    rows: Vec<Row>,
    written: Vec<bool>,
    changed: Vec<u32>,
}

impl<Row: Pod> Pages<Row> {
    /// Every row. One that was never written is zero.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// The pages that a mirror of the frame before must copy again.
    pub fn changed(&self) -> &[u32] {
        &self.changed
    }

    #[inline]
    pub(crate) fn set(&mut self, index: u32, row: Row) {
        let page = index as usize / PAGE_ROWS;
        if page >= self.written.len() {
            self.written.resize(page + 1, true);
            self.rows.resize(self.written.len() * PAGE_ROWS, Row::zeroed());
        }
        self.written[page] = true;
        self.rows[index as usize] = row;
    }

    /// Ends a frame: what has been written becomes `changed`.
    pub(crate) fn publish(&mut self) {
        self.changed.clear();
        for (page, written) in (0..).zip(&mut self.written) {
            if std::mem::take(written) {
                self.changed.push(page);
            }
        }
    }
}
