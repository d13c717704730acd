import type { EvaluationReport } from '../../protocol/evaluation';
import { counted } from '../../protocol/wording';
import { noun } from '../kit/media';
import { Curve } from './curve';
import { Scores } from './scores';
import { Weakest } from './weakest';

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
