import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { AUDIT_CACHES, auditCacheOf } from '../src/engine/audit/audit-cache';
import { chooseFeatures } from '../src/engine/presets';
import { programPath } from '../src/engine/process/programs';
import type { Finding, FindingKind } from '../src/protocol/audit';
import type { CallOptions } from '../src/protocol/calls';
import type { Engine } from '../src/protocol/engine';
import { type CaptionKind, type LargeSet, layOutLargeSet } from './large-set';
import { printTable } from './markdown';
import { survey } from './process-survey';
import { cacheStandIns } from './stand-in-vectors';
import { fetchModels, STORE } from './trial';

export const AUDIT_PARTS = ['keywords', 'others', 'copies', 'again', 'edit', 'training'] as const;

interface AuditSpeedOptions {
  data: string;
  count: number;
  captions: CaptionKind;
  store?: string;
  skip: (typeof AUDIT_PARTS)[number][];
}

/** In milliseconds a caption. */
const TARGETS: Record<CaptionKind, number> = { short: 1, tags: 3, prose: 1 };
const KEYWORDS: FindingKind[] = ['missing', 'doubtful'];
const OTHERS: FindingKind[] = ['spelling', 'outlier', 'orphan', 'alt text', 'alias', 'unknown tag'];

interface AuditTiming {
  name: string;
  findings: number;
  /** In seconds. */
  first?: number;
  wall: number;
  processor: number;
}

async function timed(
  name: string,
  check: (options: CallOptions) => Promise<Finding[]>,
): Promise<AuditTiming> {
  const [start, used] = [performance.now(), survey('self').processor];
  const elapsed = () => (performance.now() - start) / 1000;
  let first: number | undefined;
  const { length } = await check({
    onProgress(update) {
      if ('findings' in update && update.findings.length > 0) first ??= elapsed();
    },
  });
  return { name, findings: length, first, wall: elapsed(), processor: survey('self').processor - used };
}

/** Gives an uncaptioned item its caption for as long as a job takes. */
async function withNewCaption<Result>(
  engine: Engine,
  { folder, items }: LargeSet,
  job: () => Promise<Result>,
) {
  const [{ file, keywords }] = items.filter(({ captioned }) => !captioned);
  const sidecar = file.replace(/jpg$/, 'txt');
  try {
    writeFileSync(join(folder, sidecar), keywords.join(', '));
    await engine.refresh([sidecar]);
    await engine.settled();
    return await job();
  } finally {
    rmSync(join(folder, sidecar), { force: true });
  }
}

/** The time of each part of the audit on a large set, under `default`. The engine is the built one, as users have it. */
export async function auditSpeed({ data, count, captions, store = STORE, skip }: AuditSpeedOptions) {
  const { openEngine }: typeof import('../src/engine/library') = require(programPath('library'));
  const set = await layOutLargeSet(data, count, captions);
  const options = { folder: set.folder, store };
  await fetchModels();
  await cacheStandIns(data, set, store);
  const { config } = await chooseFeatures(options);
  for (const name of AUDIT_CACHES) auditCacheOf({ options, config, directory: '' }, name).put(undefined);

  const engine = openEngine({ ...options, background: true });
  const audit = (name: string, kinds: FindingKind[]) =>
    timed(name, (call) => engine.audit({ kinds, ...call }));
  const all: FindingKind[] = [
    ...KEYWORDS,
    ...OTHERS,
    ...(skip.includes('copies') ? [] : ['duplicate' as const]),
  ];
  const parts = {
    keywords: () => audit('Keywords', KEYWORDS),
    others: () => audit('Spelling, outliers and files', OTHERS),
    copies: () => audit('Copies, with any pictures still to decode', ['duplicate']),
    again: () => audit('All of those again', all),
    edit: () => withNewCaption(engine, set, () => audit('All of those after an edit', all)),
    training: () => timed('Check for Training', () => engine.checkForTraining()),
  };
  const timings: AuditTiming[] = [];
  try {
    await engine.settled();
    for (const part of AUDIT_PARTS) if (!skip.includes(part)) timings.push(await parts[part]());
  } finally {
    await engine.close();
  }

  const captioned = set.items.filter((item) => item.captioned).length;
  const figure = (heading: string, cell: (timing: AuditTiming) => string | number) => ({
    heading,
    align: 'right' as const,
    cell,
  });
  printTable(
    `The audit of ${count} items, with ${captioned} ${captions} captions`,
    [
      { heading: 'Check', cell: ({ name }) => name },
      figure('Findings', ({ findings }) => findings),
      figure('First after, s', ({ first, wall }) => (first ?? wall).toFixed(1)),
      figure('Clock, s', ({ wall }) => wall.toFixed(1)),
      figure('Processor, s', ({ processor }) => processor.toFixed(1)),
      figure('Processor, ms a caption', ({ processor }) => ((1000 * processor) / captioned).toFixed(2)),
      figure('Target', ({ name }) => (name === 'Keywords' ? TARGETS[captions] : '')),
    ],
    timings,
  );
}
