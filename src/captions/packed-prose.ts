/** Sentences that stay bytes until they are read. As strings they would take twice the memory, and most are never read. */
import type { Caption } from './caption';

/** The text as written, or '', and then the sentences. One that is part of that text is its start and its end. */
type ProseRecord = [written: string, ...sentences: (string | [start: number, end: number])[]];

/** A caption's `sentences` and `written`, as the text that `PackedProse` reads. */
export function encodeProse({ sentences, written = '' }: Caption): string {
  let from = 0;
  const parts = sentences.map((sentence) => {
    const start = written.indexOf(sentence, from);
    if (start < 0) return sentence;
    from = start + sentence.length;
    return [start, from];
  });
  return JSON.stringify([written, ...parts]);
}

/** Records of prose, one after another in UTF-8. */
export interface ProseSource {
  /** From one byte up to another. */
  slice(start: number, end: number): string;
}

export class PackedProse {
  private decoded?: WeakRef<string[]> = undefined;

  constructor(
    private readonly source: ProseSource,
    private readonly start: number,
    private readonly end: number,
    readonly hasSentences: boolean,
    readonly isWritten: boolean,
  ) {}

  /** They are the same array for as long as anything holds it. */
  get sentences(): string[] {
    let sentences = this.decoded?.deref();
    if (sentences) return sentences;
    sentences = this.read().sentences;
    this.decoded = new WeakRef(sentences);
    return sentences;
  }

  read(): Pick<Caption, 'sentences' | 'written'> {
    const [written, ...parts]: ProseRecord = JSON.parse(this.source.slice(this.start, this.end));
    const sentences = parts.map((part) => (typeof part === 'string' ? part : written.slice(...part)));
    return written ? { sentences, written } : { sentences };
  }
}

/** The property is hidden, so a copy of a caption is a plain one. */
const PACKED = Symbol('packed prose');
type ProseHolder = { [PACKED]: PackedProse };

export const packedProseOf = (caption: Caption & Partial<ProseHolder>) => caption[PACKED];

const SENTENCES = {
  enumerable: true,
  get(this: ProseHolder) {
    return this[PACKED].sentences;
  },
};
const WRITTEN = {
  enumerable: true,
  get(this: ProseHolder) {
    return this[PACKED].read().written;
  },
};

/** Gives an object the fields `sentences` and `written`, which decode when they are read. */
export function withPackedProse<Rest extends Omit<Caption, 'sentences'>>(rest: Rest, prose: PackedProse) {
  Object.defineProperty(rest, PACKED, { value: prose });
  if (prose.hasSentences) Object.defineProperty(rest, 'sentences', SENTENCES);
  else Object.assign(rest, { sentences: [] });
  if (prose.isWritten) Object.defineProperty(rest, 'written', WRITTEN);
  return rest as Rest & Caption;
}
