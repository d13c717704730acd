import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { ActivePicture } from '../../protocol/panel';
import type { Region } from '../../protocol/reasons';
import { inLanguage } from '../kit/attributes';
import { CaptionStore, type ItemActions, openSuggestions, type ShownCaption } from '../kit/caption-store';
import { useRedraw } from '../kit/hooks';
import type { PageFolder } from '../kit/host';

const suggestionCount = 8;

interface PanelReading extends ShownCaption {
  picture: ActivePicture;
  /** The language of its keywords and suggestions, where the collection has languages. */
  language?: string;
  /** The path that says which collection, and which language, a question about terms is about. */
  within: string;
  /** Its keywords, in the collection's spellings. */
  terms: Set<string>;
  regions: Region[];
}

/** The item on show. Its edits go to that item, even while the next is being fetched. */
export type PanelCaption = PanelReading & ItemActions;

/** What the parts of the panel that are about the active item are given. */
export interface ItemProps {
  folder: PageFolder;
  caption: PanelCaption;
  revision: number;
  /** Shows a term's page. */
  browse(term: string): void;
}

async function read(folder: PageFolder, picture: ActivePicture): Promise<PanelReading> {
  const { file, text, language, captionFile: within = file } = picture;
  const [item, suggestions, regions] = await Promise.all([
    text === undefined
      ? folder.items([file]).then(([saved]) => inLanguage(saved, language))
      : folder.item(file, text, language),
    folder.suggest(file, { top: suggestionCount, text, language }),
    folder.regions(file),
  ]);
  const terms = new Set((await folder.lookUp(item.keywords, within)).map(({ term }) => term));
  return { picture, item, language, within, terms, suggestions, regions };
}

function follow(folder: PageFolder, picture: ActivePicture) {
  const followed = {
    picture,
    store: new CaptionStore(
      folder,
      picture.language,
      (): Promise<PanelReading> => read(folder, followed.picture),
    ),
  };
  return followed;
}

/** The editor's active item. The last one stays on show until the next has been read, so that nothing flickers. */
export function useCaption(folder: PageFolder, picture: ActivePicture | undefined, revision: number) {
  const redraw = useRedraw();
  const active = useMemo(
    () => picture && follow(folder, picture),
    [folder, picture?.file, picture?.language],
  );
  useLayoutEffect(() => {
    if (!active || !picture) return;
    active.picture = picture;
    active.store.onChange = redraw;
    void active.store.read(picture.file);
  }, [active, picture?.text, picture?.modified, revision]);

  const onShow = useRef(active);
  if (!active || active.store.of(active.picture.file) || active.store.errors.size > 0)
    onShow.current = active;
  if (!onShow.current) return {};
  const { store } = onShow.current;
  const { file } = onShow.current.picture;
  const reading = store.of(file);
  const caption: PanelCaption | undefined = reading && {
    ...reading,
    ...store.actionsFor(file),
    suggestions: openSuggestions(reading),
  };
  return { caption, error: store.errors.get(file) };
}
