/** Compares as people do, and far sooner than `Intl.Collator`: a number is led by its length, and `/` by nothing. */
const keyOf = (file: string) =>
  file
    .normalize('NFD')
    .toLowerCase()
    .replace(/0*(\d+)/g, (_, digits: string) => `0${String.fromCharCode(digits.length)}${digits}`)
    .replace(/[\u0300-\u036f]/g, '')
    .replaceAll('/', '\0');

const compare = (a: string, b: string) => (a < b ? -1 : a > b ? 1 : 0);

/**
 * A function that gives the places of some files, with `img2` before `img10`. It sorts again only when they are not
 * those of the last call.
 */
export function inNameOrder(): (files: string[]) => Int32Array {
  let known: string[] = [];
  let rows: { file: string; key: string }[] = [];
  let order = new Int32Array(0);
  return (files) => {
    if (files.length === known.length && files.every((file, place) => file === known[place])) return order;
    const [before, places] = [new Set(known), new Map(files.map((file, place) => [file, place]))];
    rows = rows.filter(({ file }) => places.has(file));
    for (const file of files) if (!before.has(file)) rows.push({ file, key: keyOf(file) });
    rows.sort((a, b) => compare(a.key, b.key) || compare(a.file, b.file));
    known = files;
    order = Int32Array.from(rows.map(({ file }) => places.get(file) ?? 0));
    return order;
  };
}
