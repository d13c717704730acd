/** A round's results, and the keys and buttons that mark them right or wrong. */

import { useState } from 'preact/hooks';
import { Button, singleClick } from '../../kit/controls';
import { focusOn, isShortcut, letterOf } from '../../kit/gestures';
import { type Badge, PictureGrid } from '../../kit/grid/picture-grid';
import { useKept } from '../../kit/host';
import { hasPlayable, noun } from '../../kit/media';
import {
  hasMarks,
  type ResultPage,
  type Searcher,
  type SearchProps,
  type Verdict,
  verdictOn,
} from './use-search';

const legend = [
  ['Y', 'right'],
  ['N', 'wrong'],
  ['U', 'unmark'],
  ['W', 'rest are wrong'],
  ['Enter', 'refine'],
  ['Backspace', 'step back'],
  ['K', 'add keyword'],
  ['O', 'open'],
  ['S', 'words'],
  ['T', 'terms'],
  ['/', 'filter'],
];

function RoundBar({ searcher }: { searcher: Searcher }) {
  const { session, files } = searcher;
  const { marks, past } = session;
  const button = (label: string, act: () => void, isPossible: boolean, secondary = true) => (
    <Button
      {...{ label, secondary }}
      unavailable={!isPossible}
      onClick={singleClick(() => {
        act();
        focusOn('.picture-grid');
      })}
    />
  );
  const hasRest = files.some((file) => !verdictOn(session, file));

  return (
    <div class="toolbar round-bar">
      {button('Refine', searcher.refine, hasMarks(marks), false)}
      {button('The Rest Are Wrong', searcher.markRestWrong, hasRest)}
      {button('Step Back', searcher.stepBack, past.length > 0)}
      <h2>Round {past.length + 1}</h2>
      <span class="quiet">
        {hasMarks(marks)
          ? `${marks.right.length} right, ${marks.wrong.length} wrong`
          : 'Click once for right, twice for wrong'}
      </span>
      <section class="keys quiet" aria-label="Keys">
        {[...(hasPlayable() ? [['P', 'play']] : []), ...legend].map(([key, meaning]) => (
          <span key={key}>
            <kbd>{key}</kbd> {meaning}
          </span>
        ))}
      </section>
    </div>
  );
}

const badges: Record<Verdict, Badge> = {
  right: { icon: 'check', label: 'right', tone: 'good' },
  wrong: { icon: 'close', label: 'wrong', tone: 'bad' },
};
const afterClick = { unmarked: 'right', right: 'wrong', wrong: undefined } as const;
const ignore = () => {};

/** A round's results in the gallery's grid, where marking takes the place of selecting. */
export function Results({ folder, searcher }: Pick<SearchProps, 'folder' | 'searcher'>) {
  const { session, files, isLoading } = searcher;
  const [size] = useKept('cell size', 128);
  const [cursor, setCursor] = useState<{ page?: ResultPage; file?: string }>({});
  const position = cursor.page === session.page ? Math.max(0, files.indexOf(cursor.file ?? '')) : 0;
  const moveTo = (file: string) => setCursor({ page: session.page, file });
  const cycle = (file: string) => searcher.mark(file, afterClick[verdictOn(session, file) ?? 'unmarked']);

  const onCurrent = (act: (file: string) => unknown) => () => files.length > 0 && act(files[position]);
  const judge = (verdict: Verdict | undefined) =>
    onCurrent((file) => {
      searcher.mark(file, verdict);
      moveTo(files[position + 1] ?? file);
    });
  const keys = new Map<string, () => unknown>([
    ['y', judge('right')],
    ['n', judge('wrong')],
    ['u', judge(undefined)],
    [' ', onCurrent(cycle)],
    ['o', onCurrent(folder.open)],
    ['w', searcher.markRestWrong],
    ['Enter', searcher.refine],
    ['Backspace', searcher.stepBack],
    ['k', () => focusOn('.inspector .keyword-input input')],
    ['s', () => focusOn('.search-text')],
    ['t', () => focusOn('.toolbar .keyword-input input')],
    ['/', () => focusOn('.filter input')],
  ]);

  function onKeyDown(event: KeyboardEvent): void {
    const action = keys.get(letterOf(event) ?? event.key);
    if (!action || isShortcut(event)) return;
    event.preventDefault();
    // Holding a key down must not judge pictures that nobody has looked at.
    if (!event.repeat) action();
  }

  function onClick({ target }: MouseEvent): void {
    const file = target instanceof Element && target.closest('[data-file]')?.getAttribute('data-file');
    if (file) cycle(file);
  }

  return (
    <div class="results">
      {/* biome-ignore lint/a11y/noStaticElementInteractions: the events come from the grid inside. */}
      <div class="pictures" aria-busy={isLoading} onKeyDown={onKeyDown} onClick={onClick}>
        <PictureGrid
          {...{ folder, files, size, position }}
          label="Results"
          selection={session.marks.right}
          onMove={moveTo}
          onSelect={ignore}
          onOpen={ignore}
          marksOf={(file) => {
            const verdict = verdictOn(session, file);
            return verdict ? [badges[verdict]] : [];
          }}
        />
        {files.length === 0 && !searcher.failure && <p class="empty quiet">{whyEmpty(searcher)}</p>}
      </div>
      <RoundBar searcher={searcher} />
    </div>
  );
}

function whyEmpty({ isLoading, usesText, session: { page, past } }: Searcher): string {
  if (isLoading) return 'Searching…';
  if (!page?.complete) return `No results yet: the ${noun()}s have not all been read.`;
  if (usesText && !page.understood && past.length === 0)
    return `No caption or file name has these words${page.where ? ' under this filter' : ''}.`;
  return page.where ? `No other ${noun()} matches the filter.` : `No ${noun()} is left to judge.`;
}
