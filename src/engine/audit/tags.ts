/** The findings that come from the tag lists: aliases, and keywords that no list has. */
import { setImmediate } from 'node:timers/promises';
import type { Caption } from '../../captions/caption';
import { captionsByLanguage, type Entry, originsIn } from '../../captions/entry';
import { groupBy, memoised } from '../../captions/grouping';
import { qualified } from '../../captions/language';
import { spellTag } from '../../captions/tag-lists/habits';
import { isNoTag } from '../../captions/tag-lists/unlisted';
import { termOf } from '../../captions/term';
import type { Finding, FindingKind } from '../../protocol/audit';
import { counted } from '../../protocol/wording';
import { isEnglishWord } from '../../suggest/audit/dictionary';
import { ListedTerms } from '../../suggest/audit/listed-terms';
import { derived } from '../derived';
import { habitsAround } from '../new-words/tag-offers';
import { personNamed } from '../people';
import type { QueryContext } from '../query-context';
import { captionFileOf, finding } from './finding';
import { captionsWith, isInForce, isTrigger } from './tag-use';

export const TAG_KINDS: FindingKind[] = ['alias', 'unknown tag'];

const SCORES = { alias: 0.9, slip: 0.9, form: 0.85, shared: 0.6, unknown: 0.6 };
/** A caption with this many keywords, none of them listed, is in another language or of another sort. */
const FOREIGN_FROM = 3;
/** A word in more captions than this is one decision, and so one finding. */
const LISTED_SINGLY = 3;
const ENTRIES_AT_ONCE = 500;
/** The words of the commonest tags are real ones. Further down, a list has names in every spelling. */
const COMMON_TAGS = 10_000;

const nearestIn = derived(({ rules, tags }: QueryContext['wordList']) => {
  const words = new Set(tags.slice(0, COMMON_TAGS).flatMap(({ tag }) => termOf(tag).split(' ')));
  const listed = new ListedTerms(rules.terms(), (word) => words.has(word) || isEnglishWord(word));
  return memoised((keyword: string) => {
    const nearest = listed.nearest(termOf(keyword), /^\p{Lu}/u.test(keyword));
    const tag = nearest && rules.tagOf(nearest.term);
    return tag ? { tag, as: nearest.as } : undefined;
  });
});

function captionFindings(context: QueryContext, entry: Entry, language: string, caption: Caption): Finding[] {
  const { wordList } = context;
  const { rules } = wordList;
  const { file } = entry;
  const index = context.collections.at(file);
  const { collection } = index;
  const { keywords, paths, sentences, written = '' } = caption;
  const keepsToList = isInForce(collection, wordList)(language);
  // A word of another language may be an English alias by chance.
  if (!keepsToList && !/^(?:en\b|$)/.test(language)) return [];
  const isForeign =
    (sentences.length > 0 || keywords.length >= FOREIGN_FROM) &&
    !keywords.some((keyword) => rules.knows(keyword));
  const pinned = written.slice(0, Math.max(0, written.indexOf('|||')));
  const spelled = (tag: string, at: number) =>
    paths?.[at]
      ? tag
      : spellTag(
          tag,
          habitsAround(context, entry, rules.knows(keywords[at]) ? keywords : [...keywords, keywords[at]]),
        );

  function judge(
    keyword: string,
    at: number,
  ): (Pick<Finding, 'kind' | 'score' | 'reason' | 'other'> & { fixes?: boolean }) | undefined {
    const name = paths?.[at] ?? keyword;
    const tag = rules.canonical(name);
    if (tag) {
      const other = spelled(tag, at);
      return {
        kind: 'alias',
        score: SCORES.alias,
        other,
        fixes: true,
        reason: `“${keyword}” is an alias of “${other}”.`,
      };
    }
    if (rules.knows(name)) {
      const rivals = rules.rivalsFor(name);
      if (
        rivals.length === 0 ||
        rivals.some((rival) => keywords.some((each) => termOf(each) === termOf(rival)))
      )
        return undefined;
      const named = rivals.map((rival) => `“${spelled(rival, at)}”`).join(' and of ');
      return {
        kind: 'alias',
        score: SCORES.shared,
        reason: `“${keyword}” is an alias of ${named}. Choose one.`,
      };
    }
    if (wordList.tags.length === 0 || pinned.includes(keyword) || isNoTag(keyword, rules)) return undefined;
    const term = qualified(termOf(keyword), language);
    const uses = captionsWith(collection, term);
    // A name in a face region is spelled as its person's is.
    const nearest = personNamed(index, keyword) ? undefined : nearestIn(wordList)(keyword);
    const other = nearest && spelled(nearest.tag, at);
    // Where the list is not kept to, only a slip that is rarer than its tag stands out from the user's own words.
    const isStray =
      nearest?.as === 'slip' && uses <= captionsWith(collection, qualified(termOf(nearest.tag), language));
    if (!isStray && (!keepsToList || (isForeign && !nearest?.as))) return undefined;
    if (isTrigger(collection, term, file, nearest?.as !== undefined)) return undefined;
    const lacking = `“${keyword}” is not in the tag list`;
    if (nearest?.as) {
      const reason = `${lacking}, and ${nearest.as === 'slip' ? 'looks like a slip for' : 'is another form of'} “${other}”.`;
      return { kind: 'unknown tag', score: SCORES[nearest.as], other, fixes: true, reason };
    }
    const reason = `${lacking}.${other ? ` The nearest there is “${other}”.` : ''}`;
    return { kind: 'unknown tag', score: SCORES.unknown, other, reason };
  }

  return keywords.flatMap((term, at) => {
    const verdict = keywords.indexOf(term) === at || paths?.[at] ? judge(term, at) : undefined;
    if (!verdict) return [];
    const { fixes, other = '', ...fields } = verdict;
    const scope = entry.languages ? language : undefined;
    const path = captionFileOf({ ...entry, origins: originsIn(entry.origins, scope) }, term);
    const edit = {
      files: [file],
      ...(scope !== undefined && { language }),
      rename: [{ from: paths?.[at] ?? term, to: other }],
    };
    const fix = { label: `Change to “${other}”`, edits: [edit] };
    return finding({ ...fields, file, path, term, ...(other && { other }), ...(fixes && { fix }) });
  });
}

