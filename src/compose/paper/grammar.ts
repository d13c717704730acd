import type { ArticleSentence } from '../article/text';

/**
 * What is never split: a word with its hyphens and possessive, or a whole name, number or date.
 * `code` is its class in the grammar: D article, J adjective, N noun, M name or number, V verb, A auxiliary,
 * O "of", P a preposition that can follow any noun, Q one that needs its verb, T the "to" of an infinitive,
 * & a comma or conjunction, . a break, x the rest.
 */
interface TaggedWord {
  text: string;
  code: string;
  terms: string[];
}

type PlacedWord = TaggedWord & { start: number; end: number };

const CODES: Record<string, string> = { ADJ: 'J', NOUN: 'N', VERB: 'V', AUX: 'A', CCONJ: '&', SCONJ: '.' };
/** Prepositions that one noun phrase completes, unlike "between" and "than". */
const PREPOSITION = /^(?:in|on|at|with|near|during|across|along|throughout|around|among|within)$/;
const PREPOSITION_OF_VERB = /^(?:to|into|by|for|from|against|under|over|through)$/;
/** Anaphoric words, which refer to a sentence that the caption will not have. */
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

type Count = 'singular' | 'plural' | 'either';

/**
 * A word or a phrase, with its place in the grammar
 *
 *     caption = nouns (preposition nouns)* [verbs [preposition] nouns (preposition nouns)*]
 *     nouns   = [article] modifier* head ["of" nouns]
 *
 * A piece may come wherever the one before it `leaves` the state that it `needs`. Within a noun phrase the state
 * is the phrase's number with the last word's class, so articles agree and modifiers keep their order.
 */
export interface Phrase {
  text: string;
  terms: string[];
  needs: string;
  leaves: string;
  /** Of the noun phrase that it is in or, for a verb, of the subject that it takes. */
  count: Count;
  verb: boolean;
  /** Whether it is one name or number. */
  name: boolean;
}

/** The state of the grammar after the pieces so far. */
export interface Parse {
  last?: Phrase;
  subject?: Count;
  hasVerb: boolean;
}

/** A verb counts only straight after a noun, and a noun phrase only if no modifier of it is cut off. */
const CHUNK =
  /((?<=[NM])A*V[PQ]?|(?<=[NM])A(?=D)|P)?((?:D|(?<![DJNMOx]|J&+))[JNM]*[NM](?:OD?[JNM]*[NM])*)(?![JNMO]|&J?N)/g;

/** Past tenses and participles. Any other verb without an "s" is kept to plurals, which is always safe. */
const AGREES_WITH_ANY =
  /(?:[^e]ed|.{3}ing|ought)$|^(?:had|became|began|built|came|drew|fell|found|gave|grew|held|kept|led|left|lost|made|met|ran|rose|sent|stood|took|went|won|wrote)$/;

export function mayFollow({ last, subject, hasVerb }: Parse, piece: Phrase): boolean {
  if (!last) return piece.needs === 'nouns' || piece.needs === 'start';
  if (piece.verb && (hasVerb || (piece.count !== 'either' && piece.count !== subject))) return false;
  if (last.name && piece.name) return false;
  return last.leaves === piece.needs || (last.leaves === 'object' && piece.needs === 'nouns');
}

export const advance = (parse: Parse, piece: Phrase): Parse => ({
  last: piece,
  subject: parse.subject ?? piece.count,
  hasVerb: parse.hasVerb || piece.verb,
});

export const isWhole = ({ last }: Parse): boolean => last?.leaves === 'whole';

/** A sentence's noun phrases, each as its words, after the verb or preposition that governs it, if any. */
export function chunksOf(words: TaggedWord[]): { governor?: Phrase; nouns: Phrase[] }[] {
  // A verb after an article, adjective or "of" is a participle: "the flooded fields".
  const codes = words
    .map(({ code }) => code)
    .join('')
    .replace(/(?<=[DJO])V(?=[JN])/g, 'J');
  return [...codes.matchAll(CHUNK)].flatMap(({ 0: all, 1: governing = '', 2: nouns, index }) => {
    const start = index + governing.length;
    const end = index + all.length;
    const phrase = words.slice(start, end);
    if (nouns.includes('MO') || phrase.some((word, place) => isMisread(word, place === phrase.length - 1)))
      return [];
    // In "thought the war was over" and "forced them to leave", the noun phrase does not complete the verb.
    const governs = governing === 'P' || (governing !== '' && !/[AVTQDx]/.test(codes[end] ?? ''));
    return {
      governor: governs ? governorOf(words.slice(index, start)) : undefined,
      nouns: nounPieces(phrase, nouns, start === 0),
    };
  });
}

export function joined(pieces: Phrase[]): Phrase {
  return {
    ...pieces[0],
    text: pieces.map(({ text }) => text).join(' '),
    terms: pieces.flatMap(({ terms }) => terms),
    leaves: pieces[pieces.length - 1].leaves,
    name: false,
  };
}

/** A possessive cannot end a phrase, and a plural name inside one is two phrases: "gave the Romans new land". */
function isMisread({ text, code }: TaggedWord, last: boolean): boolean {
  return last ? /['’]s?$/.test(text) : code === 'M' && /\p{L}s$/u.test(text);
}

function governorOf(words: TaggedWord[]): Phrase {
  const verb = words[0].code !== 'P';
  return {
    text: words.map(({ text }) => text).join(' '),
    terms: words.flatMap(({ terms }) => terms),
    needs: 'whole',
    leaves: 'object',
    count: verb ? subjectOf(words[0]) : 'either',
    verb,
    name: false,
  };
}

function nounPieces(words: TaggedWord[], codes: string, opensSentence: boolean): Phrase[] {
  // A first word's capital may not be a name's, and a year is no subject.
  let state = opensSentence && /^\p{Lu}\S*$/u.test(words[0].text) ? 'start' : 'nouns';
  if (/^D?M$/.test(codes) && !/^\p{Lu}\D*$/u.test(words[words.length - 1].text)) state = 'object';
  return words.map(({ text, terms }, place) => {
    const head = `${codes}O`.indexOf('O', place + 1) - 1;
    const count = countOf(words[head]);
    const needs = state;
    if (codes[place] === 'O') state = 'object';
    else if (place < head) state = `${count} ${codes[place] === 'D' ? text : codes[place]}`;
    else state = place === words.length - 1 ? 'whole' : 'of';
    const opens = codes[place - 1] === 'O';
    return {
      text,
      terms,
      needs: opens ? 'object' : needs,
      leaves: state,
      count,
      verb: false,
      name: codes[place] === 'M',
    };
  });
}

function countOf({ text, code }: TaggedWord): Count {
  if (code === 'M') return /s$|\sand\s|\d/.test(text) ? 'either' : 'singular';
  return /(?:[^sui]s|people|children|men|police|cattle)$/.test(text) ? 'plural' : 'singular';
}

function subjectOf({ text }: TaggedWord): Count {
  if (/[^s]s$/.test(text)) return 'singular';
  return AGREES_WITH_ANY.test(text) ? 'either' : 'plural';
}
