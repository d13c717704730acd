import { familyOf, foldName, isMedia, stemOf } from './file-names';
import { pair } from './pairing';

/** darktable's further versions of `photo.nef`. */
const VERSION = /^(.+)(_\d{2,})(\.[^.]+\.xmp)$/i;

/**
 * For the names in a directory and the pictures that are leaving it: a function from a picture's old and new
 * name to those of the files that go with it. A sidecar that a remaining picture reads stays.
 */
export function companionNames(names: string[], leaving: string[]) {
  const families = new Map<string, string[]>();
  const versions = new Map<string, string[]>();
  const present = new Set(names.map(foldName));
  const add = (groups: Map<string, string[]>, key: string, name: string) =>
    groups.set(key, [...(groups.get(key) ?? []), name]);
  for (const name of names) {
    const version = VERSION.exec(name);
    if (version && !present.has(foldName(stemOf(name))))
      add(versions, foldName(stemOf(version[1] + version[3])), name);
    else add(families, familyOf(name), name);
  }
  const gone = new Set(leaving);

  return (picture: string, newName: string): [string, string][] => {
    const pairings = [...pair(families.get(familyOf(picture)) ?? [])];
    const own = pairings.find(([item, { companions }]) => item === picture || companions.includes(picture));
    if (!own) return [];
    const [item, { sidecars, companions, subtitles = [] }] = own;
    const shot = [item, ...companions];
    const staying = pairings
      .filter(([other]) => other !== item && !gone.has(other))
      .flatMap(([, pairing]) => [...pairing.sidecars, ...(pairing.subtitles ?? [])]);
    const files = [
      ...shot,
      ...[...sidecars, ...subtitles].filter((name) => !staying.includes(name)),
      ...shot.flatMap((name) => versions.get(foldName(name)) ?? []),
    ];
    return files
      .filter((name) => name !== picture)
      .map((name) => {
        const namesItInFull = !isMedia(name) && foldName(name).startsWith(`${foldName(picture)}.`);
        return [
          name,
          namesItInFull
            ? [newName, ...name.split('.').slice(picture.split('.').length)].join('.')
            : stemOf(newName) + name.slice(stemOf(picture).length),
        ];
      });
  };
}
