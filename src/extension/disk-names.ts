/**
 * On macOS the editor composes the accents in a path (NFC), while the engine has names as the disk lists them,
 * often decomposed (NFD). The disk answers to both, so only comparisons go wrong.
 */
import fs from 'node:fs';
import { basename, join } from 'node:path';
import { realPath, routeTo } from '../engine/standalone';

const ignoresAccentForm = () => process.platform === 'darwin';
const hasTwoForms = (name: string) => name.normalize('NFC') !== name.normalize('NFD');
const stemOf = (name: string) => name.replace(/\.[^.]*$/, '');

export const editorName = (name: string) => (ignoresAccentForm() ? name.normalize('NFC') : name);

/** The engine's name for one of the editor's paths. */
export function diskName(folder: string, path: string): string {
  const route = routeTo(editorName(folder), editorName(path));
  if (!ignoresAccentForm() || !hasTwoForms(route)) return route;
  const parts: string[] = [];
  for (const part of route.split('/'))
    parts.push(hasTwoForms(part) ? asListed(join(folder, ...parts), part) : part);
  return parts.join('/');
}

/** With the other spelling of a file that is gone, since the disk can no longer say which it had. */
export function diskNames(folder: string, path: string): string[] {
  const name = diskName(folder, path);
  if (!ignoresAccentForm() || !hasTwoForms(name) || fs.existsSync(path)) return [name];
  return [...new Set([name, name.replace(/[^/]+$/, (last) => last.normalize('NFD'))])];
}

function asListed(directory: string, name: string): string {
  try {
    const path = join(directory, name);
    const real = fs.existsSync(path) ? basename(realPath(path)) : '';
    if (real.normalize() === name) return real;
    // It is a link or is yet to be made, and a new sidecar is spelt as its picture is.
    const spellings = spellingsIn(directory);
    const stem = stemOf(name);
    return spellings.get(name) ?? (spellings.get(stem) ?? stem) + name.slice(stem.length);
  } catch {
    return name;
  }
}

let listed: { stamp: string; spellings: Map<string, string> } | undefined;

/** The names and stems in a directory, by their composed form. Deleting many files lists it once. */
function spellingsIn(directory: string): Map<string, string> {
  const stamp = `${fs.statSync(directory).mtimeMs} ${directory}`;
  if (listed?.stamp !== stamp) {
    const names = fs.readdirSync(directory).filter(hasTwoForms);
    listed = {
      stamp,
      spellings: new Map([...names.map(stemOf), ...names].map((each) => [each.normalize(), each])),
    };
  }
  return listed.spellings;
}
