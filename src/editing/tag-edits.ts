import type { CaptionEdit } from '../captions/format';
import { findCategory, NO_CATEGORIES, unknownCategory } from '../captions/tag-lists/category-lookup';
import { tagHabitsOf } from '../captions/tag-lists/habits';
import { spread } from '../math/index';
import type { Catalogue } from '../scan/catalogue';

const NO_LIST =
  'This folder has no tag list. Put one in it, such as danbooru.csv or the keywords.txt that Lightroom exports.';
/** So many captions show how a folder spells its tags. */
const HABIT_SAMPLE = 500;

/** Gives an edit the folder's tag lists, if it applies them. Throws where they cannot serve it. */
export function withTagLists<Edit extends CaptionEdit>(edit: Edit, { tables, entries }: Catalogue): Edit {
  const { canonical, imply, removeCategories = [], sortBy, spaces } = edit;
  if (!canonical && !imply && removeCategories.length === 0 && sortBy !== 'category') return edit;
  const rules = tables.tagRules;
  if (rules.isEmpty) throw new Error(NO_LIST);
  if (sortBy === 'category' && rules.categories.length === 0) throw new Error(NO_CATEGORIES);
  const named = removeCategories.map((typed) => {
    const category = findCategory(rules, typed);
    if (category === undefined) throw unknownCategory(rules, typed);
    return category;
  });
  const captions = [...entries.values()].map(({ keywords }) => keywords).filter(({ length }) => length > 0);
  const habits = tagHabitsOf(spread(captions, HABIT_SAMPLE), rules);
  return { ...edit, removeCategories: named, lists: { rules, habits, spaces } };
}
