import { posix } from 'node:path';
import { unescape as percentDecoded } from 'node:querystring';
import { parentOf } from '../folder-tree';

/** The directories that site generators serve from a site's root. */
const SERVED = ['static', 'public', 'assets', 'src', 'source', 'content', 'docs'];

const REMOTE = /^(?:[a-z][a-z\d+.-]*:|\/\/)/i;
/** Aliases of the root, as in `@site/`, `~/` and `{{ site.baseurl }}/`. */
const ROOT = /^(?:@site|@|~|\{\{[^{}]*\}\})?\//;
/** `{{ '/a.png' | relative_url }}` */
const FILTERED = /^\{\{\s*(['"])\/?(.*?)\1.*\}\}$/;

function placesOf(document: string, address: string): string[] {
  if (!ROOT.test(address)) return [posix.join(parentOf(document), address)];
  const above = [parentOf(document)];
  while (above[0] !== '') above.unshift(parentOf(above[0]));
  const roots = [
    ...above.toReversed().flatMap((directory) => SERVED.map((name) => posix.join(directory, name))),
    ...above,
  ];
  return roots.map((root) => posix.join(root, address.replace(ROOT, '')));
}

/** The item that a document means by a picture's address. */
export function itemAt(
  items: { has(file: string): boolean },
  document: string,
  image: string,
): string | undefined {
  const address = image.trim().replace(FILTERED, '/$2').replaceAll('\\', '/');
  if (REMOTE.test(address)) return undefined;
  const decoded = percentDecoded(address.replace(/[?#].*/, ''));
  return [...new Set([decoded, decoded.normalize('NFC'), decoded.normalize('NFD'), address])]
    .flatMap((spelling) => placesOf(document, spelling))
    .find((file) => items.has(file));
}
