import { COUNTED_NOUN, PARTICLE, ROLES, UNSPACED, type WordRole } from './grammar';

/** How much a piece of text is worded like a sentence. */
export interface Wording {
  words: number;
  /** Points for function words and participles, in units of one word. */
  grammar: number;
  /** The role of its first word. */
  opener: WordRole | undefined;
  /** Starts with a capital, and is not a name or a title with capitals throughout. */
  sentenceCase: boolean;
  /** Keywords drop their articles: "sitting on chair". */
  hasArticle: boolean;
}

// Set by hand, and checked on the training captions of Flickr8k and Multi30k and on emoji tags.
const POINTS: Record<WordRole, number> = {
  indefinite: 2,
  verb: 3,
  determiner: 1,
  link: 1,
  conjunction: 1,
  title: 0.5,
};
const OPENING_POINTS: Partial<Record<WordRole, number>> = { indefinite: 3, determiner: 2.5, title: 1 };

const WORD = /[\p{L}\p{N}]\S*/gu;
const BRACKETED = /\([^()]*\)|\{[^{}]*\}/g;
const BEYOND_ALPHABETS = /[\u0e00-\uffff]/;

/** A word takes about two Chinese characters, five kana or seven Thai letters and marks. */
function unspacedWords(text: string): number {
  let words = 0;
  for (const character of text) {
    if (UNSPACED.test(character))
      words += character > '\u3400' ? 1 / 2 : character > '\u3000' ? 1 / 5 : 1 / 7;
  }
  return words;
}

/** Cheap, and true of nearly every keyword: at most three words, which a list never takes for a sentence. */
export function isShort(text: string): boolean {
  let spaces = 0;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code === 32 ? ++spaces === 3 : code >= 0x0e00 && text.length > 6) return false;
  }
  return true;
}

export function wordingOf(text: string): Wording {
  // A qualifier or a choice in brackets says nothing about the grammar around it.
  const words = text.replace(BRACKETED, '').match(WORD) ?? [];
  const wording: Wording = {
    words: words.length,
    grammar: 0,
    opener: undefined,
    sentenceCase: false,
    hasArticle: false,
  };
  let capitals = 0;
  words.forEach((word, position) => {
    const lower = word.toLowerCase();
    const role = ROLES.get(lower);
    if (
      role === 'indefinite' ||
      (role === 'title' && lower !== 'of') ||
      (role === 'determiner' && position > 0)
    )
      wording.hasArticle = true;
    // A closing preposition ("two side up") links nothing.
    if (role === 'link' && position === words.length - 1) return;
    if (position === 0) {
      wording.opener = role;
      wording.sentenceCase = word[0] !== lower[0];
      wording.grammar += role ? (OPENING_POINTS[role] ?? POINTS[role]) : 0;
    } else if (role) wording.grammar += POINTS[role];
    else if (word[0] !== lower[0]) capitals++;
    else if (lower.length > 5 && lower.endsWith('ing')) wording.grammar += 1;
  });
  if (
    capitals > 0 &&
    words.every((word) => word !== word.toLowerCase() || ROLES.has(word) || /^\d/.test(word))
  ) {
    wording.sentenceCase = false;
    // The words of a name ("Museum of Modern Art") stand for one thing.
    wording.words -= capitals / 2;
  }
  if (BEYOND_ALPHABETS.test(text)) {
    wording.words = Math.max(wording.words, unspacedWords(text));
    wording.grammar += text.match(PARTICLE)?.length ?? 0;
    if (COUNTED_NOUN.test(text)) {
      wording.opener = 'indefinite';
      wording.grammar += POINTS.indefinite;
    }
  }
  return wording;
}
