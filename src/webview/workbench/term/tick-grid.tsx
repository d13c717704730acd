/** A grid of items to tick, with the buttons and keys that confirm or skip it. */

import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Button, Icon, singleClick } from '../../kit/controls';
import { isPlayKey, letterOf } from '../../kit/gestures';
import { Thumbnail } from '../../kit/grid/thumbnail';
import type { PageFolder } from '../../kit/host';
import { baseName, hasPlayable } from '../../kit/media';
import { togglePlay } from '../../kit/player/playback';
import './tick-grid.css';

interface FooterAction {
  label: string;
  /** Absent while the step cannot be taken. */
  act?(): unknown;
}

interface Steps {
  confirm: FooterAction;
  skip: FooterAction;
}

/** Enter confirms and Page Down skips, unless what has the keyboard has a use for the key. */
export const stepKeys = (steps: Steps) => (event: KeyboardEvent) => {
  const { key, target, ctrlKey, shiftKey, altKey } = event;
  const isTyping = target instanceof HTMLInputElement && target.value !== '';
  if (event.defaultPrevented || isTyping || altKey || shiftKey) return;
  const step =
    (key === 'Enter' && !(target instanceof HTMLButtonElement) && steps.confirm.act) ||
    // With Ctrl, this switches the editor's tabs.
    (key === 'PageDown' && !ctrlKey && steps.skip.act);
  if (!step) return;
  event.preventDefault();
  // Holding a key down must not decide on pictures that nobody has seen.
  if (!event.repeat) step();
};

/** The buttons under a `TickGrid`. The first is the main one. */
export function TickFooter({ steps, keys }: { steps: FooterAction[]; keys: string }) {
  return (
    <div class="toolbar tick-footer">
      {steps.map(({ label, act }, index) => (
        <Button
          key={index}
          label={label}
          secondary={index > 0}
          unavailable={!act}
          onClick={singleClick(() => act?.())}
        />
      ))}
      <span class="quiet">
        {hasPlayable() && 'P plays · '}
        {keys}
      </span>
    </div>
  );
}

const pixels = 384;

interface TickGridProps {
  folder: PageFolder;
  label: string;
  cells: { file: string; note?: string }[];
  ticked: string[];
  onTick(files: string[]): void;
  /** The codicon that says what a tick will do. */
  icon: string;
  takesFocus?: boolean;
}

/** A few pictures to tick: one by Space or a click, all up to one with Shift, and all or none by Ctrl+A. */
export function TickGrid({ folder, label, cells, ticked, onTick, icon, takesFocus }: TickGridProps) {
  const id = useId();
  const grid = useRef<HTMLDivElement>(null);
  const files = cells.map(({ file }) => file);
  const [activeFile, setActiveFile] = useState<string>();
  const active = Math.max(0, files.indexOf(activeFile ?? ''));
  useLayoutEffect(() => grid.current?.children[active]?.scrollIntoView({ block: 'nearest' }), [active]);

  function tick(index: number, upToIt: boolean): void {
    setActiveFile(files[index]);
    onTick(files.filter((file, at) => (upToIt ? at <= index : ticked.includes(file) !== (at === index))));
  }

  function onKeyDown(event: KeyboardEvent & { currentTarget: HTMLElement }): void {
    const { key, altKey, ctrlKey, metaKey, shiftKey } = event;
    const columns = getComputedStyle(event.currentTarget).gridTemplateColumns.split(' ').length;
    const steps: Record<string, number> = {
      ArrowLeft: -1,
      ArrowRight: 1,
      ArrowUp: -columns,
      ArrowDown: columns,
      Home: -active,
      End: files.length - 1 - active,
    };
    if (altKey || files.length === 0) return;
    if ((ctrlKey || metaKey) && letterOf(event) === 'a') onTick(ticked.length < files.length ? files : []);
    else if (key === ' ') tick(active, shiftKey);
    else if (isPlayKey(event)) togglePlay(folder, files[active]);
    else if (key in steps) setActiveFile(files[active + steps[key]] ?? files[active]);
    else return;
    event.preventDefault();
  }

  return (
    <div
      ref={grid}
      class="tick-grid"
      role="listbox"
      aria-label={label}
      aria-multiselectable="true"
      aria-activedescendant={files.length > 0 ? `${id}-${active}` : undefined}
      tabIndex={0}
      data-autofocus={takesFocus}
      onKeyDown={onKeyDown}
    >
      {cells.map(({ file, note }, index) => (
        // biome-ignore lint/a11y/useFocusableInteractive lint/a11y/useKeyWithClickEvents: the grid has the keyboard.
        <div
          key={file}
          id={`${id}-${index}`}
          class={index === active ? 'active' : undefined}
          role="option"
          aria-selected={ticked.includes(file)}
          aria-labelledby={`${id}-${index}-legend`}
          title={file}
          data-file={file}
          onClick={({ shiftKey }) => tick(index, shiftKey)}
        >
          <Thumbnail folder={folder} file={file} pixels={pixels} />
          <span class="tick">
            <Icon name={icon} />
          </span>
          <span id={`${id}-${index}-legend`} class="legend">
            <bdi class="term">{baseName(file)}</bdi> {note}
          </span>
        </div>
      ))}
    </div>
  );
}
