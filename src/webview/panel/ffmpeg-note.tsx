import type { PanelHost } from '../../protocol/panel';
import { counted } from '../../protocol/wording';
import { Hint } from '../kit/section';

/** Says why some sounds and clips can be neither seen nor heard. */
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
