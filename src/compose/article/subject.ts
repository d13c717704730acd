/** Finds whom or what a page says that its figure is of. */

import { namedBy } from './annotation';
import type { FigureContext } from './figure-context';
import { type ArticleSentence, sentencesOf } from './text';

export interface FigureSubject {
  /** As the page has it, without an article. */
  name: string;
  terms: string[];
  /** Whether the page writes "the" before it. */
  takesArticle: boolean;
  /** Whether it stands after a word such as "in", as a place does. */
  isPlace: boolean;
}

/** Small words that stand inside a name, as in "Treaty of Paris" and "Bartolomé de Las Casas". */
const INSIDE_NAME = /^(?:of|de|da|del|du|la|van|von|-)$/;
const BEFORE_PLACE = /^(?:in|at|near|across|into)$/i;

/** The runs of proper nouns in a sentence. */
export function namesIn({ text, tokens }: Pick<ArticleSentence, 'text' | 'tokens'>): FigureSubject[] {
  const isProper = (at: number) =>
    at < tokens.length && /^\p{Lu}/u.test(tokens[at].text) && (at > 0 || tokens[at].tag === 'PROPN');
  const names: FigureSubject[] = [];
  let read = 0;
  const starts = tokens.map((token) => {
    const start = Math.max(read, text.indexOf(token.text, read));
    read = start + token.text.length;
    return start;
  });
  for (let first = 0; first < tokens.length; first++) {
    if (!isProper(first)) continue;
    let last = first;
    while (isProper(last + 1) || (isProper(last + 2) && INSIDE_NAME.test(tokens[last + 1].text)))
      last += isProper(last + 1) ? 1 : 2;
    const run = tokens.slice(first, last + 1);
    const before = tokens[first - 1]?.text ?? '';
    // A name before a noun only qualifies it, as in "the Jesuit missionaries".
    const qualifies = /NOUN|ADJ/.test(tokens[last + 1]?.tag ?? '') || tokens[last].tag === 'ADJ';
    const name = text.slice(starts[first], starts[last] + tokens[last].text.length);
    if (!qualifies && name.replace(/\s/g, '') === run.map((token) => token.text).join('')) {
      const terms = run.flatMap(({ term }) => term ?? []);
      names.push({ name, terms, takesArticle: /^the$/i.test(before), isPlace: BEFORE_PLACE.test(before) });
    }
    first = last;
  }
  return names.filter(({ terms }) => terms.length > 0);
}

/**
 * The one name that two of these agree on: the file's name, the figure's caption, and the sentences that refer to
 * it. A paragraph names many people, so one witness is not enough. It is given in its fullest form nearby.
 */
export function subjectOf(
  { sentences }: FigureContext,
  fileName: string,
  caption = '',
): FigureSubject | undefined {
  const isNamed = namedBy(fileName);
  const captioned = sentencesOf(caption).slice(0, 1).flatMap(namesIn);
  const mentioned = sentences.filter(({ mentions }) => mentions).flatMap(namesIn);
  const shares = (a: FigureSubject, b: FigureSubject) => a.terms.at(-1) === b.terms.at(-1);
  const inFileName = [...captioned, ...mentioned].filter(({ terms }) => terms.some(isNamed));
  const agreed =
    inFileName.length > 0
      ? inFileName
      : captioned.slice(0, 1).filter((name) => mentioned.some((other) => shares(name, other)));
  const [first] = agreed;
  if (!first || !agreed.every((name) => shares(name, first))) return undefined;
  const near = sentences
    .filter(({ kind, distance }) => kind !== 'heading' && distance < FULL_NAME_REACH)
    .flatMap(namesIn);
  const fuller = [...agreed, ...near].filter(({ name }) => name.endsWith(first.name));
  const [fullest] = fuller.sort((a, b) => b.name.length - a.name.length);
  // Two people may share a surname.
  return fuller.every(({ name }) => fullest.name.endsWith(name)) ? fullest : first;
}

/** In blocks. */
const FULL_NAME_REACH = 3;
