import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { modelsDirectory } from '../../src/models/cache';
import { messageOf } from '../../src/protocol/wording';
import { stopGroups } from '../../test/editor/rig/processes';
import { isolateUser } from '../../test/fixtures/isolation';
import { fetchModels } from '../trial';
import { throughCli, warmUp } from './cli';
import { throughLibrary } from './library';
import { type Bounds, figure, type Measure, Sheet, timed } from './sheet';
import { guardSidecars, type Subject, type SubjectOptions, subjectOf } from './subject';

type Interface = 'library' | 'editor' | 'cli';

interface Options extends Bounds, SubjectOptions {
  count?: number[];
  through: Interface[];
}

const SIZES = [100, 10_000, 100_000];
const UNITS = 'milliseconds for the first use (and the median of five more)';

const report = (error: unknown) => console.log(`  Stopped early: ${messageOf(error).split('\n')[0]}`);

/** Times every feature through each interface, on each size of the large set. */
export async function everything(options: Options): Promise<void> {
  const { count: counts = SIZES, through, store, preset, captions } = options;
  await fetchModels(preset);
  const models = modelsDirectory();
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'captionwalk-')));
  isolateUser(scratch);
  process.env.CAPTIONWALK_MODELS = models;
  let putBack: (() => void) | undefined;
  process.on('exit', () => {
    stopGroups();
    putBack?.();
    rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
  });
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));

  const subjects: Subject[] = [];
  for (const count of counts) {
    const subject = await subjectOf({ ...options, store: resolve(store) }, count, scratch);
    console.log(
      `Warmed the store for ${figure(count)} items in ${figure(await timed(() => warmUp(subject)))} ms.`,
    );
    subjects.push(subject);
  }

  async function tabulate(title: string, time: (subject: Subject, measure: Measure) => Promise<void>) {
    const sheet = new Sheet(`\n${title}, with ${preset} and ${captions} captions: ${UNITS}`);
    for (const subject of subjects) {
      console.log(`${title}, ${figure(subject.count)} items`);
      putBack = guardSidecars(subject);
      await time(subject, sheet.measurer(subject.count, options)).catch(report);
      putBack();
    }
    sheet.print(counts);
  }

  const runs: Record<Interface, () => Promise<void>> = {
    library: () => tabulate('The library', throughLibrary),
    cli: () => tabulate('The command line', throughCli),
    async editor() {
      const stalls = new Sheet(
        "The extension host's longest stall, against a target of 50: milliseconds (and of computing alone)",
      );
      const { prepareEditor } = await import('./editor');
      await tabulate('The editor', await prepareEditor(scratch, stalls, options.limit));
      stalls.print(counts);
    },
  };
  for (const name of through) await runs[name]().catch(report);
  // Whatever was given up on may still be waited for.
  process.exit();
}
