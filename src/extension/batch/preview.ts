/** Shows a batch as a comparison of captions before and after, and writes it if the user agrees. */

import * as vscode from 'vscode';
import type { EditResult, Words } from '../../protocol/editing';
import { counted } from '../../protocol/wording';
import { allTabs, registerCommand } from '../command';
import {
  agreesToXmp,
  type BatchEdits,
  type PlannedBatch,
  planBatch,
  writeBatch,
} from '../editing/apply-edits';
import { queueChange } from '../editing/undo';
import type { EngineClient } from '../engine-clients';
import { withoutLinks } from '../markup';
import { inform, showRefusals, whileBusy, withCancel } from '../notify';

/** Enough to judge a batch by, and few enough for the editor to compare at once. */
const SHOWN_ITEMS = 1000;
const SHOWN_REFUSALS = 20;

type PreviewSide = 'before' | 'after';

interface PreviewHeading {
  title: string;
  /** What the user should read before applying the batch. */
  caveat?: string;
}

const changedIn = ({ changed, others = [] }: EditResult) =>
  counted(changed.length + others.length, 'caption');

function extentOf(result: EditResult): string {
  if (result.isPartial) return `the first ${changedIn(result)} to change. The rest are being counted…`;
  const part = result.others?.length ? `, of which the first ${SHOWN_ITEMS} are shown` : '';
  return `${changedIn(result)} to change${part}.`;
}

/** One side of a batch's comparison. The two differ only in the captions. */
function previewText({ title, caveat }: PreviewHeading, result: EditResult, side: PreviewSide): string {
  const { changed, refused, buffers } = result;
  const heading = [
    `${title}: ${extentOf(result)}`,
    ...(caveat ? [caveat] : []),
    ...(buffers.length > 0 ? [`${counted(buffers.length, 'unsaved file')} will change in the editor.`] : []),
    'Nothing is written until you choose Apply, above.',
  ];
  const refusals = [
    `${counted(refused.length, 'caption')} cannot be changed:`,
    ...refused.slice(0, SHOWN_REFUSALS).map(({ path, message }) => `  ${path}: ${message}`),
    ...(refused.length > SHOWN_REFUSALS ? [`  and ${refused.length - SHOWN_REFUSALS} more`] : []),
  ];
  const items = changed.map((item) => [item.file, ...linesOf(side === 'before' ? item.before : item)]);
  const blocks = [heading, ...(refused.length > 0 ? [refusals] : []), ...items];
  return `${blocks.map((lines) => lines.join('\n')).join('\n\n')}\n`;
}

function linesOf({ text }: Words): string[] {
  return (text || '(no caption)').split(/\r\n|\r|\n/).map((line) => `  ${line}`);
}

const SCHEME = 'captionwalk-preview';

/** The previews that wait for an answer, by the query of their URIs. */
const waiting = new Map<string, { text(side: PreviewSide): string; answer(apply: boolean): void }>();
const rewritten = new vscode.EventEmitter<vscode.Uri>();

function previewIn(tab: vscode.Tab | undefined): string | undefined {
  const input = tab?.input;
  const isOurs = input instanceof vscode.TabInputTextDiff && input.modified.scheme === SCHEME;
  return isOurs ? input.modified.query : undefined;
}

export function registerPreviews(): vscode.Disposable {
  // A button in a tab's title passes that tab's URI, and a link in the notification its query.
  const answerWith = (apply: boolean) => (given: unknown) => {
    const query = given instanceof vscode.Uri ? given.query : given;
    const id =
      typeof query === 'string' ? query : previewIn(vscode.window.tabGroups.activeTabGroup.activeTab);
    waiting.get(id ?? '')?.answer(apply);
  };
  return vscode.Disposable.from(
    vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
      onDidChange: rewritten.event,
      provideTextDocumentContent: ({ path, query }) =>
        waiting.get(query)?.text(path.startsWith('/before') ? 'before' : 'after') ?? 'This preview is over.',
    }),
    registerCommand('captionwalk.applyPreview', answerWith(true)),
    registerCommand('captionwalk.cancelPreview', answerWith(false)),
    vscode.window.tabGroups.onDidChangeTabs(({ closed }) => {
      for (const id of closed.flatMap((tab) => previewIn(tab) ?? [])) {
        // A tab that is dragged to another group closes in the first.
        if (!allTabs().some((tab) => previewIn(tab) === id)) waiting.get(id)?.answer(false);
      }
    }),
  );
}

