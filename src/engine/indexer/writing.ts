import { randomUUID } from 'node:crypto';
import { realpathSync, statSync } from 'node:fs';
import { basename, isAbsolute, join, resolve } from 'node:path';
import { termOf } from '../../captions/index';
import { nameIn, realPathOf } from '../../collection/paths';
import type { PreferenceStore } from '../../collection/preferences';
import { referencesTo } from '../../collection/references';
import { Removals } from '../../collection/removals';
import type { Reviews } from '../../collection/reviews';
import type { Sources } from '../../collection/sources';
import { leafOf } from '../../collection/vocabulary';
import { CaptionWriter } from '../../editing/index';
import type { Finding } from '../../protocol/audit';
import type { Editing, EditRequest, EditResult } from '../../protocol/editing';
import type { EngineOptions } from '../../protocol/engine';
import type { Workbench } from '../../protocol/workbench';
import type { Store } from '../../store/index';
import { repairsFor } from '../audit/files';
import type { Reporter } from './reporter';

interface Setting {
  options: EngineOptions;
  store: Store;
  sources: Sources;
  preferences: PreferenceStore;
  reviews: Reviews;
  reporter: Reporter;
}

/** Up to this many items are looked at again before an edit, in case their files are newer than our news. */
const MOST_REFRESHED_FIRST = 100;

/** Names a batch's directory in the trash so that people can find it. */
const trashName = (root: string) =>
  `${new Date().toISOString().slice(0, 19).replaceAll(':', '-')} ${basename(root).slice(0, 40)} ${randomUUID().slice(0, 8)}`;

