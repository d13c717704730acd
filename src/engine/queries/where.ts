import { findCategory, unknownCategory } from '../../captions/tag-lists/category-lookup';
import { parseQuery } from '../../editing/query/index';
import { categoryTest, keywordTest, type Test } from '../../editing/query/tests';
import type { QueryContext } from '../query-context';

/** What a query asks of an item, or nothing for a blank one. `category:` counts where the tag lists have any. */
export function whereTest(
  { wordList: { rules }, collections }: QueryContext,
  where?: string,
): Test | undefined {
  function byCategory(name: string): Test {
    // Hydrus and Wikimedia Commons have keywords such as `category:birds`.
    const asKeyword = keywordTest(`category:${name}`, false);
    const category = findCategory(rules, name.trim());
    if (category !== undefined) {
      const inCategory = categoryTest(rules, category);
      return (item) => inCategory(item) || asKeyword(item);
    }
    if ([...collections.items.entries.values()].some(asKeyword)) return asKeyword;
    throw unknownCategory(rules, name.trim());
  }
  return where?.trim() ? parseQuery(where, rules.categories.length > 0 ? byCategory : undefined) : undefined;
}
