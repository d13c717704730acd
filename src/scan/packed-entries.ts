import { type Entry, entryFrom, type Origin } from '../captions/entry';
import type { Caption } from '../captions/index';
import { encodeProse, PackedProse, type ProseSource, withPackedProse } from '../captions/packed-prose';
import {
  type PackedTermUses,
  packTermUses,
  setTermUseIds,
  type TermUseIds,
  termUseIdsOf,
  unpackTermUses,
} from '../captions/term-uses';

/**
 * Entries as a few flat arrays, which go to disk and to another process far quicker than objects do.
 * A row's codes are: its content, width, height, other fields and number of origins; then for each origin its
 * path, name, other fields, keywords and kind of prose, and if it has any, where that starts and ends. A text is
 * coded by its place in `texts`, a list by its length and its texts, and "other fields" are a JSON text.
 */
export interface PackedEntries {
  files: string[];
  /** The first is '', which also stands for none. Keywords are there once, and so entries share them. */
  texts: string[];
  starts: Uint32Array;
  codes: Uint32Array;
  modified: Float64Array;
  prose: Uint8Array;
  terms: PackedTermUses;
}

/** The kind of a caption's prose is the sum of these. */
const [HAS_SENTENCES, IS_WRITTEN] = [1, 2];

/** UTF-8 takes at most this many bytes for a unit of UTF-16. */
const MOST_BYTES = 3;

class ProseWriter {
  private buffer = Buffer.allocUnsafeSlow(0);
  end = 0;

  get bytes(): Uint8Array {
    return this.buffer.subarray(0, this.end);
  }

  /** Returns the new end. */
  write(text: string): number {
    const needed = this.end + MOST_BYTES * text.length;
    if (needed > this.buffer.length) {
      const larger = Buffer.allocUnsafeSlow(2 * needed);
      larger.set(this.bytes);
      this.buffer = larger;
    }
    this.end += this.buffer.write(text, this.end);
    return this.end;
  }
}

export function packEntries(entries: Iterable<Entry>): PackedEntries {
  const [files, texts]: string[][] = [[], ['']];
  const [starts, codes, times]: number[][] = [[], [], []];
  const terms: TermUseIds[] = [];
  const prose = new ProseWriter();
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
    terms.push(termUseIdsOf(entry));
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
      codes.push(caption.keywords.length);
      for (const keyword of caption.keywords) codes.push(shared(keyword));
      const kind = (caption.sentences.length > 0 ? HAS_SENTENCES : 0) + (caption.written ? IS_WRITTEN : 0);
      codes.push(kind);
      if (kind > 0) codes.push(prose.end, prose.write(encodeProse(caption)));
    }
  }
  return {
    files,
    texts,
    starts: new Uint32Array(starts),
    codes: new Uint32Array(codes),
    modified: new Float64Array(times),
    prose: prose.bytes,
    terms: packTermUses(terms),
  };
}

/** The entries of a message. */
export const unpackEntries = (packed: PackedEntries): Entry[] => new EntryRows(packed).all();

/** It has a copy of the bytes, so that the message or file that they are part of can be freed. */
function sourceOf(prose: Uint8Array): ProseSource {
  const bytes = Buffer.from(new Uint8Array(prose).buffer);
  return { slice: (start, end) => bytes.toString('utf8', start, end) };
}

type Traits = Omit<Origin, 'path' | 'name' | 'caption'> & { paths?: (string | null)[] };

/** Reads packed entries, each when it is asked for. */
export class EntryRows {
  readonly files: string[];
  private readonly traits = new Map<number, Traits>();
  private termsAt?: (row: number) => TermUseIds;
  private at = 0;

  constructor(
    private readonly packed: PackedEntries,
    readonly withContents = true,
    private readonly prose = sourceOf(packed.prose),
  ) {
    this.files = packed.files;
  }

  /** These are for keeping: their prose stays packed, and so any one of them holds that of all, but none of the rows. */
  all(): Entry[] {
    const { terms } = this.packed;
    this.termsAt = unpackTermUses({ ...terms, ids: terms.ids.slice() });
    return this.files.map((_, row) => this.entryAt(row, true));
  }

  contentAt(row: number): string | undefined {
    const { texts, codes, starts } = this.packed;
    return (this.withContents && texts[codes[starts[row]]]) || undefined;
  }

  entryAt(row: number, staysPacked = false): Entry {
    const [usual, other] = this.fieldsAt(row, staysPacked);
    const entry = entryFrom(usual, other);
    this.termsAt ??= unpackTermUses(this.packed.terms);
    setTermUseIds(entry, this.termsAt(row));
    return entry;
  }

  protected fieldsAt(row: number, staysPacked = false): Parameters<typeof entryFrom> {
    const { texts, codes, starts, modified } = this.packed;
    const start = starts[row];
    const origins = new Array<Origin>(codes[start + 4]);
    this.at = start + 5;
    for (let place = 0; place < origins.length; place++) origins[place] = this.nextOrigin(staysPacked);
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

  private nextOrigin(staysPacked: boolean): Origin {
    const { texts, codes } = this.packed;
    const [path, name, code] = [texts[codes[this.at++]], texts[codes[this.at++]], codes[this.at++]];
    const caption = this.nextCaption(staysPacked);
    const { kind, takesKeywords, language, fault, paths } = this.traitsOf(code);
    if (paths) caption.paths = paths.map((each) => each ?? undefined);
    const origin: Origin = { path, kind, name, caption, takesKeywords };
    if (language) origin.language = language;
    if (fault) origin.fault = fault;
    return origin;
  }

  private nextCaption(staysPacked: boolean): Caption {
    const { texts, codes } = this.packed;
    const keywords = new Array<string>(codes[this.at++]);
    for (let place = 0; place < keywords.length; place++) keywords[place] = texts[codes[this.at++]];
    const kind = codes[this.at++];
    if (kind === 0) return { keywords, sentences: [] };
    const [start, end] = [codes[this.at++], codes[this.at++]];
    const prose = new PackedProse(
      this.prose,
      start,
      end,
      (kind & HAS_SENTENCES) > 0,
      (kind & IS_WRITTEN) > 0,
    );
    return staysPacked ? withPackedProse({ keywords }, prose) : { keywords, ...prose.read() };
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
