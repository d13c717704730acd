import type { Status } from '../../protocol/engine';
import { counted } from '../../protocol/wording';
import { IconButton } from './controls';
import { noun } from './media';

/** What the engine is busy with, if anything. */
export function describeWork(status: Status | undefined): string | undefined {
  if (!status || status.phase === 'scanning') return 'Looking through the folder…';
  const { phase, done, total } = status;
  const share = `${done.toLocaleString('en')} of ${counted(total, noun())}`;
  if (phase === 'indexing') return `Indexing: ${share}`;
  if (phase === 'linking') return `Linking similar ${noun()}s…`;
  if (phase === 'tuning') return 'Tuning to your captions…';
  if (phase === 'paused') return total > 0 ? `Paused at ${share}` : 'Indexing is paused';
  return undefined;
}

export function PauseButton({ paused, run }: { paused: boolean; run(command: 'pause' | 'resume'): void }) {
  const [icon, label] = paused ? ['play', 'Resume Indexing'] : ['debug-pause', 'Pause Indexing'];
  return <IconButton icon={icon} label={label} onClick={() => run(paused ? 'resume' : 'pause')} />;
}
