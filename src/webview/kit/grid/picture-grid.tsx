import { useEffect, useId, useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { Icon } from '../controls';
import { isPlayKey, letterOf } from '../gestures';
import { useViewport } from '../hooks';
import type { PageFolder } from '../host';
import { baseName, namedWithMedium } from '../media';
import { togglePlay } from '../player/playback';
import { layOutGrid } from './grid-layout';
import { GridPicture } from './thumbnail';
import './picture-grid.css';

export interface Badge {
  /** A codicon's name. */
  icon: string;
  label: string;
  tone?: 'good' | 'bad' | 'warning';
}

interface PictureGridProps {
  folder: PageFolder;
  files: string[];
  label: string;
  /** The least width of a cell, in pixels. */
  size: number;
  /** The index of the cell that has the keyboard. */
  position: number;
  onMove(file: string): void;
  selection: string[];
  onSelect(files: string[]): void;
  /** Enter, or a double click. */
  onOpen(file: string): void;
  marksOf(file: string): Badge[];
  /** Tells which cells exist, for marks that have to be asked for. */
  onView?(files: string[]): void;
}

/** Any number of pictures, of which only those in view are elements. Selecting works as in a file manager. */
export function PictureGrid(props: PictureGridProps) {
  const { folder, files, size, position, selection, onSelect } = props;
  const id = useId();
  const { ref, width, height, scrollTop } = useViewport();
  const layout = layOutGrid({ count: files.length, size, width, height });
  const { start, end } = width > 0 ? layout.range(scrollTop) : { start: 0, end: 0 };
  const inView = useMemo(() => files.slice(start, end), [files, start, end]);
  const isAll = selection === files;
  const selected = useMemo(() => (isAll ? { has: () => true } : new Set(selection)), [selection, isAll]);
  /** Where a range starts. */
  const anchor = useRef<string | undefined>(undefined);
  // Both sizes are among those that the engine caches.
  const pixels = size * devicePixelRatio > 224 ? 512 : 256;

  function reveal(index: number): void {
    if (ref.current && width > 0) ref.current.scrollTop = layout.scrollTo(index, ref.current.scrollTop);
  }
  useLayoutEffect(() => reveal(position), [position, files[position], layout.columns, width > 0]);
  useEffect(() => props.onView?.(inView), [inView]);

  function toggle(file: string): void {
    anchor.current = file;
    onSelect(selected.has(file) ? selection.filter((other) => other !== file) : [...selection, file]);
  }

  function moveTo(index: number, { shiftKey, ctrlKey, metaKey }: MouseEvent | KeyboardEvent): void {
    const adding = ctrlKey || metaKey;
    props.onMove(files[index]);
    if (shiftKey) {
      if (anchor.current === undefined || !selected.has(anchor.current)) anchor.current = files[position];
      const from = files.indexOf(anchor.current);
      const range = files.slice(Math.min(from, index), Math.max(from, index) + 1);
      onSelect(adding ? [...new Set([...selection, ...range])] : range);
    } else if (!adding) {
      anchor.current = files[index];
      onSelect([files[index]]);
    }
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { key, altKey, shiftKey } = event;
    const command = event.ctrlKey || event.metaKey;
    const step = {
      ArrowLeft: -1,
      ArrowRight: 1,
      ArrowUp: position < layout.columns ? 0 : -layout.columns,
      ArrowDown: layout.columns,
      // With Ctrl, these switch the editor's tabs.
      PageUp: command ? undefined : -layout.cellsPerPage,
      PageDown: command ? undefined : layout.cellsPerPage,
      Home: -Infinity,
      End: Infinity,
    }[key];
    if (altKey || files.length === 0) return;
    if (step !== undefined) {
      const index = Math.max(0, Math.min(files.length - 1, position + step));
      moveTo(index, event);
      reveal(index);
    } else if (key === ' ') toggle(files[position]);
    else if (key === 'Enter' && !command) props.onOpen(files[position]);
    else if (key === 'Escape' && selection.length > 0) onSelect([]);
    else if (isPlayKey(event)) togglePlay(folder, files[position]);
    else if (command && !shiftKey && letterOf(event) === 'a') onSelect(files);
    else return;
    event.preventDefault();
  }

  function onClick(event: MouseEvent, index: number): void {
    moveTo(index, event);
    if (event.shiftKey) return;
    if (event.ctrlKey || event.metaKey) toggle(files[index]);
    else if (event.detail === 2) props.onOpen(files[index]);
  }

  return (
    <div
      ref={ref}
      class="picture-grid"
      role="listbox"
      aria-label={props.label}
      aria-multiselectable="true"
      aria-activedescendant={position >= start && position < end ? `${id}-${position}` : undefined}
      tabIndex={0}
      data-autofocus
      onKeyDown={onKeyDown}
    >
      <div style={{ height: `${layout.scrollHeight}px` }}>
        {inView.map((file, offset) => {
          const index = start + offset;
          const marks = props.marksOf(file);
          const box = Object.entries(layout.boxOf(index, scrollTop));
          return (
            // biome-ignore lint/a11y/useFocusableInteractive lint/a11y/useKeyWithClickEvents: the grid keeps the keyboard, and names its active cell.
            <div
              key={file}
              id={`${id}-${index}`}
              class={index === position ? 'cell current' : 'cell'}
              role="option"
              title={file}
              aria-label={[namedWithMedium(file), ...marks.map(({ label }) => label)].join(', ')}
              aria-selected={selected.has(file)}
              aria-posinset={index + 1}
              aria-setsize={files.length}
              data-file={file}
              style={Object.fromEntries(box.map(([side, length]) => [side, `${length}px`]))}
              onClick={(event) => onClick(event, index)}
            >
              <GridPicture folder={folder} file={file} pixels={pixels} />
              <bdi class="term">{baseName(file)}</bdi>
              <span class="marks">
                {marks.map(({ icon, label, tone }) => (
                  <span key={label} class={tone} title={label}>
                    <Icon name={icon} />
                  </span>
                ))}
              </span>
            </div>
          );
        })}
      </div>
    </div>
  );
}
