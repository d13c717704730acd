import { byFile } from '../../captions/entry';
import { groupBy } from '../../captions/grouping';
import type { Repair } from '../../editing/repairs';
import type { Finding } from '../../protocol/audit';
import { mediumOf } from '../../protocol/file-kinds';
import { extensionOf } from '../../scan/pairing/file-names';
import { orphansIn } from '../../scan/pairing/orphans';
import { isWithin } from '../../scan/scope';
import { namesakesIn, type Remedy } from '../../scan/training-files';
import { DismissedFindings } from '../../user-data/dismissed-findings';
import type { ChangeFeed } from '../indexer/change-feed';
import type { ExtractorPool } from '../indexer/extractor-pool';
import type { IndexerContext } from '../indexer/indexer';
import { altTextFindings } from './alt-text';
import { finding } from './finding';
import { makeFingerprints } from './fingerprints';
import { remediesFor, trainingFindings } from './training/check';
import { adviceFor } from './training/settings';
import { readTrainingSet } from './training/training-set';

const ORPHAN_SCORE = 0.7;

function withRemedy(fields: Parameters<typeof finding>[0], remedy?: Remedy & { label: string }) {
  return { finding: finding({ ...fields, fix: remedy && { label: remedy.label, repair: true } }), remedy };
}

function orphans({ options, sources }: IndexerContext) {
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

const entriesIn = ({ sources }: IndexerContext, within: string) =>
  [...sources.own.entries.values()].filter(({ file }) => isWithin(file, within)).sort(byFile);

/** A document is no caption, and the remedies for one would ruin it. */
const trainedIn = (context: IndexerContext, within: string) =>
  entriesIn(context, within).filter(({ file }) => mediumOf(file) !== 'document');

/** Findings may be old, so the files are checked again: what is no longer wrong is left alone. */
export function repairsFor(context: IndexerContext, findings: Finding[]): Repair[] {
  const entries = trainedIn(context, '');
  const namesakes = namesakesIn(entries);
  const byItem = groupBy(findings, ({ file }) => file);
  const wanted = entries.flatMap((entry) => {
    const own = byItem.get(entry.file);
    return own ? remediesFor(entry, own, context.options, namesakes.has(entry.file)) : [];
  });
  const strays = new Set(findings.flatMap(({ id, kind }) => (kind === 'orphan' ? id : [])));
  for (const { finding, remedy } of strays.size > 0 ? orphans(context) : []) {
    const { id, path = '' } = finding;
    if (remedy && strays.has(id)) wanted.push({ file: path, path, remedy });
  }
  return [...groupBy(wanted, ({ path }) => path)].map(([path, group]) => {
    const revisions = group.flatMap(({ remedy }) => remedy.revise ?? []);
    const revise = (text: string) => revisions.reduce((left, next) => next(left), text);
    const remedies = [...group.map(({ remedy }) => remedy), revisions.length > 0 && { revise }];
    return Object.assign({ file: group[0].file, path }, ...remedies);
  });
}

/** The indexer's share of an audit: all that needs files or the user's data. */
export function auditCalls(context: IndexerContext, pool: ExtractorPool, reporter: ChangeFeed) {
  const { options, sources, preferences } = context;
  const dismissals = new DismissedFindings(preferences.findings, options.folder, sources.own.entries);
  return {
    orphans: (within: string) =>
      orphans(context).flatMap(({ finding }) => (isWithin(finding.path ?? '', within) ? finding : [])),
    altText(within: string) {
      const findings = sources.own.pagesIn(within).flatMap(({ path, shown }) => {
        const figures = shown.flatMap(({ image, faulty }) => (faulty ? { image, ...faulty } : []));
        return altTextFindings(sources.own.entries, path, figures);
      });
      // A page that could not be parsed is now among the problems.
      reporter.now();
      return findings;
    },
    checkForTraining: (within: string, maxTokens?: number) =>
      trainingFindings(readTrainingSet(trainedIn(context, within), options), options, maxTokens),
    trainingAdvice: (within: string) => adviceFor(readTrainingSet(trainedIn(context, within), options)),
    areDismissed: (findings: Pick<Finding, 'id' | 'kind' | 'file' | 'term' | 'other'>[]) =>
      dismissals.has(findings),

    makeFingerprints: (within: string) => makeFingerprints(context, entriesIn(context, within), pool),
  };
}
