/** What to do next, for each state in which the panel has nothing else to show. */
import type { PanelHost } from '../../protocol/panel';
import { Button } from '../kit/buttons';

type Actions = Pick<PanelHost, 'run'>;

export function NoFolder({ run }: Actions) {
  return (
    <div class="welcome">
      <p>
        Open a folder of pictures. Captionwalk learns from their captions and suggests keywords for the rest.
      </p>
      <Button label="Open Folder" onClick={() => run('openFolder')} />
    </div>
  );
}

export function NoPictures({ run, name }: Actions & { name: string }) {
  return (
    <div class="welcome">
      <p>
        No pictures were found in “<bdi>{name}</bdi>”. Add JPEG, PNG, WebP, GIF, TIFF or AVIF files, or open
        another folder.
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
        <p>Open a picture or its caption file to see its keywords and suggestions.</p>
      </div>
    );
  }
  return (
    <div class="welcome">
      <p>
        <bdi>{leftOut}</bdi> is gone, or is left out by the include and exclude settings. Open another
        picture, or change the settings.
      </p>
      <Button label="Open Settings" onClick={() => run('openSettings')} />
    </div>
  );
}

export function NoCaptions({ run }: Actions) {
  return (
    <div class="welcome">
      <p>No picture has a caption yet. Add keywords to a few, and suggestions for the rest will follow.</p>
      <p>
        Keywords are kept beside their picture, separated by commas: <code>beach.txt</code> for{' '}
        <code>beach.jpg</code>.
      </p>
      <p>Have you captioned similar pictures before? Their folder gives suggestions from the start.</p>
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
