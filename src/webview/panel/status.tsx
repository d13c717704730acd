/**
 * What the panel says about the collection: what to do next when there is nothing to show, progress, and
 * what is missing.
 */

import type { Status } from '../../protocol/engine';
import type { PanelHost } from '../../protocol/panel';
import { counted } from '../../protocol/wording';
import { Button, Hint } from '../kit/controls';
import { describeWork, PauseButton } from '../kit/indexing';
import { aNoun, noun } from '../kit/media';

type Actions = Pick<PanelHost, 'run'>;

export function NoFolder({ run }: Actions) {
  return (
    <div class="welcome">
      <p>
        Open a folder of pictures, sounds, clips or documents. Captionwalk learns from their captions and
        suggests keywords for the rest.
      </p>
      <Button label="Open Folder" onClick={() => run('openFolder')} />
    </div>
  );
}

export function NoPictures({ run, name }: Actions & { name: string }) {
  return (
    <div class="welcome">
      <p>
        Nothing to caption was found in “<bdi>{name}</bdi>”. Add pictures, sounds, clips or Markdown
        documents, or open another folder.
      </p>
      <Button label="Open Folder" onClick={() => run('openFolder')} />
      <p>Are they in a hidden or git-ignored directory? Open one of them, and its directory is taken in.</p>
    </div>
  );
}

export function NoPicture({ run, leftOut }: Actions & { leftOut?: string }) {
  if (leftOut === undefined) {
    return (
      <div class="welcome">
        <p>
          Open {aNoun()} {noun() !== 'document' && 'or its caption file '}to see its keywords and suggestions.
        </p>
      </div>
    );
  }
  return (
    <div class="welcome">
      <p>
        <bdi>{leftOut}</bdi> is gone, or is left out by the include and exclude settings. Open another{' '}
        {noun()}, or change the settings.
      </p>
      <Button label="Open Settings" onClick={() => run('openSettings')} />
    </div>
  );
}

const exampleExtensions = { picture: 'jpg', item: 'jpg', sound: 'wav', clip: 'mp4' };

export function NoCaptions({ run }: Actions) {
  const kind = noun();
  return (
    <div class="welcome">
      <p>No {noun()} has a caption yet. Add keywords to a few, and suggestions for the rest will follow.</p>
      {kind === 'document' ? (
        <p>
          Keywords are kept in a document’s front matter, as <code>tags</code>.
        </p>
      ) : (
        <p>
          Keywords are kept beside their {kind}, separated by commas: <code>beach.txt</code> for{' '}
          <code>beach.{exampleExtensions[kind]}</code>.
        </p>
      )}
      <p>Have you captioned similar {kind}s before? Their folder gives suggestions from the start.</p>
      <Button label="Learn From Folder" onClick={() => run('learnFromFolder')} />
    </div>
  );
}

export function Failed({ run, message }: Actions & { message?: string }) {
  return (
    <div class="welcome" role="alert">
      <p>Captionwalk has stopped.</p>
      {message && <p class="failure">{message}</p>}
      <Button label="Try Again" onClick={() => run('resume')} />
    </div>
  );
}

export function ModelNote({ status, run }: Actions & { status?: Status }) {
  const lack = status?.model ?? status?.meanings?.lack;
  if (!lack) return null;
  const [loss, gain] = status?.model
    ? ['Using offline features.', 'For better suggestions:']
    : ['Using your own words only.', 'For new ones, and search in plain words:'];
  return (
    <aside class="model-note" aria-label="Models">
      {lack.state === 'absent' ? (
        <Hint>
          {loss} {gain}{' '}
          <button type="button" class="link" onClick={() => run('downloadModel')}>
            Download Models…
          </button>
        </Hint>
      ) : (
        <Hint>
          {loss} {lack.message}
        </Hint>
      )}
    </aside>
  );
}

export function FfmpegNote({ count, run }: Actions & { count?: number }) {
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
export function Progress({ status, run }: Actions & { status?: Status }) {
  const phase = status?.phase ?? 'scanning';
  const paused = phase === 'paused';
  const work = describeWork(status);
  const text = work ?? (status && summarise(status));
  const measured = status && status.total > 0 && (phase === 'indexing' || paused);

  return (
    <footer class="title-row">
      {measured && <progress aria-label="Indexing" value={status.done} max={status.total} />}
      <span class="term" title={text}>
        {text}
      </span>
      {work && <PauseButton paused={paused} run={run} />}
    </footer>
  );
}

function summarise({ items, captioned, terms, borrowed }: Status): string {
  const learned = borrowed > 0 ? ` · learning from ${borrowed.toLocaleString('en')} more` : '';
  const share = `${captioned.toLocaleString('en')} of ${counted(items, noun())}`;
  return `${share} captioned${learned} · ${counted(terms, 'term')}`;
}
