import { Presets, SingleBar } from 'cli-progress';
import type { Status } from '../protocol/engine';

/** A bar on standard error while pictures are indexed and linked. It draws only on a terminal. */
export function progressBar(): { show(status: Status): void; clear(): void } {
  const bar = new SingleBar(
    {
      format: '{phase} {bar} {value}/{total}, {duration_formatted}',
      barsize: 24,
      clearOnComplete: true,
      // Leaves the terminal's modes alone, so that Ctrl+C has nothing to restore.
      linewrap: true,
    },
    Presets.shades_classic,
  );
  return {
    show({ phase, done, total }) {
      const busy = total > 0 && (phase === 'indexing' || phase === 'linking');
      if (!busy) return bar.stop();
      if (!bar.isActive) bar.start(total, done, { phase });
      bar.setTotal(total);
      bar.update(done, { phase });
    },
    clear: () => bar.stop(),
  };
}
