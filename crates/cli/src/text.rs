//! Lays out reports for people: figures, lists and columns.

/// Rows wrap at this many characters.
const WIDTH: usize = 100;
/// The widest first column of a table. A longer entry pushes its own line out.
const WIDEST_COLUMN: usize = 56;

/// "1,234,567".
pub fn grouped(number: usize) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// The first `most` of `items`, and how many more there are, indented as they are.
pub fn some_of(items: &[String], most: usize) -> Vec<String> {
    if items.len() <= most + 1 {
        return items.to_vec();
    }
    let indent = &items[0][..items[0].len() - items[0].trim_start().len()];
    [&items[..most], &[format!("{indent}and {} more", grouped(items.len() - most))]].concat()
}

/// A label in a column of `width`, then `items` with `between` them, wrapped under the first.
pub fn row(
    label: &str,
    width: usize,
    items: impl IntoIterator<Item = impl AsRef<str>>,
    between: &str,
) -> String {
    let (mut text, indent) = (format!("  {label:width$}"), width + 2);
    let mut column = indent;
    for (index, item) in items.into_iter().enumerate() {
        let length = item.as_ref().chars().count();
        if index > 0 && column + between.len() + length >= WIDTH {
            text += &format!("{}\n{:indent$}", between.trim_end(), "");
            column = indent;
        } else if index > 0 {
            text += between;
            column += between.len();
        }
        text += item.as_ref();
        column += length;
    }
    text
}

/// Two columns.
pub fn table(rows: Vec<(String, String)>) -> Vec<String> {
    let widths = rows.iter().map(|row| row.0.chars().count());
    let width = widths.filter(|&it| it <= WIDEST_COLUMN).max().unwrap_or(0);
    rows.into_iter().map(|(left, right)| format!("{left:width$}  {right}")).collect()
}
