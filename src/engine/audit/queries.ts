import { withoutLanguage } from '../../captions/language';
import { type Audit, FINDING_KINDS, type Finding, type FindingKind } from '../../protocol/audit';
import { isWithin } from '../../scan/scope';
import type { CollectionIndex } from '../collection-index';
import { withText } from '../completion/caption-at-cursor';
import { derived } from '../derived';
import { languageAt } from '../queries/language';
import { dismissedFor, neverSuggestedAt } from '../queries/never-suggest';
import { inFolder, type Queries, type QueryContext } from '../query-context';
import { bestFirst } from './finding';
import { ItemAudit } from './item';

const itemAuditOf = derived((index: CollectionIndex) => new ItemAudit(index));

export function auditQueries(context: QueryContext): Queries<Audit> {
  const { collections, indexer } = context;

  function isWanted({ kind, file, term, other, evidence }: Finding): boolean {
    const { preferences } = context;
    if (kind === 'spelling') return !neverSuggestedAt(preferences, evidence[0])(other ?? '');
    if (file === undefined || term === undefined) return true;
    const entry = collections.items.entries.get(file);
    if (!entry || neverSuggestedAt(preferences, file)(term)) return false;
    const index = collections.at(file);
    const known = index.termOf(term);
    return (
      kind !== 'missing' ||
      !(index.isForeignTrigger(known) || dismissedFor(preferences, entry).includes(withoutLanguage(known)))
    );
  }

  async function shown(findings: Finding[]): Promise<Finding[]> {
    if (findings.length === 0) return [];
    const dismissed = await indexer.areDismissed(findings);
    return findings.filter((_, position) => !dismissed[position]).sort(bestFirst);
  }

  async function analysed(within: string, kinds: FindingKind[], signal?: AbortSignal): Promise<Finding[]> {
    await context.settled(signal);
    const found: Finding[][] = [];
    for (const index of collections.all) {
      if (![...index.collection.entries.keys()].some((file) => isWithin(file, within))) continue;
      if (kinds.includes('duplicate')) await indexer.makeFingerprints(index.directory);
      const request = { within, kinds, fit: index.scheduler.tuning?.fit };
      found.push(await index.analyse((analyst, input) => analyst.audit(input, request), signal));
    }
    return found.flat().filter(isWanted);
  }

  const storedTerm = (file: string, term: string) => withoutLanguage(collections.at(file).termOf(term));

  function dismissFindings(findings: Finding[], dismissed = true) {
    const stored = findings.map((finding) => {
      const { kind, file = '', term = '' } = finding;
      return kind === 'missing' ? { ...finding, term: storedTerm(file, term) } : finding;
    });
    return indexer.dismissFindings(stored, dismissed);
  }

  return {
    async audit({ within, kinds = [...FINDING_KINDS] } = {}) {
      const directory = inFolder(within);
      return shown([
        ...(kinds.some((kind) => kind !== 'orphan') ? await analysed(directory, kinds, this.signal) : []),
        ...(kinds.includes('orphan') ? await indexer.orphans(directory) : []),
      ]);
    },

    async auditItem(file, text) {
      const entry = collections.items.named(file);
      const audit = itemAuditOf(collections.at(entry.file));
      return shown((await audit.of(withText(entry, text, languageAt(context, file)))).filter(isWanted));
    },

    checkForTraining: async (within) => shown(await indexer.checkForTraining(inFolder(within))),
    repair: (findings, unsaved) => indexer.repair(findings, unsaved),

    dismissFindings,
    async dismissFinding(finding, dismissed) {
      await dismissFindings([finding], dismissed);
    },

    async areDismissed(findings) {
      const noted = await indexer.areDismissed(findings);
      return findings.map(({ kind, file = '', term = '' }, place) => {
        if (kind !== 'missing') return noted[place];
        const entry = collections.items.entries.get(file);
        return !!entry && dismissedFor(context.preferences, entry).includes(storedTerm(file, term));
      });
    },
  };
}
