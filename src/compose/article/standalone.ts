import { refersElsewhere, withoutReferences } from './references';
import type { ArticleSentence } from './text';

/** Ties a sentence to the one before it, and can be left off. */
const CONNECTIVE =
  /^(?:(?:However|Moreover|Furthermore|Indeed|Nevertheless|Nonetheless|Meanwhile|Thus|Therefore|Instead|Rather|Similarly|Likewise|Additionally|Consequently|Conversely|Finally|Still|Also|Yet|Again|Next|Then|First|Second|Third|Lastly|Hence|Accordingly|Specifically|Of course|As a result|For (?:example|instance)|In (?:addition|fact|contrast|turn|short|response|particular|other words)|By contrast|At the same time|On the other hand), |(?:But|And|Yet|Thus) (?=\p{L}))/u;
/** The same between commas. "For example" stays where it may bring in a list. */
const INNER_CONNECTIVE =
  /^([^,;]+), (?:however|moreover|therefore|meanwhile|in turn|for example|for instance),(?= (\p{L}+))/u;
/** Leans on an earlier sentence for its meaning. */
const DANGLING =
  /^(?:[^,]{0,40}, )?(?:he|she|it|they|his|her|its|their|this|that|these|those|such|both|others?|another|here|the (?:latter|former|other|same))\b|^(?:\S+ ){1,4}(?:this|these|those|such|them|him)\b|\b(?:however|the following)\b/i;
const PAIRS = ['()', '[]', '“”', '«»'];
const FEWEST_CHARACTERS = 12;

/**
 * The sentence as it would stand under a picture. Nothing if it is a fragment, a question, part of a
 * quotation, or about another part of the document.
 */
export function standalone({ text, tokens }: ArticleSentence, english: boolean): string | undefined {
  const isVerb = (word: string) => tokens.some((token) => token.text === word && /VERB|AUX/.test(token.tag));
  if (!/^[“"«„]?[\p{Lu}\p{Lo}\p{N}]/u.test(text)) return undefined;
  if (english && !tokens.some(({ tag }) => /VERB|AUX/.test(tag))) return undefined;
  const bare = withoutReferences(text).replace(CONNECTIVE, '');
  const whole = (bare === text ? bare : bare.replace(/^\p{Ll}+(?![\p{L}\p{N}])/u, capitalised)).replace(
    INNER_CONNECTIVE,
    (all, subject, next) => (isVerb(next) ? subject : all),
  );
  const isWhole = whole.length >= FEWEST_CHARACTERS && /[.!。！।][”"’»“)]?$/.test(whole) && isBalanced(whole);
  return isWhole && !refersElsewhere(whole) ? whole : undefined;
}

export const opensWithPronoun = (text: string) => /^(?:He|She|They|His|Her|Its|Their) /.test(text);

export const dangles = (text: string) => DANGLING.test(text);

const capitalised = (word: string) => word[0].toUpperCase() + word.slice(1);

function isBalanced(text: string): boolean {
  // German closes a quotation with the mark that opens an English one.
  const plain = text.replace(/„[^“]*“/g, '');
  const count = (mark: string) => plain.split(mark).length - 1;
  return count('"') % 2 === 0 && PAIRS.every(([open, close]) => count(open) === count(close));
}
