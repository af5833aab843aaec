// Sorting for scripts. V8 and QuickJS compare different pairs in different orders, which shows
// when a comparator is inconsistent (a shuffle by `Math.random`) or spends the budget.

type Compare = (a: unknown, b: unknown) => number;
type Sortable = { length: number; [index: number]: unknown; slice(): Sortable };

const ascending: Compare = (a, b) => ((a as number) < (b as number) ? -1 : a === b ? 0 : 1);
const asText: Compare = (a, b) => ascending(String(a), String(b));

/** The order of a typed array: -0 comes before 0, and NaN last. */
const asNumbers: Compare = (a, b) =>
  (a as number) < (b as number) ? -1 : (a as number) > (b as number) ? 1 : rank(a) - rank(b);
const rank = (value: unknown) => (Number.isNaN(value) ? 1 : Object.is(value, -0) ? -1 : 0);

/** A stable bottom-up merge sort in place. As in the language, `undefined` goes last. */
function mergeSort(items: Sortable, compare: Compare): Sortable {
  let from = Array.from(items).filter((item) => item !== undefined);
  let to = from.slice();
  const count = from.length;
  for (let width = 1; width < count; width *= 2) {
    for (let start = 0; start < count; start += 2 * width) {
      const middle = Math.min(start + width, count);
      const end = Math.min(middle + width, count);
      for (let left = start, right = middle, next = start; next < end; next++) {
        const takeRight = left === middle || (right < end && compare(from[left], from[right]) > 0);
        to[next] = takeRight ? from[right++] : from[left++];
      }
    }
    [from, to] = [to, from];
  }
  for (let index = 0; index < items.length; index++) items[index] = from[index];
  return items;
}

/** What `target.sort(...)` and `target.toSorted(...)` are called on. Other objects keep their own. */
export function sorter(target: unknown): unknown {
  if (!Array.isArray(target) && !ArrayBuffer.isView(target)) return target;
  const items = target as Sortable;
  const natural = Array.isArray(target) ? asText : asNumbers;
  return {
    sort: (compare = natural) => mergeSort(items, compare),
    toSorted: (compare = natural) => mergeSort(items.slice(), compare),
  };
}
