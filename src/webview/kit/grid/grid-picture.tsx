import pLimit from 'p-limit';
import { useLayoutEffect, useState } from 'preact/hooks';
import { Icon } from '../buttons';
import type { PageFolder } from '../host';
import { MediumBadge } from '../player/medium-badge';
import type { Answer } from '../use-answer';

/** Requests wait here and not in the engine, so that those of cells that scroll away can be dropped. */
const fewAtOnce = pLimit(4);

/** A cell that is gone within this many milliseconds was only scrolled past. */
const restMs = 40;

/** A thumbnail that is fetched only if it stays in the page. */
export function GridPicture({ folder, file, pixels }: { folder: PageFolder; file: string; pixels: number }) {
  const [{ value, error }, setAnswer] = useState<Answer<string>>({});
  useLayoutEffect(() => {
    let isWanted = true;
    const request = async () =>
      isWanted &&
      folder.thumbnail(file, pixels).then(
        (url) => setAnswer({ value: url }),
        ({ message }: Error) => setAnswer({ error: message }),
      );
    const timer = setTimeout(() => fewAtOnce(request), restMs);
    return () => {
      clearTimeout(timer);
      isWanted = false;
    };
  }, [folder, file, pixels]);

  return (
    <span class="thumbnail" title={error}>
      {value && <img src={value} alt="" draggable={false} decoding="async" />}
      {error && <Icon name="warning" />}
      <MediumBadge folder={folder} file={file} />
    </span>
  );
}
