import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { Preset } from '../../src/protocol/engine';
import { CLI } from '../cli';
import { printTable } from '../markdown';
import { fetchModels } from '../trial';
import { layOutArchive, previewOf, sidecarOf, xmpWith } from './raw-archive';

interface NetworkDriveOptions {
  count: number;
  /** Added to each file operation. */
  milliseconds: number;
  /** For the large files. The archive is indexed under `offline`. */
  preset: Preset;
  /** The directory of another checkout, which has been built. */
  beside?: string;
  only?: 'scans' | 'bytes';
}

interface DriveUse {
  seconds: number;
  operations: number;
  bytes: number;
}

interface DriveStep {
  step: string;
  delay: number;
  target: string;
  /** This build's, and the other's. */
  uses: DriveUse[];
}

/** Node's arguments, given a build's `dist` and its store. */
type DriveProgram = (dist: string, store: string) => string[];

/** One file at a time, a first scan of the whole archive would take ten minutes. */
const FIRST_SCAN_SHARE = 1 / 20;
const LARGE = { count: 20, sensorBytes: 25_000_000 };
/** A file's stamp is not trusted while it is fresh. */
const SETTLE_MILLISECONDS = 200;

const command =
  (...args: string[]): DriveProgram =>
  (dist, store) => [join(dist, 'cli.js'), ...args, '--store', store];

const opening =
  (
    start: 'openEngine' | 'startEngine',
    folder: string,
    preset: Preset,
    then?: { thumbnails?: string[]; changed?: string[] },
  ): DriveProgram =>
  (dist, store) => [
    join(__dirname, 'open-folder.mjs'),
    join(dist, 'library.js'),
    JSON.stringify({ start, options: { folder, store, preset }, ...then }),
  ];

/** A folder to which a delay is added beneath Node, and what the programs that ran on it took. */
class SlowDrive {
  readonly steps: DriveStep[] = [];
  readonly folder: string;
  private readonly shim: string;
  private readonly counts: string;

  constructor(
    private readonly scratch: string,
    private readonly builds: string[],
  ) {
    [this.shim, this.counts, this.folder] = ['shim.so', 'counts', 'drive'].map((name) => join(scratch, name));
    execFileSync('cc', ['-O2', '-shared', '-fPIC', '-o', this.shim, join(__dirname, 'slow-drive.c'), '-ldl']);
  }

  /** Runs a program with each build, and gives what each printed. */
  time(step: string, delay: number, target: string, program: DriveProgram, input = ''): string[] {
    const env = {
      ...process.env,
      LD_PRELOAD: this.shim,
      SLOW_DRIVE: this.folder,
      SLOW_DRIVE_COUNTS: this.counts,
      SLOW_DRIVE_MICROSECONDS: String(1000 * delay),
    };
    const uses: DriveUse[] = [];
    this.steps.push({ step, delay, target, uses });
    return this.builds.map((dist, place) => {
      writeFileSync(this.counts, Buffer.alloc(16));
      const args = program(dist, join(this.scratch, `store ${place}`));
      const start = performance.now();
      const output = execFileSync(process.execPath, args, { env, input, maxBuffer: Infinity, stdio: 'pipe' });
      const seconds = (performance.now() - start) / 1000;
      const [operations, bytes] = [0, 8].map((at) => Number(readFileSync(this.counts).readBigUInt64LE(at)));
      if (operations === 0) throw new Error('The delay did not reach the file operations.');
      uses.push({ seconds, operations, bytes });
      return output.toString();
    });
  }
}

