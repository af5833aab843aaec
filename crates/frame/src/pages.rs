//! A table that a GPU mirrors page by page. It only grows, and always holds a power of two of pages.

use bytemuck::Pod;

/// Rows in a page.
pub const PAGE_ROWS: usize = 256;

/// Rows, and which pages of them have been written since the frame before.
#[derive(Default)]
pub struct Pages<Row> {
    rows: Vec<Row>,
    written: Vec<bool>,
    is_written: bool,
    changed: Vec<u32>,
}

impl<Row: Pod> Pages<Row> {
    /// Every row. One that was never written is zero.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// The pages that a mirror of the frame before must copy again.
    pub fn changed(&self) -> &Vec<u32> {
        &self.changed
    }

    #[inline]
    pub(crate) fn set(&mut self, index: u32, row: Row) {
        let page = index as usize / PAGE_ROWS;
        if page >= self.written.len() {
            self.written.resize((page + 1).next_power_of_two(), true);
            self.changed.reserve(self.written.len());
            self.rows.resize(self.written.len() * PAGE_ROWS, Row::zeroed());
        }
        (self.written[page], self.is_written) = (true, true);
        self.rows[index as usize] = row;
    }

    /// Ends a frame: what has been written becomes `changed`.
    pub(crate) fn publish(&mut self) {
        self.changed.clear();
        if !std::mem::take(&mut self.is_written) {
            return;
        }
        for (page, written) in (0..).zip(&mut self.written) {
            if std::mem::take(written) {
                self.changed.push(page);
            }
        }
    }
}
