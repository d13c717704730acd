import { memoised } from '../../captions/grouping';
import type { PictureModel } from '../writing/writers';
import { ENGLISH_GRAMMAR, keyOf } from './tokens';

/** A token that is part of a word. */
export interface WordPiece {
  /** Without its space. */
  spelling: string;
  key: string;
  /** Whether it has a space before it, and so begins a word. */
  opens: boolean;
}

const PIECE = /^(?: (?=\p{L}))?[\p{L}\p{N}\p{M}'’-]+$/u;
const INFLECTED = /(?:s|ed|ing|ly)$/;

/** The writing model's vocabulary, read as pieces of words. */
export class WordPieces {
  /** By token. Undefined for punctuation, white space and the model's own marks, all of which end a word. */
  readonly pieces: (WordPiece | undefined)[];
  /** The keys of a word's beginnings that end where one of its tokens does, but for the whole word. */
  readonly stemsOf: (word: string) => string[];
  private readonly whole = new Set(ENGLISH_GRAMMAR);

  constructor(model: Pick<PictureModel, 'encode' | 'decode'>, size: number) {
    this.pieces = Array.from({ length: size }, (_, token) => {
      const text = model.decode([token]);
      const spelling = text.trimStart();
      return PIECE.test(text) ? { spelling, key: keyOf(spelling), opens: text !== spelling } : undefined;
    });
    this.stemsOf = memoised((word: string) => {
      let stem = '';
      const tokens = model.encode(word).slice(0, -1);
      return tokens.map((token) => (stem += this.pieces[token]?.key ?? '\ufffd'));
    });

    const keys = new Set(this.pieces.flatMap((piece) => (piece?.opens ? piece.key : [])));
    [...keys].sort().forEach((key, at, sorted) => {
      const inflects = key.length > 2 && (keys.has(`${key}s`) || keys.has(`${key}ly`));
      const endsHere = key.length > 4 && (INFLECTED.test(key) || !sorted[at + 1]?.startsWith(key));
      if (inflects || endsHere) this.whole.add(key);
    });
  }

  /** Whether the vocabulary itself shows a piece to be a word, as "dogs" does for "dog". "Anticip" is none. */
  looksWhole(key: string): boolean {
    return this.whole.has(key);
  }
}
