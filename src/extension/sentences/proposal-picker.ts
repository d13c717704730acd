/** The list in which a sentence is written before the user's eyes, continued and chosen. */

import * as vscode from 'vscode';
import type { CallOptions } from '../../protocol/calls';
import type { Proposal } from '../../protocol/sentences';
import { describeProposal, isFinished, messageOf, NO_SENTENCE, quoted } from '../../protocol/wording';
import type { EngineClient } from '../engine-clients';
import { withoutIcons } from '../markup';
import { obtainWriter } from '../status/model-download';
import type { PicturePane } from './picture-pane';

export const CANDIDATES = 5;

/** Each change of the rows is drawn, and read aloud, so a draft is not shown word by word. */
const DRAFT_MS = 250;
/** About as many characters as fit in a row. */
const ROW_LENGTH = 75;
/** Of a long opening that is typed or in a row above, a row repeats this many characters. */
const REPEATED_LENGTH = 20;

interface ProposalPrompt {
  collection: EngineClient;
  title: string;
  pane: PicturePane;
  /** The start of a sentence, which is in the box and is continued at once. */
  typed?: string;
  propose(options: CallOptions & { typed?: string }): Promise<Proposal[]>;
  /** Whether other pictures follow, so that this one can be passed over. */
  skippable?: boolean;
  /** Whether the writing model would be of no use, so that it is not offered. */
  needsNoWriter?: boolean;
}

/** `typed` is what the box held. */
type Chosen = { draft: string; typed: string } | 'skip' | 'stop';

interface ProposalRow extends vscode.QuickPickItem {
  /** What Enter does. A row without it only tells something. */
  action?: 'take' | 'own' | 'write' | 'skip';
  /** All of what the label may cut off. */
  text?: string;
}

const SKIP: ProposalRow = { action: 'skip', label: '$(debug-step-over) Skip This Picture' };

/** The text without its first `count` characters or so, from the start of a word. */
const cutBy = (text: string, count: number) =>
  count <= 0 ? text : `…${text.slice(text.lastIndexOf(' ', count) + 1 || count)}`;

function sharedLength(text: string, other: string): number {
  let length = 0;
  while (length < text.length && text[length] === other[length]) length++;
  return length;
}

/** Paragraphs often open alike, so a row that is too long to show whole starts near where it differs. */
function rowOf(proposal: Proposal, above: string[]): ProposalRow {
  const { text, sources } = proposal;
  const originals = sources.filter((source) => source.text !== text).map((source) => quoted(source.text));
  const detail = `${describeProposal(proposal)}${originals.length > 0 ? ':' : ''} ${originals.join(' ')}`;
  const shared = Math.max(...above.map((other) => sharedLength(text, other)));
  const isCut = text.length > ROW_LENGTH && shared > 2 * REPEATED_LENGTH;
  const label = isCut ? cutBy(text, shared - REPEATED_LENGTH) : text;
  return { action: 'take', text, label: withoutIcons(label), detail: withoutIcons(detail.trim()) };
}

/** One request for candidates. */
interface Attempt {
  typed: string;
  work: AbortController;
  draft?: string;
  remark?: string;
  /** Absent while they are being written. */
  proposals?: Proposal[];
}

class ProposalPicker {
  private readonly pick = vscode.window.createQuickPick<ProposalRow>();
  private attempt?: Attempt;
  /** Candidates outlast typing, for as long as they begin with what is typed. */
  private known: Proposal[] = [];
  private obtained?: Promise<unknown>;
  private redraw?: NodeJS.Timeout;

  constructor(private readonly asked: ProposalPrompt) {}

  run(): Promise<Chosen> {
    const { pick } = this;
    const { title, typed = '', pane } = this.asked;
    // The editor would otherwise sort the rows by their letters, once something is typed.
    Object.assign(pick, { title, ignoreFocusOut: true, sortByLabel: false });
    pick.placeholder = 'Choose a sentence to edit, or type the start of one';
    return new Promise<Chosen>((resolve) => {
      pick.onDidHide(() => resolve('stop'));
      pick.onDidChangeValue(() => this.followTyping());
      pick.onDidChangeActive(([row]) => row?.action === 'take' && pane.showText(row.text ?? ''));
      pick.onDidAccept(() => {
        const { action, text = pick.value } = pick.selectedItems.at(0) ?? {};
        if (action === 'take' || action === 'own') resolve({ draft: text, typed: pick.value });
        else if (action === 'skip') resolve('skip');
        else if (action === 'write') void this.write();
      });
      pick.show();
      // A value that is set before the list shows is selected, and the first key would wipe it.
      pick.value = typed;
      void this.write();
    }).finally(() => {
      this.attempt?.work.abort();
      clearTimeout(this.redraw);
      pick.dispose();
    });
  }

