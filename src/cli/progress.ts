import { Presets, SingleBar } from 'cli-progress';
import type { Status } from '../protocol/engine';

/** A bar on standard error. It draws only on a terminal. */
export function terminalBar(format: string): SingleBar {
  // With `linewrap` the terminal's modes are left alone, so Ctrl+C has nothing to restore.
  return new SingleBar(
    { format, barsize: 24, clearOnComplete: true, linewrap: true },
    Presets.shades_classic,
  );
}

/** Shows items being indexed and linked, and the graph being tuned. */
export function progressBar(): { show(status: Status): void; clear(): void } {
  const bar = terminalBar('{phase} {bar} {count}{duration_formatted}');
  return {
    show({ phase, done, total }) {
      const counting = total > 0 && (phase === 'indexing' || phase === 'linking');
      if (!counting && phase !== 'tuning') return bar.stop();
      // Tuning has no count, and also runs where every item was in the cache.
      const [value, end] = counting ? [done, total] : [1, 1];
      const payload = { phase, count: counting ? `${done}/${total}, ` : '' };
      if (!bar.isActive) bar.start(end, value, payload);
      bar.setTotal(end);
      bar.update(value, payload);
    },
    clear: () => bar.stop(),
  };
}
