import type { Status } from '../../protocol/engine';
import type { Listing } from '../../protocol/workbench';
import type { Place, WorkbenchActions } from '../../protocol/workbench-page';
import { describeWork, PauseButton } from '../kit/indexing';
import { noun } from '../kit/media';

interface OverallProgressProps extends Pick<WorkbenchActions, 'run'> {
  overall: Listing | undefined;
  status: Status | undefined;
  go(place: Place): void;
}

export function OverallProgress({ overall, status, go, run }: OverallProgressProps) {
  const work = describeWork(status);
  const paused = status?.phase === 'paused';
  const filter = (where: string, text: string) => (
    <button
      type="button"
      title={`Show the ${where} ${noun()}s`}
      onClick={() => go({ view: 'gallery', where })}
    >
      {text}
    </button>
  );
  const figure = (count: number) => count.toLocaleString('en');

  return (
    <section class="overall-progress" aria-label="Progress">
      {work && <span class="term">{work}</span>}
      {work && <PauseButton paused={paused} run={run} />}
      {overall && overall.files.length > 0 && (
        <>
          {overall.unreviewed > 0 && filter('unreviewed', `${figure(overall.unreviewed)} unreviewed`)}
          {filter('uncaptioned', `${figure(overall.captioned)} of ${figure(overall.files.length)} captioned`)}
          <progress aria-label="Captioned" value={overall.captioned} max={overall.files.length} />
        </>
      )}
    </section>
  );
}
