import { counted } from '../../../protocol/wording';
import { ArrowList } from '../../kit/arrow-list';
import { Button, IconButton } from '../../kit/buttons';
import { Thumbnail } from '../../kit/grid/thumbnail';
import { alikes, noun } from '../../kit/media';
import { Failure } from '../../kit/section';
import type { ViewProps } from '../view-props';
import { Naming } from './naming';
import './next-view.css';
import { useLessons } from './use-lessons';

const pixels = 192;

/** The pictures most worth captioning, each with the look-alikes that it stands for. */
export function NextView(view: ViewProps) {
  const { folder, status, actions } = view;
  const round = useLessons(view);
  const { lessons, current } = round;
  const isFirst = status?.captioned === 0 && status.borrowed === 0;
  const isLooking = !status || ['scanning', 'indexing', 'linking', 'paused'].includes(status.phase);

  if (!lessons || !current) {
    return (
      <div class="empty">
        <Failure message={round.error} />
        <p role="status">
          {!lessons || isLooking ? `Looking for ${alikes()}…` : `No ${noun()} here is waiting for a caption.`}
        </p>
      </div>
    );
  }
  return (
    <div class="next-view" onPointerDownCapture={round.start} onKeyDownCapture={round.start}>
      <div class="toolbar">
        <p>
          {isFirst
            ? `No captions yet. Name a few groups of ${alikes()}, or learn from a folder that has captions.`
            : 'These groups teach the most. Untick what does not belong, and name the rest.'}
        </p>
        {isFirst && (
          <Button secondary label="Learn From Folder…" onClick={() => actions.run('learnFromFolder')} />
        )}
        <IconButton icon="refresh" label="Choose Again" onClick={round.chooseAgain} />
      </div>
      <ArrowList class="lessons" label="Groups, best first">
        {lessons.map(({ file, group }) => (
          <li key={file}>
            <button
              type="button"
              title={file}
              aria-label={`${file}, a group of ${counted(group.length, noun())}`}
              aria-current={file === current.file}
              onClick={() => round.choose(file)}
            >
              <Thumbnail folder={folder} file={file} pixels={pixels} />
              {group.length}
            </button>
          </li>
        ))}
      </ArrowList>
      <Naming key={current.file} view={view} lesson={current} round={round} />
    </div>
  );
}
