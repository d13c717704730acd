import { familiesOf } from './families';
import { foldName, isMedia, originalOfVersion, shotStemOf, stemOf } from './file-names';
import { pair } from './pairing';
import { isTakeoutName, renamedTakeout } from './takeout';

/**
 * For the names in a directory and the pictures that are leaving it: a function from a picture's old and new
 * name to those of the files that go with it. A sidecar that a remaining picture reads stays.
 */
export function companionNames(names: string[], leaving: string[]) {
  const families = familiesOf(names);
  const gone = new Set(leaving);

  return (picture: string, newName: string): [string, string][] => {
    const pairings = [...pair(families.around(picture))];
    const own = pairings.find(([item, { companions }]) => item === picture || companions.includes(picture));
    if (!own) return [];
    const [item, { sidecars, companions, subtitles = [] }] = own;
    // A renamed original takes its Takeout file from its retouched copy, whose name is the longer.
    const mayKeep = (other: string) => newName === picture || stemOf(other).length <= stemOf(item).length;
    const staying = pairings
      .filter(([other]) => other !== item && !gone.has(other))
      .flatMap(([other, pairing]) => [
        ...pairing.sidecars.filter((name) => mayKeep(other) || !isTakeoutName(name, other)),
        ...(pairing.subtitles ?? []),
      ]);
    const shot = [item, ...companions];
    const [oldStem, newStem] = [stemOf(item), picture === item ? stemOf(newName) : shotStemOf(newName)];

    function renamed(name: string): string {
      if (newName === picture) return name;
      if (isMedia(name)) return newStem + name.slice(oldStem.length);
      if (foldName(name).startsWith(`${foldName(picture)}.`))
        return [newName, ...name.split('.').slice(picture.split('.').length)].join('.');
      const described = shot.find((each) => isTakeoutName(name, each));
      if (described) return renamedTakeout(name, described === picture ? newName : renamed(described));
      const rest = name.slice(oldStem.length);
      const isItsVersion = foldName(originalOfVersion(name) ?? '') === foldName(picture);
      if (!isItsVersion) return newStem + rest;
      const [number] = rest.split('.');
      return `${newStem}${number}${newName.slice(stemOf(newName).length)}.xmp`;
    }

    return [...shot, ...[...sidecars, ...subtitles].filter((name) => !staying.includes(name))]
      .filter((name) => name !== picture)
      .map((name) => [name, renamed(name)]);
  };
}
