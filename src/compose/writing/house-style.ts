/** How the captions around an item are written. */
import { type Caption, textOf } from '../../captions/caption';
import { groupBy } from '../../captions/grouping';
import { termOf } from '../../captions/term';
import { ENDS_IN_STOP, ROLES, stopAfter } from '../../captions/text/grammar';
import { isUnfinished } from '../../captions/text/prose-faults';
import { readsAsEnglish } from '../../captions/text/sentence-terms';
import { wordingOf } from '../../captions/text/wording';
import { mean, sum } from '../../math/index';
import { capitalised, isCapitalised } from '../completion/tokens';
import { keysOf } from '../picture/words';
import { isInQuotation, sentencesIn, specificsIn } from './clauses';

/** Another item's reviewed caption. */
export interface StyleExample {
  caption: Caption;
  /** How much its picture is like this one, from 0. */
  likeness: number;
  inDirectory: boolean;
}

export interface HouseStyle {
  /** The trigger word that captions begin with, and its comma: "ohwx, ". Mostly ''. */
  lead: string;
  /** How they go on, as far as that holds for this picture: "A photo of ". */
  opening: string;
  /** The usual length. Absent where there is no prose to go by. */
  words?: number;
  /** Whether a caption has several sentences. */
  isParagraph: boolean;
  capital: boolean;
  /** '.', ' .' or ''. */
  stop: string;
  /** Whether lettering is commonly quoted. */
  quotes: boolean;
  isEnglish: boolean;
  /** Captions of the likest pictures, without their lead. */
  examples: string[];
}

export const PLAIN_STYLE: HouseStyle = {
  lead: '',
  opening: '',
  isParagraph: false,
  capital: true,
  stop: '.',
  quotes: false,
  isEnglish: true,
  examples: [],
};

/** Whether the picture shows a word. Undefined if that cannot be told, as for a trigger word. */
export type Shows = (word: string) => boolean | undefined;

interface Weighted {
  text: string;
  weight: number;
}

