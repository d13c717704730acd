import { useLayoutEffect, useMemo } from 'preact/hooks';
import { Button } from '../../kit/controls';
import { useRedraw } from '../../kit/hooks';
import { type PageFolder, useKept } from '../../kit/host';
import { noun } from '../../kit/media';
import type { ViewProps } from '../view-props';
import { type Captions, captionsIn } from './caption-actions';
import './caption.css';
import { CaptionEditor } from './caption-editor';
import { Pictures } from './stage';

/** Changes that are still waiting to be written outlast the view. */
const captionsByFolder = new WeakMap<PageFolder, Map<string | undefined, Captions>>();

export function CaptionView(props: ViewProps) {
  const { folder, listing, go } = props;
  const redraw = useRedraw();
  const [language, setLanguage] = useKept<string | undefined>('language', undefined);
  const byLanguage = captionsByFolder.get(folder) ?? new Map<string | undefined, Captions>();
  const captions = byLanguage.get(language) ?? captionsIn(folder, language);
  captionsByFolder.set(folder, byLanguage.set(language, captions));
  captions.onChange = redraw;
  const pictures = useMemo(() => new Pictures(folder, redraw), [folder]);

  // The first item is made current by name, or it would cease to be as soon as it left the filter.
  useLayoutEffect(() => {
    if (listing.current !== undefined) listing.setCurrent(listing.current);
  }, [listing.current === undefined]);

  if (listing.current !== undefined)
    return <CaptionEditor {...props} {...{ captions, pictures, setLanguage }} file={listing.current} />;
  if (listing.loading) return null;
  return (
    <div class="empty">
      <p>{listing.where ? `No ${noun()} fits the gallery’s filter.` : `There are no ${noun()}s here.`}</p>
      {listing.where && (
        <Button label="Clear the Filter" onClick={() => go({ view: 'caption', where: '' })} />
      )}
    </div>
  );
}
