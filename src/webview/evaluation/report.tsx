/** The evaluation report: the scores, the learning curve and the weakest terms. */

import type { Evaluation, Metric } from '../../protocol/engine';
import type { EvaluationReport } from '../../protocol/evaluation';
import { counted } from '../../protocol/wording';
import { noun } from '../kit/media';
import { Curve, share } from './curve';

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
