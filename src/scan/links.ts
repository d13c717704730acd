import { type Dirent, readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { attempt } from '../captions/attempt';
import { groupBy, memoised } from '../captions/grouping';
import { mayBeTable } from '../captions/tables/index';
import { nameIn, realPath } from '../store/paths';
import { readHead, statFile } from './files';
import { familyOf, isCaptionFile, isMedia } from './pairing/file-names';

/** Where git-annex, DVC and the Hugging Face cache keep files, under names that say nothing of them. */
const OBJECT_STORE =
  /^(.*[\\/]annex[\\/]objects(?=[\\/])|.*(?=[\\/][\da-f]{2}[\\/][\da-f]{30,}$)|.*[\\/]blobs(?=[\\/][^\\/]+$))/;
/** The pictures of a linked data set are all links, so this many in each directory tell. */
const PICTURES_TRIED = 20;
const DIRECTORIES_TRIED = 200;

const storeOf = (target: string) => OBJECT_STORE.exec(target)?.[1];

const targetOf = (path: string) => attempt(() => realPath(path));

const looksLikeTable = (path: string) => attempt(() => statFile(path) && mayBeTable(path, readHead(path)));

interface LinkedPicture {
  path: string;
  target: string;
}

function listing(directory: string): Dirent[] {
  const entries = attempt(() => readdirSync(directory, { withFileTypes: true })) ?? [];
  return entries.filter(({ name }) => !name.startsWith('.'));
}

/**
 * Which of a folder's linked caption files are followed. A stranger's folder could otherwise have any file of
 * the user's read into an export, or edited.
 */
export class CaptionLinks {
  private mediaIn = memoised(mediaByFamily);
  private picturesUnder = memoised(linkedPictures);

  /** `allowed` has the real paths of the directories where the user wants every link followed. */
  constructor(
    private readonly folder: string,
    private readonly allowed: ReadonlySet<string> = new Set(),
  ) {}

  /** For when files may have come or gone. */
  forget(): void {
    this.mediaIn = memoised(mediaByFamily);
    this.picturesUnder = memoised(linkedPictures);
  }

  follows(name: string): boolean {
    const path = join(this.folder, name);
    // A link to nowhere is followed, so that reading it names the fault.
    const target = isCaptionFile(name) && targetOf(path);
    if (!target) return true;
    const [root, directory] = [realPath(this.folder), realPath(dirname(path))];
    const isUnder = (top: string, each = target) => nameIn(top, each) !== undefined;
    if (isUnder(root)) return true;
    if ([...this.allowed].some((top) => isUnder(top, join(root, name)) || isUnder(top, directory)))
      return true;

    // Here the directory is the link. A sidecar then has its item beside it, but a table may name any.
    if (isUnder(directory)) {
      if (this.mediaIn(directory).size > 0 || !looksLikeTable(path)) return true;
      const isOfItsSet = ({ target: picture }: LinkedPicture) =>
        isUnder(dirname(directory), picture) && !isUnder(root, picture);
      return [dirname(path), root].some((top) => this.picturesUnder(top).some(isOfItsSet));
    }

    const store = storeOf(target);
    const isBeside = (picture?: string) =>
      picture !== undefined &&
      picture !== target &&
      (store ? storeOf(picture) === store : dirname(picture) === dirname(target) && isMedia(picture));
    if (!store && (!isCaptionFile(target) || basename(target).startsWith('.'))) return false;
    const own = this.mediaIn(directory).get(familyOf(basename(name)));
    if (own)
      return own.some((entry) => entry.isSymbolicLink() && isBeside(targetOf(join(directory, entry.name))));
    // A table has no picture of its own, and those that it names may be in other directories.
    return this.picturesUnder(root).some((picture) => {
      const route = nameIn(directory, picture.path);
      return (
        isBeside(picture.target) || (route !== undefined && route === nameIn(dirname(target), picture.target))
      );
    });
  }
}

function mediaByFamily(directory: string): Map<string, Dirent[]> {
  const media = listing(directory).filter(({ name }) => isMedia(name));
  return groupBy(media, ({ name }) => familyOf(name));
}

/** A sample of the pictures under a folder that are links or lie in a linked directory, the shallowest first. */
function linkedPictures(root: string): LinkedPicture[] {
  const directories = [root];
  const pictures: LinkedPicture[] = [];
  for (let at = 0; at < Math.min(directories.length, DIRECTORIES_TRIED); at++) {
    let tried = 0;
    for (const entry of listing(directories[at])) {
      const path = join(directories[at], entry.name);
      if (isMedia(entry.name)) {
        const target = tried++ < PICTURES_TRIED && targetOf(path);
        if (target && target !== path) pictures.push({ path, target });
      } else if (entry.isDirectory() || (entry.isSymbolicLink() && !isCaptionFile(entry.name)))
        directories.push(path);
    }
  }
  return pictures;
}
