import { posix } from 'node:path';
import { type CaptionStyle, MAX_CAPTION_BYTES, styleOf } from '../captions/index';
import type { Entry, Origin } from './entry';
import { readText } from './files';
import {
  CAPTION_EXTENSIONS,
  extensionOf,
  isCameraFormat,
  type Naming,
  newSidecarName,
  stemOf,
} from './pairing';
import { childOf, isWithin } from './scope';
import { parentOf } from './tree';

/** A sidecar, or a table's row, named without this prefix. */
type Habit = Naming | { table: string; prefix: string };

interface Example {
  file: string;
  origin: Origin;
}

export type NewOrigin = Pick<Origin, 'path' | 'kind' | 'name' | 'language'> & { guided: boolean };

const CHOICES: Record<string, Habit> = {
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
  private byDirectory?: Map<string, Example[]>;
  private everywhere: Example[] = [];
  /** How the names of files spell each language: `pt_BR` or `pt-br`. */
  private readonly suffixes = new Map<string, string>();
  private readonly styles = new Map<string, CaptionStyle>();

  constructor(
    private readonly options: { folder: string; encoding?: string },
    private readonly entries: ReadonlyMap<string, Entry>,
    private readonly familyOf: (file: string) => readonly string[],
  ) {}

  styleAt(file: string): CaptionStyle {
    const directory = parentOf(file);
    const style =
      this.styles.get(directory) ??
      styleOf(this.examples(file, 'text').flatMap(({ origin }) => this.textOf(origin)));
    this.styles.set(directory, style);
    return style;
  }

  /** Where an item's first keywords go. `wanted` serves where there is nothing to follow. */
  newOrigin(file: string, wanted?: string, language?: string): NewOrigin | undefined {
    if (language) return this.newTranslation(file, language, wanted);
    const embedded = this.entries.get(file)?.origins.some(({ caption }) => caption.keywords.length > 0);
    const examples = this.examples(file);
    const usual = language ?? commonest(examples.map(({ origin }) => origin.language ?? ''));
    if (usual) return this.newTranslation(file, usual, wanted);
    const followed = commonest(examples.flatMap((example) => habitOf(example, file) ?? []));
    const habit = followed ?? CHOICES[wanted ?? (embedded || isCameraFormat(file) ? 'xmp' : 'txt')];
    const guided = followed !== undefined || embedded === true;
    if ('table' in habit)
      return { path: habit.table, kind: 'table', name: file.slice(habit.prefix.length), guided };
    const path = this.sidecarPath(file, habit);
    return path === undefined
      ? undefined
      : { path, kind: habit.extension === '.xmp' ? 'xmp' : 'text', name: '', guided };
  }

  newXmp(file: string): string | undefined {
    const inFull = commonest(this.examples(file, 'xmp').map(isNamedInFull)) ?? false;
    return this.sidecarPath(file, { extension: '.xmp', inFull });
  }

  /** Only a text sidecar can name a language. It is named like the item's others, if it has any. */
  private newTranslation(file: string, language: string, wanted = 'txt'): NewOrigin | undefined {
    const around = this.examples(file, 'text');
    const own = this.entries.get(file)?.origins.find(({ kind }) => kind === 'text');
    const followed = commonest((own ? [{ file, origin: own }] : around).map(namingOf));
    const extension = CAPTION_EXTENSIONS.includes(`.${wanted}`) ? `.${wanted}` : '.txt';
    const suffix = this.suffixes.get(language) ?? language;
    const path = this.sidecarPath(file, { extension, inFull: false, ...followed, suffix });
    return path === undefined ? undefined : { path, kind: 'text', name: '', language, guided: true };
  }

  private sidecarPath(file: string, like: Naming): string | undefined {
    const name = newSidecarName(posix.basename(file), this.familyOf(file), like);
    return name && childOf(parentOf(file), name);
  }

  private examples(file: string, kind?: Origin['kind']): Example[] {
    this.byDirectory ??= this.gather();
    const fitting = (examples: Example[] = []) =>
      examples.filter(({ origin }) => !kind || origin.kind === kind);
    const near = fitting(this.byDirectory.get(parentOf(file)));
    return near.length > 0 ? near : fitting(this.everywhere);
  }

  private gather(): Map<string, Example[]> {
    const byDirectory = new Map<string, Example[]>();
    for (const { file, origins } of this.entries.values()) {
      const examples = byDirectory.get(parentOf(file)) ?? [];
      if (examples.length === SAMPLE) continue;
      for (const { language, path } of origins)
        if (language) this.suffixes.set(language, posix.extname(stemOf(path)).slice(1));
      const usable = origins.filter(
        ({ takesKeywords, fault, kind }) => takesKeywords && !fault && kind !== 'json' && kind !== 'document',
      );
      const origin = usable.find(({ caption }) => caption.keywords.length > 0) ?? usable[0];
      if (origin) byDirectory.set(parentOf(file), [...examples, { file, origin }]);
    }
    const fullest = [...byDirectory.values()].sort((a, b) => b.length - a.length);
    this.everywhere = fullest.slice(0, 4).flat();
    return byDirectory;
  }

  private textOf({ path }: Origin): string[] {
    try {
      return [readText(`${this.options.folder}/${path}`, MAX_CAPTION_BYTES, this.options.encoding)];
    } catch {
      return [];
    }
  }
}

function isNamedInFull({ file, origin: { path, language } }: Example): boolean {
  return stemOf(language ? stemOf(path) : path).length > stemOf(file).length;
}

const namingOf = (example: Example): Naming => ({
  extension: extensionOf(example.origin.path),
  inFull: isNamedInFull(example),
});

function habitOf(example: Example, newcomer: string): Habit | undefined {
  const { file, origin } = example;
  if (origin.kind !== 'table') return namingOf(example);
  const name = origin.name.replaceAll('\\', '/');
  const prefix = file.endsWith(name) ? file.slice(0, -name.length) : childOf(parentOf(origin.path), '');
  return isWithin(newcomer, prefix.replace(/\/$/, '')) ? { table: origin.path, prefix } : undefined;
}

function commonest<Value>(values: Value[]): Value | undefined {
  const keys = values.map((value) => JSON.stringify(value));
  const counts = new Map<string, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  const most = Math.max(...counts.values());
  return values.find((_, index) => counts.get(keys[index]) === most);
}
