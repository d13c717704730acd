import { byFile, type Entry } from '../../captions/entry';
import { groupBy } from '../../captions/grouping';
import type { Repair } from '../../editing/repairs';
import type { Finding } from '../../protocol/audit';
import type { EngineOptions } from '../../protocol/engine';
import { mediumOf } from '../../protocol/file-kinds';
import type { Catalogues } from '../../scan/catalogues';
import { extensionOf } from '../../scan/pairing/file-names';
import { orphansIn } from '../../scan/pairing/orphans';
import { isWithin } from '../../scan/scope';
import { type FileFault, fileFaults, type Remedy } from '../../scan/training-files';
import type { Store } from '../../store/index';
import { DismissedFindings } from '../../user-data/dismissed-findings';
import type { PreferenceStore } from '../../user-data/preferences';
import type { ExtractorPool } from '../indexer/extractor-pool';
import { finding } from './finding';
import { makeFingerprints } from './fingerprints';
import { triggerFindings } from './triggers';

const ORPHAN_SCORE = 0.7;
/** Later lines may be meant, for a trainer that picks one. */
const FAULT_SCORES: Record<FileFault['kind'], number> = {
  empty: 1,
  'byte order mark': 0.95,
  'shared stem': 0.9,
  'mixed extensions': 0.85,
  'later lines': 0.7,
};

interface FileAuditContext {
  options: EngineOptions;
  sources: Catalogues;
}

function withRemedy(fields: Parameters<typeof finding>[0], remedy?: Remedy & { label: string }) {
  return { finding: finding({ ...fields, fix: remedy && { label: remedy.label, repair: true } }), remedy };
}

function orphans({ options, sources }: FileAuditContext) {
  return orphansIn(sources.own, options).map(({ path, namesake }) => {
    const hint = namesake ? ` It may belong to ${namesake}.` : '';
    // An XMP file may hold the only record of a photo's development.
    const precious = namesake || extensionOf(path) === '.xmp';
    return withRemedy(
      {
        kind: 'orphan',
        file: path,
        path,
        score: ORPHAN_SCORE,
        reason: `No picture, sound or clip beside it has its name.${hint}`,
      },
      precious ? undefined : { label: `Delete ${path}`, remove: true },
    );
  });
}

const entriesIn = ({ sources }: FileAuditContext, within: string) =>
  [...sources.own.entries.values()].filter(({ file }) => isWithin(file, within)).sort(byFile);

function faults({ options }: FileAuditContext, entries: Entry[], extension?: string) {
  return fileFaults(entries, options, extension).map(({ remedy, ...fault }) =>
    withRemedy({ ...fault, score: FAULT_SCORES[fault.kind] }, remedy),
  );
}

/** Findings may be old, so the files are checked again: what is no longer wrong is left alone. */
export function repairsFor(context: FileAuditContext, findings: Finding[]): Repair[] {
  const ids = new Set(findings.map(({ id }) => id));
  // The usual extension depends on the directory that was checked, so it is taken from the finding.
  const byExtension = groupBy(findings, ({ kind, other }) =>
    kind === 'mixed extensions' ? other : undefined,
  );
  const current = [...byExtension].flatMap(([extension, group]) => {
    const files = new Set(group.map(({ file }) => file));
    const entries = entriesIn(context, '').filter(({ file }) => files.has(file));
    return faults(context, entries, extension);
  });
  if (findings.some(({ kind }) => kind === 'orphan')) current.push(...orphans(context));
  const wanted = current.filter(({ finding, remedy }) => remedy && ids.has(finding.id));
  return [...groupBy(wanted, ({ finding }) => finding.path)].map(([path, group]) =>
    Object.assign({ file: group[0].finding.file, path }, ...group.map(({ remedy }) => remedy)),
  );
}

/** The indexer's share of an audit: all that needs files or the user's data. */
export function auditCalls(
  context: FileAuditContext & { store: Store; preferences: PreferenceStore },
  pool: ExtractorPool,
) {
  const { options, store, sources, preferences } = context;
  const dismissals = new DismissedFindings(preferences.findings, options.folder, sources.own.entries);
  return {
    orphans: (within: string) =>
      orphans(context).flatMap(({ finding }) => (isWithin(finding.path ?? '', within) ? finding : [])),
    checkForTraining(within: string) {
      // A document is no caption, and the remedies for one would ruin it.
      const entries = entriesIn(context, within).filter(({ file }) => mediumOf(file) !== 'document');
      return [...faults(context, entries).map(({ finding }) => finding), ...triggerFindings(entries)];
    },
    areDismissed: (findings: Finding[]) => dismissals.has(findings),

    makeFingerprints: (within: string) =>
      makeFingerprints(entriesIn(context, within), (file) => sources.pathOf(file), store, pool),
  };
}