/** The indexer's calls that write, one at a time: a batch is planned on what the one before it left. */
export function writingFor({ options, store, sources, preferences, reviews, reporter }: Setting) {
  const { folder, encoding, confined } = options;
  const catalogue = sources.own;
  const writer = new CaptionWriter(folder, store.userData, encoding, confined);
  const removals = new Removals(realPathOf(folder), store.userData);
  const entriesOf = (files: string[]) => files.flatMap((file) => catalogue.entries.get(file) ?? []);
  let last: Promise<unknown> = Promise.resolve();

  function inTurn<Parameters extends unknown[], Result>(
    write: (...parameters: Parameters) => Promise<Result>,
  ) {
    return (...parameters: Parameters): Promise<Result> => {
      const result = last.then(() => write(...parameters));
      last = result.catch(() => {});
      return result;
    };
  }

  async function edit(
    request: EditRequest & { paths?: Record<string, string> },
  ): Promise<EditResult & { unread: string[] }> {
    const files = request.edits.flatMap((each) => each.files);
    if (files.length <= MOST_REFRESHED_FIRST) reporter.now(sources.refresh(files));
    // What a person adds by name is theirs. What an unreviewed keyword is renamed to is still ours.
    const added = new Set(
      request.suggested
        ? []
        : request.edits.flatMap(({ add = [] }) => add.map((keyword) => termOf(leafOf(keyword)))),
    );
    const byHand = !request.suggested && request.edits.some(({ set }) => set);
    const ours = (term: string) => !byHand && !added.has(leafOf(term));
    const { paths, ...result } = await writer.edit(catalogue, request, {
      beforeWriting(changed) {
        const changes = changed.flatMap((after) =>
          entriesOf([after.file]).map((entry) => ({ entry, after, ours })),
        );
        reviews.beforeEdit(changes, request.suggested === true);
        removals.beforeEdit(changes);
      },
    });
    if (request.suggested) reporter.touch(result.changed.map(({ file }) => file));
    // A command that edits and exits has no use for reading thousands of files again.
    const unread = options.captionsOnly ? paths : [];
    if (!request.dryRun && unread.length === 0) reporter.now(sources.refresh(paths));
    return { ...result, unread };
  }

  function notesFollow(destination: (path: string) => string | undefined): void {
    for (const notes of [
      reviews.notes,
      removals.notes,
      preferences.rules,
      preferences.dismissals,
      preferences.findings,
    ])
      notes.follow(destination);
  }

  async function relocate(...[files, to, unsaved = []]: Parameters<Workbench['relocate']>) {
    if (to !== 'trash' && !isAbsolute(to.directory))
      throw new Error(`${to.directory} is not an absolute path.`);
    const root = realpathSync.native(folder);
    const directory = realPathOf(to === 'trash' ? join(store.trash, trashName(root)) : resolve(to.directory));
    const destinationOf = (file: string) => join(directory, to === 'trash' ? file : basename(file));
    const leaving = files.filter((file) => destinationOf(file) !== join(root, file));
    reporter.now(sources.refresh(leaving));
    const { moved, paths, ...result } = writer.relocate(catalogue, leaving, destinationOf, unsaved);
    const destinations = new Map(moved.map((file) => [join(root, file), destinationOf(file)]));
    notesFollow((path) => destinations.get(path));
    reporter.now(sources.refresh(paths));
    const moves = moved.map((from) => ({
      from,
      to: nameIn(root, destinationOf(from)) ?? destinationOf(from),
    }));
    return { ...result, moves };
  }

  const calls = {
    relocate: inTurn(relocate),
    edit: inTurn(edit),

    undo: inTurn(async (request: Parameters<Editing['undo']>[0] = {}) => {
      const { paths, moves = [], ...result } = await writer.undo(request);
      const destinations = new Map(moves.map(({ from, to }) => [from, to]));
      if (moves.length > 0) notesFollow((path) => destinations.get(path));
      const changes = sources.refresh(paths);
      reviews.clear(entriesOf(result.restored), true);
      reporter.now(changes);
      return result;
    }),

    repair: inTurn(async (findings: Finding[], unsaved: string[] = []) => {
      reporter.now(sources.refresh(findings.flatMap(({ path }) => path ?? [])));
      const repairs = repairsFor({ options, sources }, findings);
      catalogue.outputs.beforeWriting(
        repairs.filter(({ remove, rename }) => remove || rename).map(({ file }) => file),
      );
      const { paths, ...result } = writer.repair(repairs, unsaved);
      reporter.now(sources.refresh(paths));
      return result;
    }),

    markReviewed(files: string[]) {
      reviews.clear(entriesOf(files));
      reporter.touch(files);
      reporter.now();
    },

    markUnreviewed(files: string[]) {
      reviews.request(entriesOf(files));
      reporter.touch(files);
      reporter.now();
    },

    moved: inTurn(async (...[moves, unsaved]: Parameters<Editing['moved']>) => {
      const root = realpathSync.native(folder);
      const destination = (path: string) => {
        for (const { from, to } of moves) {
          const rest = nameIn(join(root, from), path);
          if (rest !== undefined) return join(root, to, rest);
        }
        return undefined;
      };
      notesFollow(destination);
      const { paths, buffers, refused } = await writer.renameRows(catalogue, moves, unsaved);
      const changes = sources.refresh([...moves.flatMap(({ from, to }) => [from, to]), ...paths]);
      reporter.touch(moves.map(({ to }) => to).filter((file) => catalogue.entries.has(file)));
      reporter.now(changes);
      return { buffers, refused };
    }),

    references: (term: string, unsaved: Record<string, string> = {}, language?: string) =>
      referencesTo(term, catalogue.entries.values(), options, unsaved, language),

    export: inTurn(async (request: Parameters<Editing['export']>[0] & { files: string[] }) => {
      const { files, out } = request;
      const target = nameIn(realpathSync.native(folder), realPathOf(out));
      // A file of ours may have been changed a moment ago, and a directory is too much to list again.
      const fresh = target && !statSync(out, { throwIfNoEntry: false })?.isDirectory() ? [target] : [];
      reporter.now(sources.refresh(files.length <= MOST_REFRESHED_FIRST ? [...files, ...fresh] : fresh));
      const { paths, ...result } = await writer.export(catalogue, { ...request, removals });
      reporter.now(sources.refresh(paths));
      return result;
    }),
  };
  return { calls, recover: () => writer.recover(), finished: () => last };
}
