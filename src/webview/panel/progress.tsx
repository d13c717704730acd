import type { Status } from '../../protocol/engine';
import type { PanelHost } from '../../protocol/panel';
import { IconButton } from '../kit/buttons';
import { counted } from '../kit/counted';

/** Stays at the foot of the panel, so that nothing moves under the pointer when indexing starts or ends. */
export function Progress({ status, run }: { status: Status | undefined; run: PanelHost['run'] }) {
  const phase = status?.phase ?? 'scanning';
  const paused = phase === 'paused';
  const working = phase !== 'ready' && !paused;
  const text = describe(status);
  const measured = status && status.total > 0 && (phase === 'indexing' || paused);

  return (
    <footer class="title-row">
      {measured && <progress aria-label="Indexing" value={status.done} max={status.total} />}
      <span class="term" title={text}>
        {text}
      </span>
      {(working || paused) && (
        <IconButton
          icon={paused ? 'play' : 'debug-pause'}
          label={paused ? 'Resume Indexing' : 'Pause Indexing'}
          onClick={() => run(paused ? 'resume' : 'pause')}
        />
      )}
    </footer>
  );
}

function describe(status: Status | undefined): string {
  if (!status || status.phase === 'scanning') return 'Looking for pictures…';
  const { phase, done, total, items, captioned, terms, borrowed } = status;
  const share = (part: number, whole: number) =>
    `${part.toLocaleString('en')} of ${counted(whole, 'picture')}`;
  if (phase === 'indexing') return `Indexing: ${share(done, total)}`;
  if (phase === 'linking') return 'Linking similar pictures…';
  if (phase === 'tuning') return 'Tuning to your captions…';
  if (phase === 'paused') return total > 0 ? `Paused at ${share(done, total)}` : 'Indexing is paused';
  const learned = borrowed > 0 ? ` · learning from ${borrowed.toLocaleString('en')} more` : '';
  return `${share(captioned, items)} captioned${learned} · ${counted(terms, 'term')}`;
}
