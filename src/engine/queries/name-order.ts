import type { Entry } from '../../collection/entry';

/** Compares as people do, and far sooner than `Intl.Collator`: a number is led by its length, and `/` by nothing. */
const keyOf = (file: string) =>
  file
    .normalize('NFD')
    .toLowerCase()
    .replace(/0*(\d+)/g, (_, digits: string) => `0${String.fromCharCode(digits.length)}${digits}`)
    .replace(/[\u0300-\u036f]/g, '')
    .replaceAll('/', '\0');

const compare = (a: string, b: string) => (a < b ? -1 : a > b ? 1 : 0);

/** A function that gives the entries with `img2` before `img10`. It sorts again only when items come or go. */
export function inNameOrder(entries: ReadonlyMap<string, Entry>): () => Entry[] {
  let order: { file: string; key: string }[] = [];
  return function sorted() {
    const found: Entry[] = [];
    for (const { file } of order) {
      const entry = entries.get(file);
      if (entry) found.push(entry);
    }
    if (found.length === entries.size && found.length === order.length) return found;
    const known = new Set(found.map(({ file }) => file));
    order = order.filter(({ file }) => known.has(file));
    for (const file of entries.keys()) if (!known.has(file)) order.push({ file, key: keyOf(file) });
    order.sort((a, b) => compare(a.key, b.key) || compare(a.file, b.file));
    return sorted();
  };
}
