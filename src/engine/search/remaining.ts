import { existsSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import type { Search } from '../../protocol/search';

/**
 * A search without the examples that have been deleted or moved. If all have, the items marked right take their
 * place. With none of those either it stays as it is, so that its failure names the missing item.
 */
export function remaining(search: Search, isItem: (file: string) => boolean): Search {
  const isThere = (file: string) => (isAbsolute(file) ? existsSync(file) : isItem(file));
  const like = search.like?.filter(isThere) ?? [];
  const region = search.region && isThere(search.region.file) ? search.region : undefined;
  const left = { ...search, like, region, unlike: search.unlike?.filter(isThere) };
  if (like.length > 0 || region || search.terms?.length) return left;
  const found = (search.rounds ?? []).flatMap(({ right }) => right).filter(isThere);
  return found.length > 0 ? { ...left, like: found } : search;
}
