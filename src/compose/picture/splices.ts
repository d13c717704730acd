import type { SentenceDraft } from './consensus';
import { wordsOf } from './words';

/** Classes of English function words. Any other word is classed by its ending: -ing, -ed, -s or none. */
const CLASSES: Record<string, string> = {
  one: 'a an one another',
  many: 'two three four five six seven eight nine ten several many some',
  the: 'the its their his her',
  preposition:
    'in on at with to from by for into onto over under near behind beside through across along around against among between during inside outside down up off out toward towards above below beneath atop',
};
/** Each of these is a class of its own. */
const STRUCTURAL =
  'of and or but while as who which whose that where when is are was were has have it he she they there';
const CLASS_OF = new Map([
  ...Object.entries(CLASSES).flatMap(([name, words]) =>
    words.split(' ').map((word) => [word, name] as const),
  ),
  ...STRUCTURAL.split(' ').map((word) => [word, word] as const),
]);
const OPENS_PHRASE = new Set(['preposition', 'is', 'are', 'ing', 's']);
const MAY_BE_VERB = new Set(['is', 'are', 'has', 'was', 's']);
/** With a single subject, a verb shows by its form, so these need not match. */
const INCIDENTAL = new Set(['one', 'the', 'preposition']);
const SINGLE_SUBJECT = /^one (?!.*\b(?:and|of)\b)/;
/** Otherwise, "sit on a bench" looks like "boy on a bench", and there is no telling whether the verb has come. */
const VERB_UNKNOWN = /^(?!.*\b(?:is|are)\b).*preposition/;
/** Only the best few cuts of each signature are crossed, so that the work is not quadratic. */
const MOST_CUTS = 14;

/** One clause of plain words: no name, number or punctuation that a splice could tear from its place. */
const PLAIN = /^(?:an?|the|two|three|four|five|several|some|people)(?: [a-z-]+)+ ?\.?$/;
/** These would refer to someone in the half that was cut off. */
const REFERS_BACK = new Set(
  'he she him his her hers himself herself it them they other another same'.split(' '),
);

const classOf = (key: string) => CLASS_OF.get(key) ?? /(?<=..)(?:ing|ed|(?<!s)s)$/.exec(key)?.[0] ?? '';

interface Cut {
  draft: SentenceDraft;
  /** The first word after the cut, and where the word before it ends in the text. */
  word: number;
  offset: number;
}

/**
 * The cuts between phrases, each with a signature: the word classes so far, and the word on either side. Before a
 * preposition, a sentence may also end as another does after the same word.
 */
function cutsOf(draft: SentenceDraft): [signature: string, cut: Cut][] {
  const { text, keys } = draft;
  if (!PLAIN.test(text[0].toLowerCase() + text.slice(1))) return [];
  const classes = keys.map(classOf);
  let structure = '';
  return wordsOf(text).flatMap(({ key, end }, at): [string, Cut][] => {
    const [own, next] = [classes[at], classes[at + 1]];
    if (own && !(INCIDENTAL.has(own) && SINGLE_SUBJECT.test(structure))) structure += `${own} `;
    if (!SINGLE_SUBJECT.test(structure) && VERB_UNKNOWN.test(structure)) return [];
    const ends = at === keys.length - 1 || (next === 'preposition' && !own);
    const followers = [...(OPENS_PHRASE.has(next) ? [keys[at + 1]] : []), ...(ends ? [''] : [])];
    return followers.map((after) => [`${structure}|${key}|${after}`, { draft, word: at + 1, offset: end }]);
  });
}

function join(head: Cut, tail: Cut): SentenceDraft | undefined {
  const start = head.draft.keys.slice(0, head.word);
  const rest = tail.draft.keys.slice(tail.word);
  if (head.draft === tail.draft) return undefined;
  if (rest.some((key) => REFERS_BACK.has(key) || (!CLASS_OF.has(key) && start.includes(key))))
    return undefined;
  // "Jeans" looks like "sits", so the two halves might each bring a verb.
  if (start.map(classOf).includes('s') && rest.some((key) => MAY_BE_VERB.has(classOf(key)))) return undefined;
  return {
    text: head.draft.text.slice(0, head.offset) + tail.draft.text.slice(tail.offset),
    keys: [...start, ...rest],
    sources: [...new Set([...head.draft.sources, ...(rest.length > 0 ? tail.draft.sources : [])])],
  };
}

/**
 * New English sentences from the start of one draft and the end of another, given the best drafts first. The two
 * cuts must have the same signature, so that the end fits its new start grammatically.
 */
export function splices(drafts: SentenceDraft[]): SentenceDraft[] {
  const bySignature = new Map<string, Cut[]>();
  for (const [signature, cut] of drafts.flatMap(cutsOf)) {
    const cuts = bySignature.get(signature) ?? [];
    if (cuts.length < MOST_CUTS) bySignature.set(signature, [...cuts, cut]);
  }
  return [...bySignature].flatMap(([signature, cuts]) => {
    const tails = signature.endsWith('|')
      ? cuts.filter(({ draft, word }) => word === draft.keys.length)
      : cuts;
    return cuts.flatMap((head) => tails.flatMap((tail) => join(head, tail) ?? []));
  });
}