export function tagFindingsOf(context: QueryContext, entry: Entry): Finding[] {
  if (context.wordList.rules.isEmpty) return [];
  return captionsByLanguage(entry).flatMap(([language, caption]) =>
    captionFindings(context, entry, language, caption),
  );
}

/** Other queries get in between the entries. */
export async function tagFindings(
  context: QueryContext,
  entries: Entry[],
  signal?: AbortSignal,
): Promise<Finding[]> {
  if (context.wordList.rules.isEmpty) return [];
  const found: Finding[] = [];
  for (const [at, entry] of entries.entries()) {
    if (at % ENTRIES_AT_ONCE === 0) await setImmediate(undefined, { signal });
    found.push(...tagFindingsOf(context, entry));
  }
  const groups = groupBy(found, (each) => (each.kind === 'alias' ? each : termOf(each.term ?? '')));
  return [...groups.values()].flatMap((group) => (group.length <= LISTED_SINGLY ? group : asOne(group)));
}

/** It stands at the first caption, and its fix reaches them all. */
function asOne(findings: Finding[]): Finding {
  const [first, ...others] = findings;
  const edits = findings.flatMap(({ fix }) => (fix && 'edits' in fix ? fix.edits : []));
  const captions = counted(findings.length, 'caption');
  return {
    ...first,
    reason: `${first.reason} It is in ${captions}.`,
    evidence: others.slice(0, LISTED_SINGLY).flatMap(({ file }) => file ?? []),
    ...(first.fix && { fix: { label: `${first.fix.label} in ${captions}`, edits } }),
  };
}

/** Takes out what the tag lists contradict or say again. Of two findings on one keyword, the one with a fix stays. */
export function reconciled(
  { wordList: { rules }, collections }: QueryContext,
  findings: Finding[],
): Finding[] {
  if (rules.isEmpty) return findings;
  const termsOf = (test: (each: Finding) => unknown) =>
    new Set(findings.filter(test).map(({ term = '' }) => termOf(term)));
  const fixed = termsOf(({ kind, fix }) => fix && TAG_KINDS.some((each) => each === kind));
  const respelled = termsOf(
    ({ kind, term = '', other = '' }) => kind === 'spelling' && termOf(term) !== termOf(other),
  );
  return findings.filter(({ kind, file = '', term = '', other = '', fix }) => {
    if (kind === 'unknown tag') return fix || !respelled.has(termOf(term));
    if (kind === 'missing') {
      const had = collections.items.entries.get(file)?.keywords ?? [];
      return (
        !rules.canonical(term) &&
        !had.some((keyword) => termOf(rules.canonical(keyword) ?? '') === termOf(term))
      );
    }
    if (kind !== 'spelling') return true;
    const isTag = rules.knows(term) && !rules.canonical(term);
    return !fixed.has(termOf(term)) && !(isTag && termOf(term) !== termOf(other));
  });
}
