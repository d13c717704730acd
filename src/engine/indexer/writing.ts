import { randomUUID } from 'node:crypto';
import { statSync } from 'node:fs';
import { basename, isAbsolute, join, posix, resolve } from 'node:path';
import pLimit from 'p-limit';
import { termOf } from '../../captions/index';
import { leafOf } from '../../captions/term';
import { sentenceWords } from '../../captions/text/sentence-terms';
import { CaptionWriter } from '../../editing/caption-writer';
import { renamed } from '../../editing/history/renames';
import type { Audit, Finding } from '../../protocol/audit';
import type { Editing, EditRequest, EditResult, KeywordEdit, Words } from '../../protocol/editing';
import type { FolderRules } from '../../protocol/engine';
import type { Direction, UndoOptions } from '../../protocol/history';
import { counted } from '../../protocol/wording';
import type { Workbench } from '../../protocol/workbench';
import { referencesTo } from '../../scan/references';
import { nameIn, realPath, realPathOf } from '../../store/paths';
import { DismissedFindings } from '../../user-data/dismissed-findings';
import { Removals } from '../../user-data/removals';
import { repairsFor } from '../audit/files';
import type { ChangeFeed } from './change-feed';
import type { IndexerContext } from './indexer';

const KEYWORDS_NAMED = 3;

/** One item by its name, and several by their number. */
const named = (files: string[], noun = 'item') =>
  files.length === 1 ? posix.basename(files[0]) : counted(files.length, noun);

function quoted(keywords: string[]): string {
  const distinct = [...new Set(keywords)];
  if (distinct.length > KEYWORDS_NAMED) return counted(distinct.length, 'keyword');
  return distinct.map((keyword) => `“${keyword}”`).join(', ');
}

const dismissalTitle = (files: string[], terms: string[], dismissed = true) =>
  `${dismissed ? 'Dismiss' : 'Bring back'} ${quoted(terms)} for ${named(files)}`;

const reviewTitle = (files: string[]) => `Mark ${named(files)} as reviewed`;

const ADDRESSING = ['files', 'language', 'expects'];

/** What the history calls an edit. */
function editTitle({ title, edits, dismiss }: EditRequest, changed: string[]): string {
  if (title) return title;
  if (changed.length === 0) {
    if (dismiss?.files.length) return dismissalTitle(dismiss.files, [dismiss.term]);
    return reviewTitle([...new Set(edits.flatMap(({ files }) => files))]);
  }
  const steps = new Set<string>();
  for (const edit of edits) {
    for (const [step, value] of Object.entries(edit))
      if (!ADDRESSING.includes(step) && (Array.isArray(value) ? value.length : value)) steps.add(step);
  }
  const only = (step: keyof KeywordEdit) => steps.size === 1 && steps.has(step);
  const captions = named(changed, 'caption');
  if (only('add')) return `Add ${quoted(edits.flatMap(({ add = [] }) => add))} to ${captions}`;
  if (only('remove')) return `Remove ${quoted(edits.flatMap(({ remove = [] }) => remove))} from ${captions}`;
  if (only('rename')) {
    const renames = edits.flatMap(({ rename = [] }) => rename);
    const [from, to] = [renames.map((each) => each.from), renames.map((each) => each.to)];
    return `Rename ${quoted(from)} to ${quoted(to)} in ${captions}`;
  }
  return changed.length === 1 ? `Edit the caption of ${captions}` : `Edit ${captions}`;
}

/**
 * The parts that an edit's new sentences have come to read as. One may be several, or open with what reads as a
 * keyword. Parts are compared by their words, since a person's sentence may have gained a full stop.
 */
function proseIn(after: Words & { before: Words }, { set = {}, add = [] }: KeywordEdit): string[] {
  const wording = (text: string) => sentenceWords(text).join(' ');
  const { keywords, sentences } = after.before;
  const staying = [
    ...keywords.filter((each) => set.keywords?.includes(each) ?? true),
    ...sentences.filter((each) => set.sentences?.includes(each)),
  ];
  const others = new Set([...staying, ...add].map(wording));
  return [...after.keywords, ...after.sentences].filter((part) => !others.has(wording(part)));
}

/** Up to this many items are looked at again before an edit, in case their files are newer than our news. */
const MOST_REFRESHED_FIRST = 100;

/** Names a batch's directory in the trash so that people can find it. */
const trashName = (root: string) =>
  `${new Date().toISOString().slice(0, 19).replaceAll(':', '-')} ${basename(root).slice(0, 40)} ${randomUUID().slice(0, 8)}`;

