import { existsSync, readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import { familyOf, foldName, isMedia } from '../../scan/pairing/file-names';
import { newSidecarName } from '../../scan/pairing/pairing';

/** Gives each item a sidecar name that no other picture of the folder would read, exported or not. */
export function sidecarNamer(folder: string, files: string[], extension: string) {
  const families = new Map<string, Set<string>>();
  const familyFor = (file: string) => {
    const key = `${posix.dirname(file)}/${familyOf(posix.basename(file))}`;
    const family = families.get(key) ?? new Set();
    families.set(key, family);
    return family;
  };
  const beside = [...new Set(files.map((file) => posix.dirname(file)))]
    .filter((directory) => existsSync(join(folder, directory)))
    .flatMap((directory) => readdirSync(join(folder, directory)).map((name) => posix.join(directory, name)));
  for (const file of [...files, ...beside.filter(isMedia)]) familyFor(file).add(posix.basename(file));

  // `A.txt` and `a.txt` are one file on most disks.
  const taken = new Set<string>();
  return (file: string, suffix: string): string => {
    for (const inFull of [false, true]) {
      const name = newSidecarName(posix.basename(file), [...familyFor(file)], { extension, inFull, suffix });
      const path = name && posix.join(posix.dirname(file), name);
      if (!path || taken.has(foldName(path))) continue;
      taken.add(foldName(path));
      return path;
    }
    throw new Error('Every name for its sidecar would also be that of another picture.');
  };
}
