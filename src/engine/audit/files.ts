import { isCaptioned, textOf } from '../../captions/caption';
import { readSequence } from '../../captions/edit/sequence';
import { byFile, captionsByLanguage, type Entry, originsIn } from '../../captions/entry';
import { commonestText, groupBy } from '../../captions/grouping';
import { termOf } from '../../captions/index';
import type { Repair } from '../../editing/repairs';
import type { Finding } from '../../protocol/audit';
import { mediumOf } from '../../protocol/file-kinds';
import { parentOf } from '../../scan/folder-tree';
import { extensionOf } from '../../scan/pairing/file-names';
import { orphansIn } from '../../scan/pairing/orphans';
import { isWithin } from '../../scan/scope';
import { type FileFault, fileFaults, type Remedy } from '../../scan/training-files';
import { DismissedFindings } from '../../user-data/dismissed-findings';
import type { ChangeFeed } from '../indexer/change-feed';
import type { ExtractorPool } from '../indexer/extractor-pool';
import type { IndexerContext } from '../indexer/indexer';
import { altTextFindings } from './alt-text';
import { captionFileOf, finding } from './finding';
import { makeFingerprints } from './fingerprints';

const FEWEST_LEADS = 4;
/** Lower than where a trigger word is taken for certain, since here some captions are expected to be wrong. */
const LEADING_SHARE = 2 / 3;

/** Trainers do not read a document's alt text. */
const hasOwnCaption = ({ origins }: Entry) => origins.some(({ caption }) => isCaptioned(caption));

/** An item as it is in each of its languages. */
const translationsOf = (entry: Entry): (Entry & { language?: string })[] =>
  entry.languages
    ? captionsByLanguage(entry).map(([language, caption]) => ({
        ...entry,
        written: undefined,
        ...caption,
        language,
        origins: originsIn(entry.origins, language),
      }))
    : [entry];

/** Whether a caption's text starts with a term, as its first keyword or as the first words of a sentence. */
function opensWith(caption: Entry, term: string): boolean {
  const [first] = readSequence(textOf(caption)).parts;
  const opening = termOf(first?.text ?? '');
  return (
    opening === term ||
    (first?.kind === 'sentence' && `${opening.replace(/[,.]/g, ' ')} `.startsWith(`${term} `))
  );
}

/** The captions that do not start with the keyword that leads most others of their directory and language. */
function triggerFindings(entries: Entry[]): Finding[] {
  return [
    ...groupBy(
      entries.flatMap(translationsOf).filter(hasOwnCaption),
      ({ file, language = '' }) => `${parentOf(file)}/${language}`,
    ).values(),
  ].flatMap((group) => {
    const leads = group.flatMap(({ keywords }) => keywords.slice(0, 1));
    const lead = commonestText(leads.map(termOf));
    if (!lead || lead.count < Math.max(FEWEST_LEADS, LEADING_SHARE * group.length)) return [];
    const isTrigger = (keyword: string) => termOf(keyword) === lead.value;
    const term = commonestText(leads.filter(isTrigger))?.value ?? lead.value;
    const strays = group.filter((entry) => !opensWith(entry, lead.value));
    const role = group.length - strays.length >= lead.count ? 'leads' : 'is the first keyword of';
    return strays.map((entry) => {
      const { file, keywords, language } = entry;
      const place = keywords.findIndex(isTrigger);
      return finding({
        kind: 'trigger word',
        file,
        path: captionFileOf(entry),
        term,
        score: lead.count / group.length,
        reason: `“${term}” ${role} ${lead.count} of the ${group.length} captions in this folder, but ${place < 0 ? 'this one lacks it' : 'comes later in this one'}.`,
        fix: {
          label: `Put “${term}” first`,
          edits: [
            {
              files: [file],
              ...(language !== undefined && { language }),
              ...(place < 0 && { add: [term] }),
              front: [term],
            },
          ],
        },
      });
    });
  });
}

const ORPHAN_SCORE = 0.7;
/** Later lines may be meant, for a trainer that picks one. */
const FAULT_SCORES: Record<FileFault['kind'], number> = {
  empty: 1,
  'byte order mark': 0.95,
  'shared stem': 0.9,
  'mixed extensions': 0.85,
  'later lines': 0.7,
};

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

function faults({ options }: IndexerContext, entries: Entry[], extension?: string) {
  return fileFaults(entries, options, extension).map(({ remedy, ...fault }) =>
    withRemedy({ ...fault, score: FAULT_SCORES[fault.kind] }, remedy),
  );
}

/** Findings may be old, so the files are checked again: what is no longer wrong is left alone. */
export function repairsFor(context: IndexerContext, findings: Finding[]): Repair[] {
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
    checkForTraining(within: string) {
      // A document is no caption, and the remedies for one would ruin it.
      const entries = entriesIn(context, within).filter(({ file }) => mediumOf(file) !== 'document');
      return [...faults(context, entries).map(({ finding }) => finding), ...triggerFindings(entries)];
    },
    areDismissed: (findings: Finding[]) => dismissals.has(findings),

    makeFingerprints: (within: string) => makeFingerprints(context, entriesIn(context, within), pool),
  };
}
