import { posix } from 'node:path';
import { attempt } from '../captions/attempt';
import type { Entry, Origin } from '../captions/entry';
import { commonest } from '../captions/grouping';
import { type CaptionStyle, MAX_CAPTION_BYTES, styleOf } from '../captions/index';
import { EXTENSIONS } from '../protocol/file-kinds';
import { type ReadOptions, textIn } from './files';
import { parentOf } from './folder-tree';
import { extensionOf, isCameraFormat, stemOf } from './pairing/file-names';
import { type Naming, newSidecarName } from './pairing/pairing';
import { childOf, isWithin } from './scope';

/** A sidecar, or a table's row, named without this prefix. */
type NamingConvention = Naming | { table: string; prefix: string };

interface ExampleCaption {
  file: string;
  origin: Origin;
}

export type NewOrigin = Pick<Origin, 'path' | 'kind' | 'name' | 'language'> & { guided: boolean };

const CHOICES: Record<string, NamingConvention> = {
  txt: { extension: '.txt', inFull: false },
  caption: { extension: '.caption', inFull: false },
  tags: { extension: '.tags', inFull: false },
  xmp: { extension: '.xmp', inFull: false },
  'full-xmp': { extension: '.xmp', inFull: true },
  jsonl: { table: 'metadata.jsonl', prefix: '' },
  csv: { table: 'metadata.csv', prefix: '' },
};

/** Enough neighbours to see a habit. */
const SAMPLE = 25;

/** How the captions in an item's directory, or else in the rest of the collection, are kept and written. */
export class Conventions {
  private byDirectory?: Map<string, ExampleCaption[]>;
  private everywhere?: ExampleCaption[];
  /** How the names of files spell each language: `pt_BR` or `pt-br`. */
  private readonly suffixes = new Map<string, string>();
  private readonly styles = new Map<string, CaptionStyle>();

  constructor(
    private readonly options: ReadOptions,
    private readonly entries: ReadonlyMap<string, Entry>,
    private readonly familyOf: (file: string) => readonly string[],
  ) {}

  /** Takes in an item that has changed or, with no entry, gone. */
  update(file: string, entry?: Entry): void {
    if (!this.byDirectory) return;
    this.styles.clear();
    this.everywhere = undefined;
    const examples = this.byDirectory.get(parentOf(file)) ?? [];
    const place = examples.findIndex((example) => example.file === file);
    const example = entry && this.exampleOf(entry);
    if (place >= 0) examples.splice(place, 1, ...(example ? [example] : []));
    else if (example && examples.length < SAMPLE)
      this.byDirectory.set(parentOf(file), [...examples, example]);
    // The directory may have more captions than were sampled.
    if (place >= 0 && !example && examples.length === SAMPLE >> 1) this.byDirectory = undefined;
  }

  styleAt(file: string): CaptionStyle {
    const directory = parentOf(file);
    const textOf = ({ origin }: ExampleCaption) =>
      attempt(() => textIn(this.options, origin.path, MAX_CAPTION_BYTES)) ?? [];
    const style = this.styles.get(directory) ?? styleOf(this.examples(file, 'text').flatMap(textOf));
    this.styles.set(directory, style);
    return style;
  }

  /** Where an item's first keywords go. `wanted` serves where there is nothing to follow. */
  newOrigin(file: string, wanted?: string, language?: string): NewOrigin | undefined {
    if (language) return this.newTranslation(file, language, wanted);
    const embedded = this.entries.get(file)?.origins.some(({ caption }) => caption.keywords.length > 0);
    const examples = this.examples(file);
    const usual = language ?? usualAmong(examples.map(({ origin }) => origin.language ?? ''));
    if (usual) return this.newTranslation(file, usual, wanted);
    const followed = usualAmong(examples.flatMap((example) => habitOf(example, file) ?? []));
    const habit = followed ?? CHOICES[wanted ?? (embedded || isCameraFormat(file) ? 'xmp' : 'txt')];
    const guided = followed !== undefined || embedded === true;
    if ('table' in habit)
      return { path: habit.table, kind: 'table', name: file.slice(habit.prefix.length), guided };
    const path = this.sidecarPath(file, habit);
    return path === undefined
      ? undefined
      : { path, kind: habit.extension === '.xmp' ? 'xmp' : 'text', name: '', guided };
  }

