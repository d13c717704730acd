import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { extensionOf, isMedia } from '../../collection/file-names';
import { makeDirectory } from '../../store/make-directory';
import { replaceFile } from '../atomic-file';

/** Sound, video and pictures hold zero bytes, which text does only as UTF-16, behind its mark. */
const isBinary = (bytes: Buffer) =>
  bytes.includes(0) && ![0xfffe, 0xfeff].includes(bytes[0] * 256 + bytes[1]);

/** Writes a file in one step, or throws with the reason and leaves what is there. */
export function writeExport(
  path: string,
  text: string,
  temporaryFor: (path: string) => string,
  overwrite = false,
): void {
  const exists = existsSync(path);
  const target = exists ? realpathSync.native(path) : path;
  const names = [path, target].map((each) => basename(each));
  if (names.some(isMedia)) throw new Error('An export never takes the name of a media file.');
  if (exists && !statSync(target).isFile()) throw new Error('Something other than a file has this name.');

  const bytes = Buffer.from(text);
  const old = exists ? readFileSync(target) : undefined;
  if (old?.equals(bytes)) return;
  if (old && names.some((name) => extensionOf(name) === '.xmp'))
    throw new Error('An XMP file may hold develop settings, so an export never replaces one.');
  if (old && isBinary(old)) throw new Error('This is no text file, so an export never replaces it.');
  if (old && !overwrite)
    throw new Error('The file exists with other content. Overwrite it, or export elsewhere.');
  makeDirectory(dirname(target));
  replaceFile(target, old, bytes, temporaryFor(target), {});
}
