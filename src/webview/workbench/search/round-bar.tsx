import { Button, singleClick } from '../../kit/buttons';
import { hasPlayable } from '../../kit/media';
import { hasMarks, verdictOn } from './session';
import type { Searcher } from './use-search';

const legend = [
  ['Y', 'right'],
  ['N', 'wrong'],
  ['U', 'unmark'],
  ['W', 'rest are wrong'],
  ['Enter', 'refine'],
  ['Backspace', 'step back'],
  ['K', 'add keyword'],
  ['O', 'open'],
  ['T', 'terms'],
  ['/', 'filter'],
];

export function RoundBar({ searcher, onStep }: { searcher: Searcher; onStep(): void }) {
  const { session, files } = searcher;
  const { marks, past } = session;
  const button = (label: string, act: () => void, isPossible: boolean, secondary = true) => (
    <Button
      {...{ label, secondary }}
      unavailable={!isPossible}
      onClick={singleClick(() => {
        act();
        onStep();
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
