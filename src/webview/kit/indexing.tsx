import type { Status } from '../../protocol/engine';
import { counted, describeSecondPass } from '../../protocol/wording';
import { IconButton } from './controls';
import { capital, noun } from './media';

/** What the engine is busy with, if anything. */
export function describeWork(status: Status | undefined): string | undefined {
  if (!status || status.phase === 'scanning') return 'Looking through the folder…';
  const { phase, done, total } = status;
  const share = `${done.toLocaleString('en')} of ${counted(total, noun())}`;
  if (phase === 'indexing') return `Indexing: ${share}`;
  if (phase === 'linking') return `Linking similar ${noun()}s…`;
  if (phase === 'tuning') return 'Tuning to your captions…';
  if (phase === 'paused') return total > 0 ? `Paused at ${share}` : 'Indexing is paused';
  return status.meanings?.pending ? capital(describeSecondPass(status.meanings)) : undefined;
}

/** Whether the word model runs, so that any word can be matched with the items. */
export const knowsWords = (status: Status | undefined) => Boolean(status?.meanings && !status.meanings.lack);

/** Why an item has no suggestions. */
export const nothingToSuggest = (status: Status | undefined, medium: string) =>
  status?.meanings?.pending
    ? `Looking at the ${medium}…`
    : `Nothing to suggest. Caption more ${medium}s like this one.`;

export function PauseButton({ paused, run }: { paused: boolean; run(command: 'pause' | 'resume'): void }) {
  const [icon, label] = paused ? ['play', 'Resume Indexing'] : ['debug-pause', 'Pause Indexing'];
  return <IconButton icon={icon} label={label} onClick={() => run(paused ? 'resume' : 'pause')} />;
}
