import { byFile } from '../../captions/entry';
import { termOf } from '../../captions/term';
import {
  type Audit,
  type AuditProgress,
  FINDING_KINDS,
  type Finding,
  type FindingKind,
} from '../../protocol/audit';
import { isWithin } from '../../scan/scope';
import { withText } from '../completion/caption-at-cursor';
import { isNamedIn, personNamed } from '../people';
import { languageAt } from '../queries/language';
import { dismissedFor, neverSuggestedAt } from '../queries/never-suggest';
import { inFolder, type Queries, type QueryContext } from '../query-context';
import { documentAt } from '../sentences/document-queries';
import { altTextFindings } from './alt-text';
import type { AuditHost, AuditRequest } from './analysis';
import { bestFirst } from './finding';
import { itemAuditOf } from './item-audit';
import { reconciled, TAG_KINDS, tagFindings, tagFindingsOf } from './tags';

/** An update crosses the extension host whole, which a longer one would hold up. */
const TOLD_AT_ONCE = 1000;
/** The kinds that need no index. */
const OF_FILES: FindingKind[] = ['orphan', 'alt text', ...TAG_KINDS];

export function auditQueries(context: QueryContext): Queries<Audit> {
  const { collections, indexer } = context;

  function isWanted({ kind, file, term, other, evidence }: Finding): boolean {
    const { preferences } = context;
    // Kirsten is no slip for Kristen.
    if (
      kind === 'spelling' &&
      termOf(term ?? '') !== termOf(other ?? '') &&
      personNamed(collections.at(evidence[0]), term ?? '')
    )
      return false;
    if (kind === 'spelling') return !neverSuggestedAt(preferences, evidence[0])(other ?? '');
    if (file === undefined || term === undefined) return true;
    const entry = collections.items.entries.get(file);
    if (!entry || neverSuggestedAt(preferences, file)(term)) return false;
    if (kind === 'doubtful' && isNamedIn(entry, term)) return false;
    const index = collections.at(file);
    return (
      kind !== 'missing' ||
      !(
        index.isForeignTrigger(index.termOf(term)) ||
        dismissedFor(preferences, entry).includes(index.storedTerm(term))
      )
    );
  }

  async function shown(findings: Finding[]): Promise<Finding[]> {
    if (findings.length === 0) return [];
    const dismissed = await indexer.areDismissed(
      findings.map(({ id, kind, file, term, other }) => ({ id, kind, file, term, other })),
    );
    return findings.filter((_, position) => !dismissed[position]).sort(bestFirst);
  }

  async function analyse(
    request: AuditRequest,
    found: AuditHost['found'],
    signal?: AbortSignal,
  ): Promise<void> {
    await context.settled(signal);
    for (const index of collections.all) {
      if (![...index.collection.entries.keys()].some((file) => isWithin(file, request.within))) continue;
      // Pictures are decoded while the analyst checks the keywords.
      const fingerprints = request.kinds.includes('duplicate')
        ? indexer.makeFingerprints(index.directory)
        : undefined;
      fingerprints?.catch(() => {});
      const host: AuditHost = {
        found: (progress) => found({ ...progress, findings: progress.findings.filter(isWanted) }),
        fingerprinted: async () => fingerprints,
      };
      const { fit } = index.scheduler.tuning ?? {};
      await index.analyse(
        (analyst, input) => analyst.audit(index.withMeanings(input), { ...request, fit }),
        signal,
        host,
      );
    }
  }

  /** Under tag lists, a spelling and a tag may be one finding, which is known only once both kinds are in. */
  const isFinal = ({ kind }: Finding) => kind !== 'spelling' || context.wordList.rules.isEmpty;

  async function byTagLists(within: string, kinds: FindingKind[], signal?: AbortSignal): Promise<Finding[]> {
    if (!TAG_KINDS.some((kind) => kinds.includes(kind))) return [];
    const found = await tagFindings(
      context,
      collections.items.sorted().filter(({ file }) => isWithin(file, within)),
      signal,
    );
    return found.filter((finding) => kinds.some((kind) => kind === finding.kind) && isWanted(finding));
  }

  function dismissFindings(findings: Finding[], dismissed = true) {
    const stored = findings.map((finding) => {
      const { kind, file = '', term = '' } = finding;
      return kind === 'missing' ? { ...finding, term: collections.at(file).storedTerm(term) } : finding;
    });
    return indexer.dismissFindings(stored, dismissed);
  }

  return {
    async audit({ within, kinds = [...FINDING_KINDS] } = {}) {
      const directory = inFolder(within);
      const { signal, onProgress } = this;
      const all: Finding[][] = [];
      async function found({ findings, checked }: AuditProgress): Promise<void> {
        all.push(findings);
        if (!onProgress) return;
        const news = await shown(reconciled(context, findings.filter(isFinal)));
        if (news.length === 0 && !checked) return;
        do onProgress({ findings: news.splice(0, TOLD_AT_ONCE), ...(checked && { checked }) });
        while (news.length > 0);
      }
      if (kinds.includes('orphan')) await found({ findings: await indexer.orphans(directory) });
      if (kinds.includes('alt text')) await found({ findings: await indexer.altText(directory) });
      if (kinds.some((kind) => !OF_FILES.includes(kind)))
        await analyse({ within: directory, kinds }, found, signal);
      all.push(await byTagLists(directory, kinds, signal));
      return shown(reconciled(context, all.flat()));
    },

    auditPage: async (path, text) =>
      shown(altTextFindings(collections.items.entries, path, documentAt(context, path, text).figures)),

    async auditItem(file, text) {
      const entry = collections.items.named(file);
      const edited = withText(entry, text, languageAt(context, file));
      const findings = [
        ...(await itemAuditOf(collections.at(entry.file)).of(edited, this.signal)),
        ...tagFindingsOf(context, edited),
      ];
      return shown(reconciled(context, findings.filter(isWanted)));
    },

    checkForTraining: async (within, { maxTokens } = {}) =>
      (await shown(await indexer.checkForTraining(inFolder(within), maxTokens))).sort(
        (a, b) => b.score - a.score || byFile({ file: a.file ?? '' }, { file: b.file ?? '' }),
      ),
    trainingAdvice: (within) => indexer.trainingAdvice(inFolder(within)),
    repair: (findings, unsaved, { dryRun, joins } = {}) =>
      indexer.repair(findings, unsaved, { dryRun, joins }),

    dismissFindings,
    async dismissFinding(finding, dismissed) {
      await dismissFindings([finding], dismissed);
    },

    async areDismissed(findings) {
      const noted = await indexer.areDismissed(findings);
      return findings.map(({ kind, file = '', term = '' }, place) => {
        if (kind !== 'missing') return noted[place];
        const entry = collections.items.entries.get(file);
        return (
          !!entry && dismissedFor(context.preferences, entry).includes(collections.at(file).storedTerm(term))
        );
      });
    },
  };
}
