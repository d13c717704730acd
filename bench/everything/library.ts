import { once } from 'node:events';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { type Measure, timed, within } from './sheet';
import { NEW_NAME, type Subject, TRIGGER, TURNS } from './subject';

const LIBRARY = join(__dirname, '../../dist/library.js');
const CLOSE_LIMIT_S = 5;

/** In a thread of its own, since records answer synchronously and could not be given up on. */
const FILL_RECORDS = `
  const { parentPort, workerData: [library, path, id] } = require('node:worker_threads');
  require(library).openRecords(path).then((records) => parentPort.postMessage(records.suggest(id, 'subject')));`;

export async function throughLibrary(subject: Subject, measure: Measure): Promise<void> {
  const { folder, store, preset, files, terms, sidecar, rare, scratch } = subject;
  const { startEngine }: typeof import('../../src/engine/library') = require(LIBRARY);
  const single = (feature: string, call: () => unknown) => measure(feature, () => timed(call));
  const often = (feature: string, call: (file: string, term: string) => unknown) =>
    measure(feature, (turn) => timed(() => call(files[turn], terms[turn])), TURNS);

  const start = performance.now();
  const engine = startEngine({ folder, store, preset });
  const sinceStart = (call: Promise<unknown>) => call.then(() => performance.now() - start);
  try {
    await measure('opening, to a suggestion', () => sinceStart(engine.suggest(files[0])));
    await measure('opening, until settled', () => sinceStart(engine.settled()));
    await often('completion', (file, term) => engine.complete(file, `${term}, s`));
    await often('suggestions', (file) => engine.suggest(file));
    await often('similar terms', (_, term) => engine.related(term, 10));
    await often('panel', async (file) => {
      await engine.focus(file);
      const [[{ term }]] = await Promise.all([engine.suggest(file), engine.thumbnail(file, 512)]);
      await engine.evidence(file, term, 3);
    });
    await often('gallery', () => engine.list());
    await often('gallery: filter', (_, term) => engine.list({ where: JSON.stringify(term) }));
    await single('gallery: keywords of all', async () => engine.group((await engine.list()).files, 8));
    await often('search', (file) => engine.search({ like: [file] }, { top: 20 }));
    await often('candidates', (_, term) => engine.candidates(term, { kind: 'lacking', top: 20 }));
    await often('describe', (file) => engine.describe(file, 3));
    await often('goes-with', (_, term) => engine.goesWith({ attribute: 'terms', term }, 'looks'));
    await often('hover', async (_, term) => {
      await engine.keywordAt(sidecar, term, 0);
      await Promise.all((await engine.examples(term, 3)).map((file) => engine.thumbnail(file, 256)));
    });
    await single('references', () => engine.references(terms[0]));
    await single('next', () => engine.next(10));
    await single('export', () =>
      engine.export({ format: 'jsonl', out: join(scratch, 'library.jsonl'), overwrite: true }),
    );
    const all = await engine.select({});
    const preview = { edits: [{ files: all, add: [TRIGGER], front: [TRIGGER] }], dryRun: true, top: 1000 };
    await single('preview of all: first page', () => engine.edit({ ...preview, stopsAtTop: true }));
    await single('preview of all: counted', () => engine.edit(preview));
    let batch: string | undefined;
    if (subject.hasKeywords) {
      await single('edit', async () => {
        ({ batch } = await engine.edit({ edits: [{ files: all, rename: [{ from: rare, to: NEW_NAME }] }] }));
      });
    }
    if (batch) await single('undo', () => engine.undo({ batch }));
    await single('audit', () => engine.audit());
    await single('eval', () => engine.evaluate());
  } finally {
    await within(CLOSE_LIMIT_S, engine.close());
  }

  let worker: Worker | undefined;
  await single('records', () => {
    worker = new Worker(FILL_RECORDS, { eval: true, workerData: [LIBRARY, subject.records, files[0]] });
    return once(worker, 'message');
  });
  await worker?.terminate();
}
