import type { Entry } from '../../captions/entry';
import { parentOf } from '../folder-tree';
import type { ItemFiles } from '../item-files';
import { type DocumentTraits, readDocumentFiles, readTraits } from './document-files';
import { isAboutFolder, isPlainText, isReadme, translationsIn } from './document-names';

interface DocumentCandidate {
  paths: string[];
  traits?: DocumentTraits;
}

/** How many documents it takes to outweigh a picture: a stray one, and one that is captioned or shown. */
const STRAY = 3;
const IN_USE = 10;
/** One tagged file among pictures is a note about them. */
const FEWEST_POSTS = 2;

/**
 * Which of a folder's Markdown and text files are items: all where they far outnumber its media, and otherwise
 * only a blog's posts. That depends on nothing but the files as they are now.
 */
export class DocumentItems {
  readonly own = new Map<string, ItemFiles>();
  /** Whether the folder is one of documents. */
  areMajority = false;
  private readonly families = new Map<string, DocumentCandidate[]>();
  private readonly changed = new Set<string>();
  private counted?: { named: number; real?: number };

  constructor(private readonly options: { folder: string; encoding?: string }) {}

  /** Takes in those files of a family that are no media file's, and are neither tables nor tag lists. */
  take(family: string, paths: string[]): void {
    const now = translationsIn(paths).map((group) => ({ paths: group }));
    for (const { paths } of [...(this.families.get(family) ?? []), ...now]) {
      this.changed.add(paths[0]);
      this.counted = undefined;
    }
    if (now.length > 0) this.families.set(family, now);
    else this.families.delete(family);
  }

  /** Returns the documents that have become items, may have changed, or are items no more. */
  choose(media: Iterable<Entry>): string[] {
    const areMajority = this.outweigh(media);
    if (areMajority === this.areMajority && this.changed.size === 0) return [];
    this.areMajority = areMajority;
    const chosen = areMajority ? this.all().filter((each) => !this.traits(each).isLeftOver) : this.posts();
    const files = new Set(chosen.map(({ paths }) => paths[0]));
    const gone = [...this.own.keys()].filter((file) => !files.has(file));
    const fresh = chosen.filter(({ paths: [file] }) => this.changed.has(file) || !this.own.has(file));
    for (const file of gone) this.own.delete(file);
    for (const { paths } of fresh) this.own.set(paths[0], readDocumentFiles(this.options, paths));
    this.changed.clear();
    return [...gone, ...fresh.map(({ paths }) => paths[0])];
  }

  /** Names are counted first, so that a data set's labels are never read. */
  private outweigh(media: Iterable<Entry>): boolean {
    const counting = () => this.all().filter(({ paths }) => !isAboutFolder(paths[0]));
    this.counted ??= { named: counting().length };
    let [weight, captioned] = [0, 0];
    for (const { origins, shownIn } of media) {
      const hasCaptionFile = origins.some(({ path }) => path !== '');
      weight += hasCaptionFile || shownIn ? IN_USE : STRAY;
      if (weight > this.counted.named || (hasCaptionFile && ++captioned > 1)) return false;
    }
    if (weight === 0) return true;
    this.counted.real ??= counting().filter((each) => !this.traits(each).isLeftOver).length;
    return this.counted.real >= weight;
  }

  /** Where Markdown files have tags: those, the others in their directories, and any with front matter. */
  private posts(): DocumentCandidate[] {
    const markdown = this.all().filter(({ paths }) => !isPlainText(paths[0]));
    const tagged = markdown.filter((each) => !isAboutFolder(each.paths[0]) && this.traits(each).hasTags);
    if (tagged.length < FEWEST_POSTS) return [];
    const directories = new Set(tagged.map(({ paths }) => parentOf(paths[0])));
    return markdown.filter((each) => {
      const [file] = each.paths;
      const isBeside = directories.has(parentOf(file));
      if (isAboutFolder(file)) return isBeside && !isReadme(file) && this.traits(each).hasTags;
      return isBeside || this.traits(each).hasMatter;
    });
  }

  private all(): DocumentCandidate[] {
    return [...this.families.values()].flat();
  }

  private traits(candidate: DocumentCandidate): DocumentTraits {
    candidate.traits ??= readTraits(this.options, candidate.paths);
    return candidate.traits;
  }
}
