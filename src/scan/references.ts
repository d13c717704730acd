import { type Entry, originsIn } from '../captions/entry';
import type { Mention } from '../captions/format';
import { formatFor, termOf } from '../captions/index';
import { leafOf } from '../captions/term';
import { type ReadOptions, textIn } from './files';

/** Where the items' caption files mention a keyword, with lines and columns counted from 0. */
export function referencesTo(
  keyword: string,
  entries: Iterable<Entry>,
  options: ReadOptions,
  unsaved: Record<string, string>,
  language?: string,
) {
  const term = termOf(keyword);
  const isIt = (spelling: string | undefined) => spelling !== undefined && termOf(spelling) === term;
  const files = new Map<string, string>();
  for (const { origins } of entries) {
    for (const { path, kind, caption } of originsIn(origins, language)) {
      const mentioned =
        Object.hasOwn(unsaved, path) || caption.keywords.some(isIt) || caption.paths?.some(isIt);
      if (path && mentioned) files.set(path, kind);
    }
  }
  return [...files]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .flatMap(([path, kind]) => {
      try {
        const format = formatFor({ path, kind });
        if (!format) return [];
        const text = Object.hasOwn(unsaved, path) ? unsaved[path] : textIn(options, path, format.maxBytes);
        const fits = (mention: Mention) =>
          isIt(mention.keyword) || (format.kind === 'xmp' && isIt(leafOf(mention.keyword)));
        return placed(text, format.mentions(text).filter(fits)).map((place) => ({ path, ...place }));
      } catch {
        // A file that cannot be read now is named among the problems.
        return [];
      }
    });
}

function placed(text: string, mentions: Mention[]) {
  const lineEnds = text.matchAll(/\r\n|\r|\n/g);
  let next = lineEnds.next().value;
  let [line, lineStart] = [0, 0];
  return mentions
    .sort((a, b) => a.start - b.start)
    .map(({ start, end }) => {
      for (; next && next.index < start; next = lineEnds.next().value)
        [line, lineStart] = [line + 1, next.index + next[0].length];
      return { line, start: start - lineStart, end: end - lineStart };
    });
}