  /** The sidecar that takes an edit of the keywords inside a picture, which no other kind can override. */
  newXmp(file: string, wanted?: string): string | undefined {
    const inFull = usualAmong(this.examples(file, 'xmp').map(isNamedInFull)) ?? wanted === 'full-xmp';
    return this.sidecarPath(file, { extension: '.xmp', inFull });
  }

  /** Only a text sidecar can name a language. It is named like the item's others, if it has any. */
  private newTranslation(file: string, language: string, wanted = 'txt'): NewOrigin | undefined {
    const around = this.examples(file, 'text');
    const own = this.entries.get(file)?.origins.find(({ kind }) => kind === 'text');
    const followed = usualAmong((own ? [{ file, origin: own }] : around).map(namingOf));
    const extension = EXTENSIONS.text.includes(`.${wanted}`) ? `.${wanted}` : '.txt';
    const suffix = this.suffixes.get(language) ?? language;
    const path = this.sidecarPath(file, { extension, inFull: false, ...followed, suffix });
    return path === undefined ? undefined : { path, kind: 'text', name: '', language, guided: true };
  }

  private sidecarPath(file: string, like: Naming): string | undefined {
    const name = newSidecarName(posix.basename(file), this.familyOf(file), like);
    return name && childOf(parentOf(file), name);
  }

  private examples(file: string, kind?: Origin['kind']): ExampleCaption[] {
    this.byDirectory ??= this.gather();
    const fitting = (examples: ExampleCaption[] = []) =>
      examples.filter(({ origin }) => !kind || origin.kind === kind);
    const near = fitting(this.byDirectory.get(parentOf(file)));
    if (near.length > 0) return near;
    this.everywhere ??= [...this.byDirectory.values()]
      .sort((a, b) => b.length - a.length)
      .slice(0, 4)
      .flat();
    return fitting(this.everywhere);
  }

  private gather(): Map<string, ExampleCaption[]> {
    const byDirectory = new Map<string, ExampleCaption[]>();
    for (const file of this.entries.keys()) {
      const examples = byDirectory.get(parentOf(file)) ?? [];
      const entry = examples.length < SAMPLE && this.entries.get(file);
      const example = entry && this.exampleOf(entry);
      if (example) byDirectory.set(parentOf(file), [...examples, example]);
    }
    return byDirectory;
  }

  private exampleOf({ file, origins }: Entry): ExampleCaption | undefined {
    for (const { language, path } of origins)
      if (language) this.suffixes.set(language, posix.extname(stemOf(path)).slice(1));
    const usable = origins.filter(
      ({ takesKeywords, fault, kind }) => takesKeywords && !fault && kind !== 'json' && kind !== 'document',
    );
    const origin = usable.find(({ caption }) => caption.keywords.length > 0) ?? usable[0];
    return origin && { file, origin };
  }
}

function isNamedInFull({ file, origin: { path, language } }: ExampleCaption): boolean {
  return stemOf(language ? stemOf(path) : path).length > stemOf(file).length;
}

const namingOf = (example: ExampleCaption): Naming => ({
  extension: extensionOf(example.origin.path),
  inFull: isNamedInFull(example),
});

function habitOf(example: ExampleCaption, newcomer: string): NamingConvention | undefined {
  const { file, origin } = example;
  if (origin.kind !== 'table') return namingOf(example);
  const name = origin.name.replaceAll('\\', '/');
  const prefix = file.endsWith(name) ? file.slice(0, -name.length) : childOf(parentOf(origin.path), '');
  return isWithin(newcomer, prefix.replace(/\/$/, '')) ? { table: origin.path, prefix } : undefined;
}

const usualAmong = <Value>(values: Value[]) => commonest(values, (value) => JSON.stringify(value))?.value;