async function timeScans(drive: SlowDrive, { count, milliseconds }: NetworkDriveOptions): Promise<void> {
  const [archive, part] = ['archive', 'part'].map((name) => join(drive.folder, name));
  const shape = { preview: await previewOf(48, 32), sensorBytes: 20_000, different: 200 };
  const files = layOutArchive(archive, count, shape);
  const inPart = layOutArchive(part, Math.ceil(count * FIRST_SCAN_SHARE), shape);
  await setTimeout(SETTLE_MILLISECONDS);
  const offline = ['--preset', 'offline'];

  drive.time(`First scan of ${inPart.length}`, milliseconds, '', command('terms', part));
  drive.time('Indexing them', milliseconds, '', command('index', part, ...offline));
  const refreshing = opening('startEngine', part, 'offline', { changed: inPart.map(sidecarOf) });
  drive.time('Reopening, then news of every sidecar', milliseconds, '', refreshing);
  drive.time(`First scan of ${count}`, 0, 'no slower', command('terms', archive));
  drive.time('Indexing them', 0, 'no slower', command('index', archive, ...offline));
  drive.time('Reopening: `terms`', 0, 'no slower', command('terms', archive));
  drive.time('Reopening: editor', 0, 'no slower', opening('startEngine', archive, 'offline'));
  const ways = {
    '`terms`': command('terms', archive),
    library: opening('openEngine', archive, 'offline'),
    editor: opening('startEngine', archive, 'offline'),
  };
  for (const [place, [way, program]] of Object.entries(ways).entries()) {
    writeFileSync(join(archive, sidecarOf(files[count - 1])), xmpWith([`changed${place}`]));
    const outputs = drive.time(`Reopening: ${way}`, milliseconds, '8x', program);
    if (!outputs.every((output) => output.includes(`changed${place}`)))
      throw new Error('A changed sidecar was missed.');
  }
  const request = JSON.stringify({ file: files[0], text: 'k' });
  const completing = command('complete', archive, ...offline);
  drive.time('Reopening and watching: `complete`', milliseconds, '8x', completing, request);
}

async function countBytes(drive: SlowDrive, { preset, milliseconds }: NetworkDriveOptions): Promise<void> {
  const folder = join(drive.folder, 'large');
  const preview = await previewOf(3000, 2000);
  const files = layOutArchive(folder, LARGE.count, { ...LARGE, preview, different: LARGE.count });
  await Promise.all([fetchModels(preset), setTimeout(SETTLE_MILLISECONDS)]);
  const target = `${((LARGE.count * preview.length) / 1e6).toFixed(1)} MB of previews`;
  const steps = {
    [`Indexing ${LARGE.count} of 25 MB under ${preset}`]: command('index', folder, '--preset', preset),
    'Their thumbnails': opening('startEngine', folder, preset, { thumbnails: files }),
    'Their audit': command('audit', folder, '--preset', preset),
  };
  for (const [step, program] of Object.entries(steps)) drive.time(step, milliseconds, target, program);
}

/** Times whole programs on RAW files with sidecars, and counts the bytes that they read. */
export async function networkDrive(options: NetworkDriveOptions): Promise<void> {
  const { beside, only } = options;
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'captionwalk-drive-')));
  try {
    const drive = new SlowDrive(scratch, [dirname(CLI), ...(beside ? [resolve(beside, 'dist')] : [])]);
    if (only !== 'bytes') await timeScans(drive, options);
    if (only !== 'scans') await countBytes(drive, options);
    print(drive.steps, beside !== undefined);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

function print(steps: DriveStep[], isBeside: boolean): void {
  const column = (heading: string, cell: (step: DriveStep) => string | number) => ({
    heading,
    align: 'right' as const,
    cell,
  });
  const ofEach = (heading: string, figure: (use: DriveUse) => string | number) =>
    column(isBeside ? `${heading}, this / other` : heading, ({ uses }) => uses.map(figure).join(' / '));
  printTable<DriveStep>(
    'RAW files with sidecars, with a delay on each file operation',
    [
      { heading: 'Step', cell: ({ step }) => step },
      column('Delay, ms', ({ delay }) => delay),
      ofEach('Seconds', ({ seconds }) => seconds.toFixed(2)),
      ofEach('Operations', ({ operations }) => operations),
      ofEach('MB read', ({ bytes }) => (bytes / 1e6).toFixed(1)),
      isBeside
        ? column('Speed-up', ({ uses: [own, other] }) => `${(other.seconds / own.seconds).toFixed(1)}x`)
        : column(
            'Speed-up over the delays alone, one at a time',
            ({ delay, uses: [{ operations, seconds }] }) =>
              delay ? `${((operations * delay) / 1000 / seconds).toFixed(1)}x` : '',
          ),
      column('Target', ({ target }) => target),
    ],
    steps,
  );
}
