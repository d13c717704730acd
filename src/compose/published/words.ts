import type { ArticleSentence } from '../article/text';

/**
 * What is never split: a word with its hyphens and possessive, or a whole name, number or date.
 * `code` is its class in the grammar: D article, J adjective, N noun, M name or number, V verb, A auxiliary,
 * O "of", P a preposition that can follow any noun, Q one that needs its verb, T the "to" of an infinitive,
 * & a comma or conjunction, . a break, x the rest.
 */
export interface TaggedWord {
  text: string;
  code: string;
  terms: string[];
}

type PlacedWord = TaggedWord & { start: number; end: number };

const CODES: Record<string, string> = { ADJ: 'J', NOUN: 'N', VERB: 'V', AUX: 'A', CCONJ: '&', SCONJ: '.' };
/** Those that one noun phrase completes, unlike "between" and "than". */
const PREPOSITION = /^(?:in|on|at|with|near|during|across|along|throughout|around|among|within)$/;
const PREPOSITION_OF_VERB = /^(?:to|into|by|for|from|against|under|over|through)$/;
/** These lean on a sentence that the caption will not have. */
const ANAPHORIC = /^(?:other|such|same|latter|former|own|more|most|less|only|following|next)$/;
const INSIDE_NAME =
  /^(?:\s(?:of the|of|and the|and|for|de|la|von|van|v\.|&|to(?=\s\d))\s|,\s(?=\d{4})|[\s.]*)/;

/** `common` has the words that the document writes in lower case, as a first word's capital proves nothing. */
export function wordsOf({ text, tokens }: ArticleSentence, common: Set<string>): TaggedWord[] {
  const spans: PlacedWord[] = [];
  let end = 0;
  for (const [place, token] of tokens.entries()) {
    const start = text.indexOf(token.text, end);
    if (start < 0) return [];
    end = start + token.text.length;
    const lower = token.text.toLowerCase();
    const plain = place === 0 && (token.term ? common.has(lower) : token.tag !== 'PROPN');
    const written = plain ? lower : token.text;
    const span = {
      text: written,
      code: codeOf(written, token.tag),
      terms: token.term ? [token.term] : [],
      start,
      end,
    };
    const last = spans.at(-1);
    if (last?.end === start && !/[&.]/.test(last.code + span.code))
      spans[spans.length - 1] = glued(last, span);
    else spans.push(span);
  }
  return withWholeNames(spans, text);
}

function codeOf(text: string, tag: string): string {
  if (/^\p{Lu}/u.test(text) && tag === 'ADJ') return 'M';
  if (/\p{Lu}|\p{N}/u.test(text) || tag === 'NUM') return tag === 'PRON' || tag === 'DET' ? 'x' : 'M';
  if (/^(?:a|an|the)$/.test(text)) return 'D';
  if (text === 'of') return 'O';
  if (text === 'to' && tag === 'PART') return 'T';
  if (text === ',') return '&';
  if (/^[.!?;:()—]$/.test(text)) return '.';
  if (ANAPHORIC.test(text)) return 'x';
  if (tag === 'ADP' && PREPOSITION.test(text)) return 'P';
  if (tag === 'ADP' && PREPOSITION_OF_VERB.test(text)) return 'Q';
  return tag === 'PROPN' ? 'N' : (CODES[tag] ?? 'x');
}

function glued(left: PlacedWord, right: PlacedWord): PlacedWord {
  const text = left.text + right.text;
  const whole = /^[\p{L}\p{N}\p{Sc}][\p{L}\p{N}\p{Pd}'’%]*$/u.test(text) && !/n['’]t$/.test(text);
  const compound = right.code === 'N' ? 'N' : 'J';
  const code = !whole ? 'x' : /\p{Lu}|\p{N}/u.test(text) ? 'M' : compound;
  return { text, code, terms: [...left.terms, ...right.terms], start: left.start, end: right.end };
}

/** Joins "Bank of England", "John F. Kennedy" and "July 4, 1776". */
function withWholeNames(spans: PlacedWord[], sentence: string): TaggedWord[] {
  const words: PlacedWord[] = [];
  for (const span of spans) {
    const place = span.code === 'M' ? words.findLastIndex(({ code }) => code === 'M') : -1;
    const name = words[place];
    const gap = name && sentence.slice(name.end, span.start);
    if (name && INSIDE_NAME.exec(gap + span.text)?.[0] === gap) {
      const terms = [...words.splice(place), span].flatMap((word) => word.terms);
      words.push({ ...name, text: name.text + gap + span.text, terms, end: span.end });
    } else words.push(span);
  }
  return words;
}
