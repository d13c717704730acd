import { withoutLanguage } from '../../captions/language';
import { type Audit, FINDING_KINDS, type Finding, type FindingKind } from '../../protocol/audit';
import { isWithin } from '../../scan/scope';
import type { CollectionIndex } from '../collection-index';
import { languageAt } from '../queries/language';
import { withText } from '../queries/place';
import { bannedAt, dismissedFor } from '../queries/unwanted';
import type { Session } from '../session';
import { bestFirst } from './finding';
import { ItemAudit } from './item';

const directoryOf = (within = '') => (within === '.' ? '' : within);

export function auditQueries(session: Session): Audit {
  const { parts, indexer } = session;
  const itemAudits = new WeakMap<CollectionIndex, ItemAudit>();

  function isWanted({ kind, file, term, other, evidence }: Finding): boolean {
    const { preferences } = session;
    if (kind === 'spelling') return !bannedAt(preferences, evidence[0])(other ?? '');
    if (file === undefined || term === undefined) return true;
    const entry = parts.items.entries.get(file);
    if (!entry || bannedAt(preferences, file)(term)) return false;
    const part = parts.at(file);
    const known = part.termOf(term);
    return (
      kind !== 'missing' ||
      !(part.isForeignTrigger(known) || dismissedFor(preferences, entry).includes(withoutLanguage(known)))
    );
  }

  async function shown(findings: Finding[]): Promise<Finding[]> {
    if (findings.length === 0) return [];
    const dismissed = await indexer.areDismissed(findings);
    return findings.filter((_, index) => !dismissed[index]).sort(bestFirst);
  }

  async function analysed(within: string, kinds: FindingKind[]): Promise<Finding[]> {
    await session.settled();
    const found: Finding[][] = [];
    for (const part of parts.all) {
      if (![...part.collection.entries.keys()].some((file) => isWithin(file, within))) continue;
      if (kinds.includes('duplicate')) await indexer.makeLikenesses(part.directory);
      const request = { within, kinds, fit: part.upkeep.tuning?.fit };
      found.push(await part.analyse((analyst, study) => analyst.audit(study, request)));
    }
    return found.flat().filter(isWanted);
  }

  const storedTerm = (file: string, term: string) => withoutLanguage(parts.at(file).termOf(term));

  function dismissFindings(findings: Finding[], dismissed = true) {
    const stored = findings.map((finding) => {
      const { kind, file = '', term = '' } = finding;
      return kind === 'missing' ? { ...finding, term: storedTerm(file, term) } : finding;
    });
    return indexer.dismissFindings(stored, dismissed);
  }

  return {
    async audit({ within, kinds = [...FINDING_KINDS] } = {}) {
      const directory = directoryOf(within);
      return shown([
        ...(kinds.some((kind) => kind !== 'orphan') ? await analysed(directory, kinds) : []),
        ...(kinds.includes('orphan') ? await indexer.orphans(directory) : []),
      ]);
    },

    async auditItem(file, text) {
      const entry = parts.items.named(file);
      const part = parts.at(entry.file);
      const audit = itemAudits.get(part) ?? new ItemAudit(part);
      itemAudits.set(part, audit);
      return shown((await audit.of(withText(entry, text, languageAt(session, file)))).filter(isWanted));
    },

    checkForTraining: async (within) => shown(await indexer.checkForTraining(directoryOf(within))),
    repair: (findings, unsaved) => indexer.repair(findings, unsaved),

    dismissFindings,
    async dismissFinding(finding, dismissed) {
      await dismissFindings([finding], dismissed);
    },

    async areDismissed(findings) {
      const noted = await indexer.areDismissed(findings);
      return findings.map(({ kind, file = '', term = '' }, place) => {
        if (kind !== 'missing') return noted[place];
        const entry = parts.items.entries.get(file);
        return !!entry && dismissedFor(session.preferences, entry).includes(storedTerm(file, term));
      });
    },
  };
}
