import { readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import { attempt } from '../../captions/attempt';
import { isSidecarOrigin } from '../../captions/entry';
import { groupBy } from '../../captions/grouping';
import { formatOf, isCaptionName, termOf } from '../../captions/index';
import { splitLanguage } from '../../captions/language';
import { mediumOf } from '../../protocol/file-kinds';
import type { Catalogue } from '../catalogue';
import { DATA_SET_FILE } from '../documents/document-items';
import { type ReadOptions, textIn } from '../files';
import { parentOf } from '../folder-tree';
import { extensionOf, familyOf, foldName, isSidecarFile, stemOf } from './file-names';

interface Orphan {
  path: string;
  /** An uncaptioned picture of the same name, in another directory. */
  namesake?: string;
}

const MOST_LINES = 5;
/** darktable keeps the versions of `a.jpg` in `a_01.jpg.xmp` and on. */
const VERSION = /_\d{2,}$/;

/** The caption sidecars whose picture is gone. */
export function orphansIn(catalogue: Catalogue, options: ReadOptions): Orphan[] {
  const loose = catalogue
    .loose()
    .filter((path) => isSidecarFile(path) && isCaptionName(posix.basename(path)));
  if (loose.length === 0) return [];
  const entries = [...catalogue.entries.values()].filter(({ file }) => mediumOf(file) !== 'document');
  const kindAt = (path: string) => `${parentOf(path)}/${extensionOf(path)}`;
  const sidecarKinds = new Set(
    entries.flatMap(({ origins }) => origins.filter(isSidecarOrigin).map(({ path }) => kindAt(path))),
  );
  const pictured = new Set(entries.map(({ file }) => parentOf(file)));
  const terms = new Set(entries.flatMap(({ keywords }) => keywords.map(termOf)));
  const uncaptioned = groupBy(
    entries.filter(({ origins }) => !origins.some(isSidecarOrigin)),
    ({ file }) => familyOf(posix.basename(file)),
  );

  function isCaption(path: string): boolean {
    const format = formatOf(path, true);
    if (!format) return false;
    const text = textIn(options, path, format.maxBytes);
    const caption = format.read(text)?.rows[0]?.caption;
    if (!caption) return false;
    if (format.kind === 'xmp') return pictured.has(parentOf(path)) || caption.keywords.length > 0;
    if (DATA_SET_FILE.test(familyOf(posix.basename(path)))) return false;
    const known = caption.keywords.filter((keyword) => terms.has(termOf(keyword))).length;
    const familiar = known > caption.keywords.length / 2;
    const short = format.kind !== 'text' || text.trim().split('\n').length <= MOST_LINES;
    if (sidecarKinds.has(kindAt(path))) return short || familiar;
    return format.kind === 'text' && short && (familiar || extensionOf(path) !== '.txt');
  }

  return [...groupBy(loose, parentOf)].flatMap(([directory, paths]) => {
    // What cannot be read is not called an orphan.
    const taken = attempt(() => stemsIn(join(options.folder, directory)));
    return paths.flatMap((path) => {
      const stem = foldName(stemOf(posix.basename(path)));
      const stems = [stem, stemOf(stem), stemOf(splitLanguage(stem).stem)];
      if (extensionOf(path) === '.xmp') stems.push(...stems.map((each) => each.replace(VERSION, '')));
      if (!taken || stems.some((each) => taken.has(each)) || !attempt(() => isCaption(path))) return [];
      return [{ path, namesake: uncaptioned.get(familyOf(posix.basename(path)))?.[0].file }];
    });
  });
}

/** Of all that could own a sidecar, such as a video, and not only of pictures. */
function stemsIn(directory: string): Set<string> {
  const names = readdirSync(directory).filter((name) => !isSidecarFile(name) && extensionOf(name) !== '.npz');
  return new Set(names.flatMap((name) => [name, stemOf(name)].map(foldName)));
}
