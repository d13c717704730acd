import { type Entry, entryFrom, type Origin } from '../captions/entry';
import type { Caption } from '../captions/index';

/**
 * Entries as a few flat arrays, which go to disk and to another process far quicker than objects do.
 * A row's codes are: its content, width, height, other fields and number of origins; then for each origin its
 * path, name, other fields, keywords, sentences and text as written. A text is coded by its place in `texts`, a list by its length
 * and its texts, and "other fields" are a JSON text.
 */
export interface PackedEntries {
  files: string[];
  /** The first is '', which also stands for none. Keywords are there once, and so entries share them. */
  texts: string[];
  starts: Uint32Array;
  codes: Uint32Array;
  modified: Float64Array;
}

export function packEntries(entries: Iterable<Entry>): PackedEntries {
  const [files, texts]: string[][] = [[], ['']];
  const [starts, codes, times]: number[][] = [[], [], []];
  const places = new Map([['', 0]]);
  const single = (text?: string) => (text ? texts.push(text) - 1 : 0);
  function shared(text: string): number {
    let place = places.get(text);
    if (place === undefined) {
      place = single(text);
      places.set(text, place);
    }
    return place;
  }
  function list(items: string[]): void {
    codes.push(items.length);
    for (const item of items) codes.push(shared(item));
  }

  for (const entry of entries) {
    const {
      file,
      content,
      size,
      modified,
      origins,
      keywords,
      sentences,
      paths,
      written,
      languages,
      ...other
    } = entry;
    files.push(file);
    starts.push(codes.length);
    times.push(modified ?? Number.NaN);
    codes.push(
      single(content),
      size?.[0] ?? 0,
      size?.[1] ?? 0,
      shared(JSON.stringify(other)),
      origins.length,
    );
    for (const { path, name, caption, ...traits } of origins) {
      const other = JSON.stringify(caption.paths ? { ...traits, paths: caption.paths } : traits);
      codes.push(traits.kind === 'table' ? shared(path) : single(path), single(name), shared(other));
      list(caption.keywords);
      list(caption.sentences);
      codes.push(single(caption.written));
    }
  }
  return {
    files,
    texts,
    starts: Uint32Array.from(starts),
    codes: Uint32Array.from(codes),
    modified: Float64Array.from(times),
  };
}

type Traits = Omit<Origin, 'path' | 'name' | 'caption'> & { paths?: (string | null)[] };

/** Reads packed entries, each when it is asked for. */
export class EntryRows {
  readonly files: string[];
  private readonly traits = new Map<number, Traits>();
  private at = 0;

  constructor(
    private readonly packed: PackedEntries,
    readonly withContents = true,
  ) {
    this.files = packed.files;
  }

  all(): Entry[] {
    return this.files.map((_, row) => this.entryAt(row));
  }

  contentAt(row: number): string | undefined {
    const { texts, codes, starts } = this.packed;
    return (this.withContents && texts[codes[starts[row]]]) || undefined;
  }

  entryAt(row: number): Entry {
    const [usual, other] = this.fieldsAt(row);
    return entryFrom(usual, other);
  }

  protected fieldsAt(row: number): Parameters<typeof entryFrom> {
    const { texts, codes, starts, modified } = this.packed;
    const start = starts[row];
    const origins = new Array<Origin>(codes[start + 4]);
    this.at = start + 5;
    for (let place = 0; place < origins.length; place++) origins[place] = this.nextOrigin();
    const other = texts[codes[start + 3]];
    return [
      {
        file: this.files[row],
        content: this.contentAt(row),
        size: codes[start + 1] > 0 ? [codes[start + 1], codes[start + 2]] : undefined,
        modified: Number.isNaN(modified[row]) ? undefined : modified[row],
        origins,
      },
      other === '{}' ? undefined : JSON.parse(other),
    ];
  }

  private nextOrigin(): Origin {
    const { texts, codes } = this.packed;
    const [path, name, code] = [texts[codes[this.at++]], texts[codes[this.at++]], codes[this.at++]];
    const caption: Caption = { keywords: this.nextList(), sentences: this.nextList() };
    const written = texts[codes[this.at++]];
    if (written) caption.written = written;
    const { kind, takesKeywords, language, fault, paths } = this.traitsOf(code);
    if (paths) caption.paths = paths.map((each) => each ?? undefined);
    const origin: Origin = { path, kind, name, caption, takesKeywords };
    if (language) origin.language = language;
    if (fault) origin.fault = fault;
    return origin;
  }

  private nextList(): string[] {
    const { texts, codes } = this.packed;
    const items = new Array<string>(codes[this.at++]);
    for (let place = 0; place < items.length; place++) items[place] = texts[codes[this.at++]];
    return items;
  }

  private traitsOf(code: number): Traits {
    let traits = this.traits.get(code);
    if (!traits) {
      traits = JSON.parse(this.packed.texts[code]) as Traits;
      if (!traits.paths) this.traits.set(code, traits);
    }
    return traits;
  }
}
