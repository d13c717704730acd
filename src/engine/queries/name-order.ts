/** The order in which people expect file names, found far sooner than by `Intl.Collator`. */

const [SLASH, ZERO, NINE] = [...'/09'].map((character) => character.charCodeAt(0));

const isDigit = (code: number) => code >= ZERO && code <= NINE;

const withoutCaseOrAccents = (file: string) =>
  file
    .normalize('NFD')
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, '');

/** Numbers compare by their values, and `/` comes before every other character. */
function compareNames(a: string, b: string): number {
  let [i, j] = [0, 0];
  while (i < a.length && j < b.length) {
    const x = a.charCodeAt(i);
    const y = b.charCodeAt(j);
    if (isDigit(x) && isDigit(y)) {
      while (a.charCodeAt(i) === ZERO) i++;
      while (b.charCodeAt(j) === ZERO) j++;
      let order = 0;
      for (; isDigit(a.charCodeAt(i)) && isDigit(b.charCodeAt(j)); i++, j++)
        order ||= a.charCodeAt(i) - b.charCodeAt(j);
      // The longer number is the greater.
      if (isDigit(a.charCodeAt(i))) return 1;
      if (isDigit(b.charCodeAt(j))) return -1;
      if (order !== 0) return order;
    } else if (x === y) {
      i++;
      j++;
    } else return (x === SLASH ? 0 : x) - (y === SLASH ? 0 : y);
  }
  return a.length - i - (b.length - j);
}

/**
 * A function that gives the places of some files, with `img2` before `img10`. It sorts again only when they are not
 * those of the last call.
 */
export function inNameOrder(): (files: string[]) => Int32Array {
  let known: string[] = [];
  let order = new Int32Array(0);
  return (files) => {
    if (files.length === known.length && files.every((file, place) => file === known[place])) return order;
    const names = files.map(withoutCaseOrAccents);
    const compare = (a: number, b: number) =>
      compareNames(names[a], names[b]) || (files[a] < files[b] ? -1 : 1);
    known = files;
    order = new Int32Array([...files.keys()].sort(compare));
    return order;
  };
}
