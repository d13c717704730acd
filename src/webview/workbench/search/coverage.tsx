/** How much of a folder a search by text has covered. */

import type { Status } from '../../../protocol/engine';
import { limitOfTextSearch } from '../../../protocol/search';
import { counted } from '../../../protocol/wording';
import { Button } from '../../kit/controls';
import { noun } from '../../kit/media';
import type { ViewProps } from '../views';

/** How many items can be searched by meaning, and whether more are to come. */
export function coverageOf(status: Status | undefined) {
  const { meanings, phase } = status ?? {};
  const understood = meanings?.known ?? 0;
  const isComing =
    (meanings?.pending && (understood === 0 || meanings.done < meanings.total)) || phase === 'indexing';
  return { understood, isPartial: meanings !== undefined && !meanings.lack && isComing };
}

interface CoverageNoteProps extends Pick<ViewProps, 'status' | 'actions'> {
  /** When the results on show were found, if that was earlier. */
  understood?: number;
  /** Set if newer results can be had. */
  refresh?(): void;
}

export function CoverageNote({ status, actions, refresh, ...shown }: CoverageNoteProps) {
  const now = coverageOf(status);
  const limit = status && limitOfTextSearch(status);
  if (!limit && !now.isPartial && !refresh) return null;
  const searched = counted(shown.understood ?? now.understood, noun());
  return (
    <div class="toolbar note">
      <span class="quiet">
        {limit ??
          `These results are partial: indexing had reached ${searched}. Captions and file names are all searched.`}
      </span>
      {/* It is there from the start, since its coming would push the results down. */}
      {shown.understood !== undefined && (refresh || !limit) && (
        <Button
          secondary
          label="Refresh"
          title="What you have marked stays in place"
          unavailable={!refresh}
          onClick={() => refresh?.()}
        />
      )}
      {status?.meanings?.lack?.state === 'absent' && (
        <Button secondary label="Download Models…" onClick={() => actions.run('downloadModel')} />
      )}
    </div>
  );
}
