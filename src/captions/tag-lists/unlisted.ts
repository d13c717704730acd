/** Keywords that nobody expects to find in a tag list. */
import { MARK_WORD } from '../../protocol/marks';
import { termOf } from '../term';
import type { TagRules } from './rules';

const LONGEST_TAG_WORDS = 5;
/** Loaders, wildcards, choices, addresses, dates and numbers. */
const SYNTAX = new RegExp(
  String.raw`<\w+:.*>|^embedding:|__.+__|\{.*\|.*\}|^\{[^}]*$|^[^{]*\}$|https?://|^(?:${MARK_WORD.source})$|^\P{L}*$`,
  'u',
);
/** What models were taught beside the boorus' tags: quality, rating, source and age. */
const MODEL_TAG =
  /^(?:masterpiece|(?:best|amazing|great|high|good|normal|medium|average|low|bad|worst) quality|(?:very )?(?:aesthetic|displeasing)|very awa|newest|recent|mid|early|old(?:est)?|year \d{4}|score \d(?: up)?|(?:source|rating)[ :]\w+|safe|general|sensitive|questionable|explicit|n?sfw)$/;
const CLAUSE =
  /^(?:an?|the|and|with|this|there|it|he|she|they|its|his|her|their|which|while) | (?:is|are|was|has|a|an|the) |[.!?]$/;
/** `((tag))`, `[tag]`, `{tag}`, `tag:1.2`, `artist:tag`, `by tag` and `@tag`. */
const DECORATION = /^[([{]+(.+?)(?::[\d.]+)?[)\]}]+$|^(.+):\d\.\d+$|^(?:[a-z]+: ?|by |@)(.+)$/;

/** For a keyword that the lists do not know. */
export function isNoTag(keyword: string, rules: TagRules): boolean {
  const term = termOf(keyword);
  if (SYNTAX.test(keyword) || MODEL_TAG.test(term) || CLAUSE.test(term)) return true;
  if (term.split(' ').length > LONGEST_TAG_WORDS && !keyword.includes('_')) return true;
  const bare = DECORATION.exec(term)?.slice(1).find(Boolean);
  return bare !== undefined && (rules.knows(bare) || MODEL_TAG.test(bare));
}
