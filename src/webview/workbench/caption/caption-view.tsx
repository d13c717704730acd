import { useLayoutEffect, useMemo, useReducer } from 'preact/hooks';
import { Button } from '../../kit/buttons';
import { type PageFolder, useKept } from '../../kit/host';
import { noun } from '../../kit/media';
import type { ViewProps } from '../view-props';
import './caption.css';
import { Captions } from './captions';
import { Desk } from './desk';
import { Pictures } from './pictures';

/** Changes that are still waiting to be written outlast the view. */
const captionsByFolder = new WeakMap<PageFolder, Map<string | undefined, Captions>>();

export function CaptionView(props: ViewProps) {
  const { folder, listing, go } = props;
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  const [language, setLanguage] = useKept<string | undefined>('language', undefined);
  const byLanguage = captionsByFolder.get(folder) ?? new Map<string | undefined, Captions>();
  const captions = byLanguage.get(language) ?? new Captions(folder, language);
  captionsByFolder.set(folder, byLanguage.set(language, captions));
  captions.onChange = redraw;
  const pictures = useMemo(() => new Pictures(folder, redraw), [folder]);

  // Or the first picture would stop being current as soon as it left the filter.
  useLayoutEffect(() => {
    if (listing.current !== undefined) listing.setCurrent(listing.current);
  }, [listing.current === undefined]);

  if (listing.current !== undefined)
    return <Desk {...props} {...{ captions, pictures, setLanguage }} file={listing.current} />;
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