/** The indexer's calls that write, one at a time: a batch is planned on what the one before it left. */
export function writingFor(context: IndexerContext, reporter: ChangeFeed) {
  const { options, store, sources, preferences, reviews } = context;
  const { folder, encoding, confined, author } = options;
  const catalogue = sources.own;
  const writer = new CaptionWriter(folder, store.userData, encoding, confined, author);
  const removals = new Removals(realPathOf(folder), store.userData);
  const entriesOf = (files: string[]) => files.flatMap((file) => catalogue.entries.get(file) ?? []);
  const dismissedFindings = new DismissedFindings(preferences.findings, folder, catalogue.entries);
  const dismiss = (files: string[], term: string, dismissed = true) =>
    preferences.dismiss(
      files.map((file) => catalogue.entries.get(file) ?? { file }),
      term,
      dismissed,
    );
  const oneAtATime = pLimit(1);
  const queued =
    <Args extends unknown[], Result>(write: (...args: Args) => Result | Promise<Result>) =>
    (...args: Args) =>
      oneAtATime(write, ...args);

  async function edit(
    request: EditRequest & { paths?: Record<string, string> },
  ): Promise<EditResult & { unread: string[] }> {
    const files = request.edits.flatMap((each) => each.files);
    const isExacting = request.edits.some(({ expects }) => expects !== undefined);
    if (isExacting || files.length <= MOST_REFRESHED_FIRST) reporter.now(sources.refresh(files));
    // What a person adds by name is theirs. What an unreviewed keyword is renamed to is still ours.
    const added = new Set(
      request.suggested
        ? []
        : request.edits.flatMap(({ add = [] }) => add.map((keyword) => termOf(leafOf(keyword)))),
    );
    const byHand = !request.suggested && request.edits.some(({ set }) => set);
    const ours = (term: string) => !byHand && !added.has(leafOf(term));
    const setting = request.suggested ? request.edits.filter(({ set }) => set?.sentences) : [];
    const written = new Map(setting.flatMap((each) => each.files.map((file) => [file, each])));
    const { paths, ...result } = await writer.edit(catalogue, request, ({ changed, refused }) => ({
      title: editTitle(
        request,
        changed.map(({ file }) => file),
      ),
      note() {
        const changes = changed.flatMap((after) => {
          const edit = written.get(after.file);
          const prose = edit && proseIn(after, edit);
          return entriesOf([after.file]).map((entry) => ({ entry, after, ours, prose }));
        });
        reviews.beforeEdit(changes, request.suggested === true);
        removals.beforeEdit(changes);
        if (request.dismiss) dismiss(request.dismiss.files, request.dismiss.term);
        if (!request.reviewed) return;
        const untouched = new Set(refused.map(({ file }) => file));
        reviews.clear(entriesOf(files.filter((file) => !untouched.has(file))));
      },
    }));
    if (request.suggested) reporter.touch(result.changed.map(({ file }) => file));
    if (request.reviewed) reporter.touch(files);
    // A command that edits and exits has no use for reading thousands of files again.
    const unread = options.captionsOnly ? paths : [];
    if (!request.dryRun && unread.length === 0) reporter.now(sources.refresh(paths));
    const { top } = request;
    if (top === undefined) return { ...result, unread };
    const others = result.changed.slice(top).map(({ file, paths }) => ({ file, paths }));
    return { ...result, changed: result.changed.slice(0, top), others, unread };
  }

  function notesFollow(destination: (path: string) => string | undefined): void {
    const { rules, dismissals, findings } = preferences;
    for (const notes of [reviews.notes, removals.notes, rules, dismissals, findings])
      notes.follow(destination);
  }

  async function relocate(...[files, to, unsaved = [], joins]: Parameters<Workbench['relocate']>) {
    if (to !== 'trash' && !isAbsolute(to.directory))
      throw new Error(`${to.directory} is not an absolute path.`);
    const root = realPath(folder);
    const directory = realPathOf(to === 'trash' ? join(store.trash, trashName(root)) : resolve(to.directory));
    const destinationOf = (file: string) => join(directory, to === 'trash' ? file : basename(file));
    const leaving = files.filter((file) => destinationOf(file) !== join(root, file));
    reporter.now(sources.refresh(leaving));
    const { moved, paths, ...result } = writer.relocate(
      catalogue,
      leaving,
      destinationOf,
      unsaved,
      (moving) => ({
        title: `Move ${named(moving)} to ${to === 'trash' ? 'the trash' : basename(directory)}`,
        joins,
      }),
    );
    const destinations = new Map(moved.map((file) => [join(root, file), destinationOf(file)]));
    notesFollow((path) => destinations.get(path));
    reporter.now(sources.refresh(paths));
    const moves = moved.map((from) => ({
      from,
      to: nameIn(root, destinationOf(from)) ?? destinationOf(from),
    }));
    return { ...result, moves };
  }

  async function step(direction: Direction, request: UndoOptions = {}) {
    const { paths, moves = [], ...result } = await writer.step(direction, request, catalogue);
    if (request.dryRun) return result;
    const destinations = new Map(moves.map(({ from, to }) => [from, to]));
    if (moves.length > 0) notesFollow((path) => destinations.get(path));
    const changes = sources.refresh(paths);
    reporter.touch(result.restored.filter((file) => catalogue.entries.has(file)));
    reporter.now(changes);
    if (moves.length === 0) return result;
    const root = realPath(folder);
    const nameOf = (path: string) => nameIn(root, path) ?? path;
    return { ...result, moves: moves.map(({ from, to }) => ({ from: nameOf(from), to: nameOf(to) })) };
  }

  /** An action that changes only notes. `marked` are the items whose review marks it may change. */
  function record(title: string, note: () => void, marked: string[] = []) {
    const batch = writer.note({ title, note });
    reporter.touch(marked);
    reporter.now();
    return batch ? { batch } : {};
  }

  const calls = {
    relocate: queued(relocate),
    edit: queued(edit),

    unreviewedProse: (file: string) => entriesOf([file]).flatMap((entry) => reviews.unreviewedProse(entry)),

    history: queued(() => writer.history()),
    step: queued(step),

    repair: queued(
      async (...[findings, unsaved = [], { dryRun, joins } = {}]: Parameters<Audit['repair']>) => {
        reporter.now(sources.refresh(findings.flatMap(({ path, file }) => path ?? file ?? [])));
        const repairs = repairsFor(context, findings);
        const emptied = repairs.filter(({ remove, rename }) => remove || rename).map(({ file }) => file);
        const repaired = repairs.map(({ path }) => path);
        const action = {
          joins,
          title: `Repair ${named(repaired, 'caption file')}`,
          note: () => catalogue.outputs.beforeWriting(emptied),
        };
        const { paths, ...result } = writer.repair(repairs, unsaved, dryRun ? undefined : action);
        reporter.now(sources.refresh(paths));
        return result;
      },
    ),

    markReviewed: queued((files: string[], implied?: boolean) => {
      const clear = () => reviews.clear(entriesOf(files));
      if (implied) clear();
      else writer.note({ title: reviewTitle(files), note: clear });
      reporter.touch(files);
      reporter.now();
    }),

    markUnreviewed: queued((files: string[]) => {
      record(`Mark ${named(files)} for review`, () => reviews.request(entriesOf(files)), files);
    }),

    dismiss: queued((file: string, terms: string[], dismissed: boolean) => {
      record(dismissalTitle([file], terms, dismissed), () => {
        for (const term of terms) dismiss([file], term, dismissed);
      });
    }),

    /** The finding that an item lacks a term is dismissed as that term. */
    dismissFindings: queued((findings: Finding[], dismissed: boolean) =>
      record(`${dismissed ? 'Dismiss' : 'Bring back'} ${counted(findings.length, 'finding')}`, () => {
        for (const finding of findings) {
          const { kind, file = '', term = '' } = finding;
          if (kind === 'missing') dismiss([file], term, dismissed);
          else dismissedFindings.set(finding, dismissed);
        }
      }),
    ),

    setRules: queued((directory: string, rules: Partial<FolderRules>) => {
      const title = `Change the rules of ${basename(resolve(folder, directory))}`;
      record(title, () => preferences.setRules(directory, rules));
    }),

    moved: queued(async (...[moves, unsaved]: Parameters<Editing['moved']>) => {
      const root = realPath(folder);
      const renames = new Map(moves.map(({ from, to }) => [join(root, from), join(root, to)]));
      notesFollow((path) => renamed(renames, path));
      writer.follow(renames);
      const { paths, buffers, refused } = await writer.renameRows(catalogue, moves, unsaved);
      const changes = sources.refresh([...moves.flatMap(({ from, to }) => [from, to]), ...paths]);
      reporter.touch(moves.map(({ to }) => to).filter((file) => catalogue.entries.has(file)));
      reporter.now(changes);
      return { buffers, refused };
    }),

    references: (term: string, unsaved: Record<string, string> = {}, language?: string) =>
      referencesTo(term, catalogue.entries.values(), options, unsaved, language),

    export: queued(async (request: Parameters<Editing['export']>[0] & { files: string[] }) => {
      const { files, out } = request;
      const target = nameIn(realPath(folder), realPathOf(out));
      // A file of ours may have been changed a moment ago, and a directory is too much to list again.
      const fresh = target && !statSync(out, { throwIfNoEntry: false })?.isDirectory() ? [target] : [];
      reporter.now(sources.refresh(files.length <= MOST_REFRESHED_FIRST ? [...files, ...fresh] : fresh));
      const { paths, ...result } = await writer.export(
        catalogue,
        { ...request, removals },
        `Export ${named(files, 'caption')} to ${basename(out)}`,
      );
      reporter.now(sources.refresh(paths));
      return result;
    }),
  };
  return { calls, recover: () => writer.recover(), finished: () => oneAtATime(() => {}) };
}
