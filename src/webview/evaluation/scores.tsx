import type { Metric } from '../../protocol/engine';
import { noun } from '../kit/media';
import { share } from './share';

interface Score {
  title: string;
  value: string;
  comparison: string;
  meaning: string;
}

function scoreOf({ metric, ours, baseline }: Metric): Score {
  switch (metric) {
    case 'accuracy':
      return {
        title: 'Accuracy',
        value: share(ours),
        comparison: `${share(baseline)} by frequency`,
        meaning: `The share of the top suggestions that are right, taking as many as the ${noun()} has keywords.`,
      };
    case 'f1@5':
      return {
        title: 'F1@5',
        value: ours.toFixed(2),
        comparison: `${baseline.toFixed(2)} by frequency`,
        meaning:
          'How right and how complete the top five are, from 0 to 1. A rare term counts as much as a common one.',
      };
    case 'keys per keyword':
      return {
        title: ours <= baseline ? 'Keys saved' : 'Extra keys',
        value: share(Math.abs(1 - ours / baseline)),
        comparison: `${ours.toFixed(2)} keys a keyword, ${baseline.toFixed(2)} by frequency`,
        meaning: 'The key presses that it takes to enter your keywords, against completion by frequency.',
      };
  }
}

export function Scores({ metrics }: { metrics: Metric[] }) {
  return (
    <div class="scores">
      {metrics.map(scoreOf).map(({ title, value, comparison, meaning }) => (
        <section key={title} aria-label={title}>
          <h2>{title}</h2>
          <p class="value">{value}</p>
          <p>{comparison}</p>
          <p class="note">{meaning}</p>
        </section>
      ))}
    </div>
  );
}
