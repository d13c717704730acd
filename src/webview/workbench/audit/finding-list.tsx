import type { RefObject } from 'preact';
import { useId, useLayoutEffect, useState } from 'preact/hooks';
import { Icon } from '../../kit/buttons';
import { Thumbnail } from '../../kit/grid/thumbnail';
import type { PageFolder } from '../../kit/host';
import { KINDS } from './kinds';
import { type FindingRow, headingOf, pictureOf } from './rows';

const ROW_PIXELS = 52;

interface FindingListProps {
  folder: PageFolder;
  label: string;
  rows: FindingRow[];
  index: number;
  element: RefObject<HTMLDivElement | null>;
  onSelect(index: number): void;
}

/** Draws only the rows in view, and the selected one. */
export function FindingList({ folder, label, rows, index, element, onSelect }: FindingListProps) {
  const id = useId();
  const [top, setTop] = useState(0);
  const first = Math.max(0, Math.floor(top / ROW_PIXELS) - 2);
  const inView = Array.from({ length: Math.ceil(screen.height / ROW_PIXELS) + 4 }, (_, at) => first + at);
  const drawn = [...new Set([...inView, index])].filter((at) => rows[at]).sort((a, b) => a - b);

  useLayoutEffect(() => {
    document.getElementById(`${id}-${index}`)?.scrollIntoView({ block: 'nearest' });
  }, [index, label]);

  function onKeyDown(event: KeyboardEvent): void {
    const page = Math.floor((element.current?.clientHeight ?? 0) / ROW_PIXELS);
    const steps = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: page,
      PageUp: -page,
      End: Infinity,
      Home: -Infinity,
    };
    const step = new Map(Object.entries(steps)).get(event.key);
    if (step === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    onSelect(Math.max(0, Math.min(rows.length - 1, index + step)));
  }

  return (
    <div
      ref={element}
      class="finding-list"
      role="listbox"
      aria-label={label}
      aria-activedescendant={rows[index] && `${id}-${index}`}
      tabIndex={0}
      data-autofocus
      style={{ '--row': `${ROW_PIXELS}px`, '--rows': rows.length }}
      onScroll={({ currentTarget }) => setTop(currentTarget.scrollTop)}
      onKeyDown={onKeyDown}
    >
      {drawn.map((at) => {
        const row = rows[at];
        const picture = pictureOf(row);
        return (
          // biome-ignore lint/a11y/useFocusableInteractive: the list keeps the focus, and names its active option.
          <div
            key={row.finding.id}
            id={`${id}-${at}`}
            role="option"
            aria-selected={at === index}
            aria-posinset={at + 1}
            aria-setsize={rows.length}
            style={{ top: `${at * ROW_PIXELS}px` }}
            onMouseDown={() => onSelect(at)}
          >
            {picture ? (
              <Thumbnail folder={folder} file={picture} pixels={96} />
            ) : (
              <span class="thumbnail">
                <Icon name={KINDS[row.finding.kind].icon} />
              </span>
            )}
            <bdi class="term">{headingOf(row)}</bdi>
            <span class="term reason">{row.finding.reason}</span>
          </div>
        );
      })}
    </div>
  );
}
