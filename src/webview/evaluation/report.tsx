/** The evaluation report: the scores, the learning curve and the weakest terms. */

import type { Evaluation, Metric } from '../../protocol/engine';
import type { EvaluationReport } from '../../protocol/evaluation';
import { counted } from '../../protocol/wording';
import { noun } from '../kit/media';

const share = (fraction: number) => `${Math.round(fraction * 100)}%`;

const SERIES = [
  { name: 'ours', label: 'Captionwalk' },
  { name: 'baseline', label: 'By frequency' },
] as const;

/** The plotting area, in the units of a 720 by 270 view box. */
const [LEFT, RIGHT, TOP, BOTTOM] = [48, 696, 34, 224];
const GRID = [0, 0.25, 0.5, 0.75, 1];

/** Takes two points or more. Captions are on a logarithmic scale. */
function Plot({ points }: { points: Evaluation['curve'] }) {
  const [first, last] = [points[0], points[points.length - 1]];
  const x = (captions: number) =>
    LEFT + ((RIGHT - LEFT) * Math.log(captions / first.captions)) / Math.log(last.captions / first.captions);
  const y = (accuracy: number) => BOTTOM - (BOTTOM - TOP) * accuracy;
  const summary = `Accuracy goes from ${share(first.ours)} with ${counted(first.captions, 'caption')} to ${share(last.ours)} with ${last.captions}. A table follows.`;

  return (
    <svg class="plot" viewBox="0 0 720 270" role="img" aria-label={summary}>
      {GRID.map((level) => (
        <g key={level}>
          <line class="grid" x1={LEFT} x2={RIGHT} y1={y(level)} y2={y(level)} />
          <text class="level" x={LEFT - 10} y={y(level)}>
            {share(level)}
          </text>
        </g>
      ))}
      {points.map(({ captions }) => (
        <text key={captions} class="centred" x={x(captions)} y={BOTTOM + 16}>
          {captions.toLocaleString('en')}
        </text>
      ))}
      <text class="centred" x={(LEFT + RIGHT) / 2} y={BOTTOM + 36}>
        Captions learned from (logarithmic scale)
      </text>
      {SERIES.map(({ name, label }, place) => (
        <g key={name} class={name}>
          <g transform={`translate(${LEFT + place * 130} 12)`}>
            <polyline points="0,0 24,0" />
            <text x={30}>{label}</text>
          </g>
          <polyline points={points.map((point) => `${x(point.captions)},${y(point[name])}`).join(' ')} />
          {points.map((point) => (
            <circle key={point.captions} cx={x(point.captions)} cy={y(point[name])} r={3.5}>
              <title>{`${label}: ${share(point[name])} with ${counted(point.captions, 'caption')}`}</title>
            </circle>
          ))}
        </g>
      ))}
    </svg>
  );
}

function Curve({ points }: { points: Evaluation['curve'] }) {
  if (points.length < 2)
    return <p class="note">There are too few captions to plot. Caption some more {noun()}s.</p>;
  return (
    <>
      <p class="note">
        While the line still climbs at its right end, more captions will improve the suggestions.
      </p>
      <Plot points={points} />
      <details>
        <summary>Show as a table</summary>
        <table aria-label="Accuracy by number of captions">
          <thead>
            <tr>
              {['Captions', ...SERIES.map(({ label }) => label)].map((label) => (
                <th key={label} scope="col">
                  {label}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {points.map((point) => (
              <tr key={point.captions}>
                <th scope="row">{point.captions.toLocaleString('en')}</th>
                {SERIES.map(({ name }) => (
                  <td key={name}>{share(point[name])}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </details>
    </>
  );
}

function scoreOf({ metric, ours, baseline }: Metric) {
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

function Scores({ metrics }: { metrics: Metric[] }) {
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

function Weakest({ terms, onTerm }: { terms: Evaluation['weakest']; onTerm(term: string): void }) {
  if (terms.length === 0) return <p class="note">No term was missed.</p>;
  return (
    <>
      <p class="note">
        These were missed most often. Such a term may be used unevenly, have a synonym, or need more examples.
      </p>
      <table aria-label="Weakest terms">
        <thead>
          <tr>
            <th scope="col">Term</th>
            <th scope="col">Suggested for</th>
          </tr>
        </thead>
        <tbody>
          {terms.map(({ term, found, count }) => (
            <tr key={term}>
              <th scope="row">
                <button
                  type="button"
                  class="link"
                  dir="auto"
                  title="Show in the panel"
                  onClick={() => onTerm(term)}
                >
                  {term}
                </button>
              </th>
              <td>
                {found} of {counted(count, noun())}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}

/** Below this, one picture can move accuracy by more than three points. */
const FEW_HELD_OUT = 30;

export function Report({ report, onTerm }: { report: EvaluationReport; onTerm(term: string): void }) {
  const { name, heldOut, metrics, curve, weakest } = report;
  return (
    <main>
      <h1>Evaluation of {name}</h1>
      <p class="note">
        Captionwalk suggested keywords for {counted(heldOut, noun())} with their captions hidden, and compared
        them with what you wrote. “By frequency” offers the commonest keywords, whatever the {noun()}.
        {heldOut < FEW_HELD_OUT && ` With so few ${noun()}s, take the figures as rough.`}
      </p>
      <Scores metrics={metrics} />
      <h2>Accuracy by number of captions</h2>
      <Curve points={curve} />
      <h2>Weakest terms</h2>
      <Weakest terms={weakest} onTerm={onTerm} />
    </main>
  );
}