  /** Typing stops the writing, and starts none: a caption server is never called for a keystroke. */
  private followTyping(): void {
    if (this.pick.value === this.attempt?.typed) return;
    this.attempt?.work.abort();
    this.attempt = undefined;
    this.draw();
  }

  private async write(): Promise<void> {
    this.attempt?.work.abort();
    const attempt: Attempt = { typed: this.pick.value, work: new AbortController() };
    this.attempt = attempt;
    this.draw();
    const proposals = await this.propose(attempt).catch((error) => {
      attempt.remark = messageOf(error);
      return [];
    });
    if (attempt.work.signal.aborted) return;
    this.known = attempt.proposals = proposals;
    this.draw();
  }

  private async propose(attempt: Attempt): Promise<Proposal[]> {
    const { collection, propose } = this.asked;
    const { signal } = attempt.work;
    const onProgress: CallOptions['onProgress'] = (update) => {
      if (signal.aborted || attempt.proposals) return;
      Object.assign(attempt, update);
      this.redraw ??= setTimeout(() => this.draw({ keepsPlace: true }), DRAFT_MS);
    };
    const options = { typed: attempt.typed.trim() ? attempt.typed : undefined, signal, onProgress };
    if (!this.asked.needsNoWriter) this.obtained ??= obtainWriter(collection);
    await this.obtained;
    const wasReady = collection.status?.phase === 'ready';
    const proposals = await propose(options);
    if (proposals.length > 0 || wasReady || attempt.draft !== undefined) return proposals;
    // With no model to write, sentences come from similar pictures, which may not have been looked at yet.
    await collection.engine.settled({ meanings: false, signal });
    return propose(options);
  }

  private draw({ keepsPlace = false } = {}): void {
    const { pick, attempt } = this;
    clearTimeout(this.redraw);
    this.redraw = undefined;
    const place = pick.items.indexOf(pick.activeItems[0]);
    const rows = [...this.rows(), ...(this.asked.skippable ? [SKIP] : [])];
    pick.busy = attempt !== undefined && !attempt.proposals;
    pick.items = rows.map((row) => ({ ...row, alwaysShow: true }));
    // While a draft is on show it has the selection, so that an early Enter takes nothing.
    const first = pick.busy ? 0 : rows.findIndex(({ action }) => action);
    pick.activeItems = [pick.items[keepsPlace && place >= 0 ? place : first]];
    this.asked.pane.showText(rows[0].text ?? pick.value);
  }

  private rows(): ProposalRow[] {
    const { attempt } = this;
    const typed = this.pick.value;
    const own: ProposalRow = {
      action: 'own',
      label: `$(edit) ${typed ? 'Keep What I Typed' : 'Write My Own'}`,
    };
    if (attempt && !attempt.proposals) {
      const { draft = '' } = attempt;
      const label = withoutIcons(cutBy(draft, draft.length - ROW_LENGTH)) || 'Looking at the picture…';
      const detail = 'Writing. Nothing is checked yet, and Escape stops it.';
      return [{ text: draft, label: `$(ellipsis) ${label}`, detail }, own];
    }

    const fitting = this.known.filter(({ text }) => text.startsWith(typed) && text !== typed);
    const candidates = fitting.map((proposal, index) =>
      rowOf(proposal, [typed, ...fitting.slice(0, index).map(({ text }) => text)]),
    );
    if (attempt) {
      const { remark = NO_SENTENCE } = attempt;
      const note = { text: remark, label: `$(info) ${withoutIcons(remark)}` };
      return candidates.length > 0 ? [...candidates, own, ...(attempt.remark ? [note] : [])] : [note, own];
    }
    const label = typed ? '$(sparkle) Continue What I Typed' : '$(sparkle) Suggest a Sentence';
    const write: ProposalRow = { action: 'write', label };
    return isFinished(typed) ? [own, write, ...candidates] : [...candidates, write, own];
  }
}

/** Opens at once. The user can type or leave at any time, which stops the engine's work. */
export const chooseProposal = (asked: ProposalPrompt) => new ProposalPicker(asked).run();
