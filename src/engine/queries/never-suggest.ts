import type { Entry } from '../../captions/entry';
import { termMatcher } from '../../captions/index';
import { isWithin } from '../../scan/scope';
import type { Preferences } from '../../user-data/preferences';

export function dismissedFor({ dismissals }: Preferences, { file, content }: Entry): string[] {
  return [...new Set([...(dismissals.get(file) ?? []), ...(dismissals.get(content ?? file) ?? [])])];
}

/** Whether a term is on the never-suggest list of any directory around a file. */
export function neverSuggestedAt({ rules, inherited }: Preferences, file: string): (term: string) => boolean {
  const around = [...rules].filter(([directory]) => isWithin(file, directory));
  return termMatcher([...inherited.never, ...around.flatMap(([, { never }]) => never)]);
}