/** With fewer captions in an item's directory, those of similar pictures elsewhere count too. */
const ENOUGH_IN_DIRECTORY = 3;
/** The share of a directory's captions that must begin with a word for it to be taken unseen. */
const NEARLY_ALL = 0.8;
const FEWEST_FOR_LEAD = { prose: 2, keywords: 5 };
const LONGEST_OPENING = 8;
const EXAMPLES = 5;
/** Keywords that average this many words are a description in phrases. Tags average under two. */
const PHRASE_WORDS = 2.2;
/** These say what kind of file it is, or that a description follows, and nothing of what it shows. */
const FRAMING = new Set('image picture shows depicts features showing featuring this'.split(' '));
const PIECE = /\s*(?:[\p{L}\p{N}\p{M}_'’-]+|\S)/gu;

const isProse = ({ keywords, sentences }: Caption) =>
  sentences.length > 0 ||
  (keywords.length > 2 && mean(keywords.map((keyword) => keysOf(keyword).length)) >= PHRASE_WORDS);

function shareOf(texts: Weighted[], test: (text: string) => boolean): number {
  const weightOf = (some: Weighted[]) => sum(some.map(({ weight }) => weight));
  return weightOf(texts.filter(({ text }) => test(text))) / weightOf(texts);
}

/** The keywords that nearly all of a directory's captions begin with. */
function leadOf(captions: Caption[], shows: Shows): string[] {
  const inProse = captions.some(isProse);
  if (captions.length < FEWEST_FOR_LEAD[inProse ? 'prose' : 'keywords']) return [];
  const leading = captions.map((caption) => {
    const prose = caption.sentences.length > 0 ? textOf(caption).indexOf(caption.sentences[0]) : Infinity;
    return caption.keywords.filter((keyword) => textOf(caption).indexOf(keyword) < prose);
  });
  const lead: string[] = [];
  // In a list, what follows the first keyword describes the picture, however many lists share it.
  const beforeSentences = captions.every(({ sentences }) => sentences.length > 0);
  for (let at = 0; at === 0 || beforeSentences; at++) {
    const spellings = leading.flatMap((keywords) => keywords[at] ?? []);
    const [same = []] = [...groupBy(spellings, termOf).values()].sort((a, b) => b.length - a.length);
    if (same.length < NEARLY_ALL * captions.length) break;
    const [[spelling]] = [...groupBy(same, (each) => each).values()].sort((a, b) => b.length - a.length);
    if (shows(termOf(spelling)) !== false) lead.push(spelling);
  }
  return lead;
}

/** A caption's prose. Some captions hold several people's descriptions, which are then taken one by one. */
function descriptionsIn(caption: Caption, lead: string[]): string[] {
  const { sentences, keywords } = caption;
  const text = textOf(caption);
  if (sentences.length === 0)
    return [keywords.filter((keyword) => !lead.map(termOf).includes(termOf(keyword))).join(', ')];
  const beginAfresh = sentences.filter((sentence) => {
    const { opener } = wordingOf(sentence);
    return (
      (opener === 'indefinite' || opener === 'determiner') &&
      !/^(?:there|th[ie]s|his|her|its)/i.test(sentence)
    );
  });
  const areLines = !/\n\s*\n/.test(text) && text.split('\n').length >= sentences.length;
  if (areLines || (sentences.length > 2 && beginAfresh.length > 0.7 * sentences.length)) return sentences;
  // The phrases of a list are one description, though only some of them read as sentences.
  const first = keywords.slice(lead.length).find((keyword) => keyword.includes('"')) ?? sentences[0];
  const start = Math.min(text.indexOf(first), text.indexOf(sentences[0]));
  return [text.slice(Math.max(0, start)).replace(/\s+/g, ' ')];
}

/** The words that most captions begin with, up to the first that may be false of this picture. */
function openingOf(texts: Weighted[], mayBeTriggers: boolean, shows: Shows): string {
  let rest = texts.map(({ text, weight }) => ({ pieces: text.match(PIECE) ?? [], weight }));
  const total = sum(texts.map(({ weight }) => weight));
  const opening: string[] = [];
  for (let at = 0; at < LONGEST_OPENING && !isInQuotation(opening.join('')); at++) {
    const groups = [...groupBy(rest, ({ pieces }) => pieces[at]?.toLowerCase() ?? '')]
      .map(([piece, group]) => ({
        key: piece.trim(),
        group,
        share: sum(group.map(({ weight }) => weight)) / total,
      }))
      .sort((a, b) => b.share - a.share);
    const { key, group, share } = groups[0];
    if (!key || share < 0.5 || group.length < 2 || /[.!?]/.test(key)) break;
    const role = ROLES.get(key);
    const claimsNothing = FRAMING.has(key) || !/[\p{L}\p{N}]/u.test(key) || (role && role !== 'determiner');
    if (!claimsNothing && !(shows(key) ?? (mayBeTriggers && share >= NEARLY_ALL && !role))) break;
    opening.push(group[0].pieces[at]);
    rest = group;
  }
  // "A" says that there is one, and "a dog on" that it is on something.
  const hangs = (piece = '') => ROLES.has(piece.trim().toLowerCase()) && !/^ (?:of|is|with)$/.test(piece);
  while (hangs(opening.at(-1))) opening.pop();
  const text = opening.join('');
  return text && !isInQuotation(text) ? `${text} ` : text;
}

export function houseStyleOf(all: StyleExample[], shows: Shows): HouseStyle {
  const local = all.filter(({ inDirectory }) => inDirectory);
  const lead = leadOf(
    local.map(({ caption }) => caption),
    shows,
  );
  const plain = { ...PLAIN_STYLE, lead: lead.map((keyword) => `${keyword}, `).join('') };
  const isLocal = local.filter(({ caption }) => isProse(caption)).length >= ENOUGH_IN_DIRECTORY;
  const prose = (isLocal ? local : all)
    .filter(({ caption }) => isProse(caption))
    .sort((a, b) => b.likeness - a.likeness);
  if (prose.length === 0) return plain;

  // The look-alikes together weigh about as much as the directory.
  const described = prose.map(({ caption, likeness }) => {
    const own = descriptionsIn(caption, lead);
    return own.map((text) => ({ text, weight: (likeness + 1 / prose.length) / own.length }));
  });
  const texts = described.flat();
  const mostly = (test: (text: string) => boolean) => shareOf(texts, test) >= 0.5;
  const lengths = texts.map(({ text }) => keysOf(text).length).sort((a, b) => a - b);
  const hasStop = mostly((text) => ENDS_IN_STOP.test(text) || isUnfinished(text));
  return {
    lead: plain.lead,
    opening: openingOf(texts, isLocal, shows),
    words: lengths[lengths.length >> 1],
    isParagraph: mostly((text) => sentencesIn(text).length > 1),
    capital: !mostly((text) => /^\p{Ll}/u.test(text)),
    stop: hasStop ? (mostly((text) => text.endsWith(' .')) ? ' .' : '.') : '',
    quotes: shareOf(texts, (text) => specificsIn(text).some(({ isQuoted }) => isQuoted)) >= 0.2,
    isEnglish: readsAsEnglish(
      texts
        .slice(0, 20)
        .map(({ text }) => text)
        .join(' '),
    ),
    examples: described.slice(0, EXAMPLES).map(([{ text }]) => text),
  };
}

/** Gives a text the style's first letter. A name keeps its capital. */
export function withFirstLetter(text: string, { capital, opening }: HouseStyle): string {
  const shared = opening.trimEnd();
  if (shared && text.toLowerCase().startsWith(shared.toLowerCase()))
    return shared + text.slice(shared.length);
  if (capital) return capitalised(text);
  return isCapitalised(text) && !/^\S+\p{Lu}|^\S\S+ \p{Lu}/u.test(text)
    ? text[0].toLowerCase() + text.slice(1)
    : text;
}

/** Gives a text the style's final stop. */
export function withStop(text: string, { stop }: HouseStyle): string {
  const bare = text.replace(/(?<!\.) ?[.。]$/, '');
  if (ENDS_IN_STOP.test(bare)) return bare;
  return bare + (stop === '.' ? stopAfter(bare) : stop);
}