/** A progress notification is the only kind that an extension can close. Its one button is Cancel, so Apply is a link. */
function ask(question: string, id: string, answered: Promise<unknown>): void {
  const apply = `command:captionwalk.applyPreview?${encodeURIComponent(JSON.stringify([id]))}`;
  const title = `${withoutLinks(question)} [Apply](${apply} "Apply")`;
  void withCancel(title, (progress, cancelling) => {
    cancelling.onCancellationRequested(() => waiting.get(id)?.answer(false));
    // A full bar does not move, so the notification does not look busy.
    progress.report({ increment: 100 });
    return answered;
  });
}

type PlanWhole = (signal?: AbortSignal) => Thenable<PlannedBatch | undefined>;

/**
 * Shows captions before and after a batch, from its first page on. If the user chooses Apply, however early, it
 * resolves to the whole batch's plan.
 */
async function showPreview(heading: PreviewHeading, first: PlannedBatch, planWhole: PlanWhole) {
  const id = crypto.randomUUID();
  const declined = new AbortController();
  let shown = first.result;
  const answered = new Promise<boolean>((answer) => {
    waiting.set(id, { text: (side) => previewText(heading, shown, side), answer });
  });
  const [before, after] = ['before', 'after'].map((side) =>
    vscode.Uri.from({ scheme: SCHEME, path: `/${side}.caption-preview`, query: id }),
  );

  async function complete(): Promise<PlannedBatch | undefined> {
    const whole = shown.isPartial ? await planWhole(declined.signal) : first;
    if (!whole) return undefined;
    if (waiting.has(id)) {
      shown = whole.result;
      if (whole !== first) for (const uri of [before, after]) rewritten.fire(uri);
      ask(`${heading.title}: change ${changedIn(shown)}?`, id, answered);
    } else showRefusals(whole.result.refused);
    return whole;
  }

  try {
    await vscode.commands.executeCommand('vscode.diff', before, after, 'Caption Preview', {
      preview: false,
      selection: new vscode.Range(0, 0, 0, 0),
    });
    const whole = complete();
    if (await Promise.race([answered, whole.then((plan) => plan && answered)])) return whole;
    declined.abort();
    return undefined;
  } finally {
    waiting.delete(id);
    await vscode.window.tabGroups.close(allTabs().filter((tab) => previewIn(tab) === id));
  }
}

/**
 * Shows what a batch would do, and writes it, with an offer of Undo, if the user chooses Apply. `title` says
 * what it does, as in `Remove “sky”`. False if it was cancelled or would change nothing.
 */
export async function previewThenApply(
  collection: EngineClient,
  title: string,
  request: BatchEdits,
  caveat?: string,
): Promise<boolean> {
  const plan = (signal?: AbortSignal, stopsAtTop?: boolean) =>
    whileBusy('Preparing the preview', () =>
      planBatch(collection, { ...request, top: SHOWN_ITEMS, stopsAtTop }, signal),
    );
  let first = await plan(undefined, true);
  if (first?.result.isPartial && first.result.changed.length === 0) first = await plan();
  if (!first) return false;
  if (first.result.changed.length === 0) {
    if (first.result.refused.length === 0) void inform(`${title}: no caption would change.`);
    showRefusals(first.result.refused);
    return false;
  }
  const whole = await showPreview({ title, caveat }, first, plan);
  if (!whole || !(await agreesToXmp(whole.result))) return false;
  const { batch, result } = whole;

  // A caption that has come to match while the preview was open was not agreed to.
  const agreed = new Set([...result.changed, ...(result.others ?? [])].map(({ file }) => file));
  const edits = batch.edits.map((edit) => ({
    ...edit,
    files: edit.files.filter((file) => agreed.has(file)),
  }));
  const summarise = (outcome: EditResult) => {
    const { buffers } = outcome;
    const unsaved = buffers.length > 0 ? ` (${counted(buffers.length, 'file')} not saved yet)` : '';
    return `${title}: changed ${changedIn(outcome)}${unsaved}.`;
  };
  await whileBusy('Writing captions', () =>
    queueChange(() => writeBatch(collection, { ...batch, edits, title }, summarise)),
  );
  return true;
}
