/** The foot of the panel: the progress of indexing, and notes on a missing model or ffmpeg. */

import type { ModelLack, Status } from '../../protocol/engine';
import type { PanelHost } from '../../protocol/panel';
import { counted } from '../../protocol/wording';
import { Hint } from '../kit/controls';
import { describeWork, PauseButton } from '../kit/indexing';
import { noun } from '../kit/media';

export function ModelNote({ lack, run }: { lack: ModelLack | undefined; run: PanelHost['run'] }) {
  if (!lack) return null;
  return (
    <aside class="model-note" aria-label="Picture model">
      {lack.state === 'absent' ? (
        <Hint>
          Using offline features. For better suggestions:{' '}
          <button type="button" class="link" onClick={() => run('downloadModel')}>
            Download Picture Model
          </button>
        </Hint>
      ) : (
        <Hint>Using offline features. {lack.message}</Hint>
      )}
    </aside>
  );
}

export function FfmpegNote({ count, run }: { count: number | undefined; run: PanelHost['run'] }) {
  if (!count) return null;
  return (
    <aside class="model-note" aria-label="ffmpeg">
      <Hint>
        Reading {counted(count, 'file')} takes ffmpeg. Install it, or{' '}
        <button type="button" class="link" onClick={() => run('ffmpegSetting')}>
          say where it is
        </button>
        .
      </Hint>
    </aside>
  );
}

/** Stays at the foot of the panel, so that nothing moves under the pointer when indexing starts or ends. */
export function Progress({ status, run }: { status: Status | undefined; run: PanelHost['run'] }) {
  const phase = status?.phase ?? 'scanning';
  const paused = phase === 'paused';
  const working = phase !== 'ready' && !paused;
  const text = describeWork(status) ?? (status && summarise(status));
  const measured = status && status.total > 0 && (phase === 'indexing' || paused);

  return (
    <footer class="title-row">
      {measured && <progress aria-label="Indexing" value={status.done} max={status.total} />}
      <span class="term" title={text}>
        {text}
      </span>
      {(working || paused) && <PauseButton paused={paused} run={run} />}
    </footer>
  );
}

function summarise({ items, captioned, terms, borrowed }: Status): string {
  const learned = borrowed > 0 ? ` · learning from ${borrowed.toLocaleString('en')} more` : '';
  const share = `${captioned.toLocaleString('en')} of ${counted(items, noun())}`;
  return `${share} captioned${learned} · ${counted(terms, 'term')}`;
}
