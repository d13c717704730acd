import { termOf } from '../term';
import type { TagRules } from './rules';

/** Models that learned from booru tags expect them in this order, after the number of people. Others go in the gap. */
const TRAINING_ORDER = ['character', 'copyright', 'species', 'artist', 'general', undefined, 'meta'];
const HEAD_COUNT = /^(?:\d\+?(?:girl|boy|other)s?|multiple (?:girl|boy|other)s|no humans)$/;

/** A keyword's place in a sort by category. One with no category counts as general, or else follows a tree's. */
export function categoryRank(rules: TagRules, keyword: string): number {
  if (HEAD_COUNT.test(termOf(keyword))) return -1;
  const category = rules.categoryOf(keyword);
  const gap = TRAINING_ORDER.indexOf(undefined);
  if (category === undefined) return rules.categories.includes('general') ? gap - 1 : gap + 0.5;
  const place = TRAINING_ORDER.indexOf(category);
  return place >= 0 ? place : gap + rules.categories.indexOf(category) / (2 * rules.categories.length);
}
