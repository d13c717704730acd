/** A page's Undo and Redo. The history itself is the engine's: a page only asks for a step, and hears of it. */

import { useLayoutEffect, useState } from 'preact/hooks';
import type { Direction } from '../../protocol/history';
import type { Step } from '../../protocol/page';
import { announce } from './announcer';
import { queueChange } from './caption-store';
import { Icon, IconButton } from './controls';
import { letterOf } from './gestures';
import { useAnswer, usePageKeys } from './hooks';
import type { PageFolder } from './host';
import { undoesTyping } from './input/typing';
import './history.css';

/** Undo for a decision that changed nothing and so is not in the history, such as a skipped screenful. */
export interface LocalUndo {
  title: string;
  /** The history's last entry at the time. A later entry is undone first. */
  after: string | undefined;
  go(): void;
}

/** What the view on show adds to Undo. */
interface ViewHistory {
  /** Runs a step behind the changes that the view has yet to send, or it would undo the one before them. */
  enqueue?(step: () => Promise<void>): Promise<unknown>;
  localUndo?: LocalUndo;
}

let view: ViewHistory = {};
let redrawBar: (() => void) | undefined;
const listeners = new Set<(step: Step) => void>();

export function useViewHistory(history: ViewHistory): void {
  useLayoutEffect(() => {
    view = history;
    return () => {
      view = {};
    };
  });
  useLayoutEffect(() => {
    redrawBar?.();
    return () => redrawBar?.();
  }, [history.localUndo?.title, history.localUndo?.after]);
}

/** Hears of every undo and redo in the window. Returns a function that stops it. */
export function onStep(listener: (step: Step) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** The page's answer to the host's `stepped`. */
export function stepped(step: Step): void {
  for (const listener of [...listeners]) listener(step);
  announce(`${step.direction === 'undo' ? 'Undone' : 'Redone'}: ${step.title}`);
}

export const lastEntryOf = async (folder: PageFolder) => (await folder.history()).undo?.batch;

function directionOf(event: KeyboardEvent): Direction | undefined {
  const { ctrlKey, metaKey, shiftKey, altKey, target } = event;
  if (event.defaultPrevented || altKey || !(ctrlKey || metaKey) || undoesTyping(target)) return undefined;
  if (letterOf(event) === 'z') return shiftKey ? 'redo' : 'undo';
  return letterOf(event) === 'y' && !shiftKey ? 'redo' : undefined;
}

interface UndoBarProps {
  folder: PageFolder;
  revision: number;
  /** The part of the collection that the page is about. */
  directory?: string;
}

/** Says what Ctrl+Z will take back, and takes the keys of undo and redo. A page has one. */
export function UndoBar({ folder, revision, directory }: UndoBarProps) {
  const [drawn, redraw] = useState({});
  redrawBar = () => redraw({});
  const { value: { undo, redo } = {} } = useAnswer(() => folder.history(), [folder], [revision, drawn]);
  const title = view.localUndo && view.localUndo.after === undo?.batch ? view.localUndo.title : undo?.title;

  async function step(direction: Direction): Promise<void> {
    const ask = async () => {
      const { localUndo } = view;
      if (direction === 'undo' && localUndo && localUndo.after === (await lastEntryOf(folder)))
        localUndo.go();
      else await folder.step(direction, directory);
    };
    await (view.enqueue ?? queueChange)(ask);
    redraw({});
  }

  usePageKeys((event) => {
    const direction = directionOf(event);
    if (!direction) return;
    event.preventDefault();
    // The editor listens on the window, and would run its own undo as well.
    event.stopPropagation();
    // Holding the key down must not take back an hour's work.
    if (!event.repeat) void step(direction);
  });

  const label = title === undefined ? 'Nothing to undo' : `Undo: ${title}`;
  return (
    <section class="undo-bar" aria-label="Undo and redo">
      <button
        type="button"
        class="undo"
        title={label}
        aria-disabled={title === undefined}
        onClick={title === undefined ? undefined : () => step('undo')}
      >
        <Icon name="discard" />
        <span class="title">{label}</span>
      </button>
      <IconButton
        icon="redo"
        label={redo ? `Redo: ${redo.title}` : 'Nothing to redo'}
        unavailable={!redo}
        onClick={() => step('redo')}
      />
    </section>
  );
}
