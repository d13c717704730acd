/** The Caption view: one item, with its keywords, sentences and suggestions. */

import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import type { Item } from '../../../protocol/engine';
import { mediumOf } from '../../../protocol/file-kinds';
import { languageName, ofKind, useAttributes } from '../../kit/attributes';
import {
  Dismissed,
  Evidence,
  evidenceTitle,
  isMoreThanKeywords,
  People,
  WrittenCaption,
} from '../../kit/caption-parts';
import { Button, Failure, Hint, Menu } from '../../kit/controls';
import { focusOn } from '../../kit/gestures';
import { useRedraw } from '../../kit/hooks';
import { type PageFolder, useKept } from '../../kit/host';
import { nothingToSuggest } from '../../kit/indexing';
import { KeywordInput } from '../../kit/input/keyword-input';
import { isPlayable, noun } from '../../kit/media';
import { Player } from '../../kit/player/player';
import type { ViewProps } from '../views';
import { type Captions, captionActions, captionsIn } from './caption-actions';
import { commandFor, KeyLegend, moveFocus, slotFor, stepFor, type Zone, zoneOf } from './keys';
import { KeywordChips } from './keyword-chips';
import { StepBar, useCommands, usePrefetch, useRoute } from './navigation';
import { NumberedSuggestions, useSlots } from './numbered-suggestions';
import { useProposals } from './proposals';
import { SentenceBox } from './sentence-box';
import { Pictures, panBy, Stage, useZoom } from './stage';
import './caption.css';

interface LanguageMenuProps {
  folder: PageFolder;
  revision: number;
  item: Item | undefined;
  choose(language: string): void;
}

function LanguageMenu({ folder, revision, item, choose }: LanguageMenuProps) {
  const known = ofKind(useAttributes(folder, revision), 'language').map(({ name }) => name);
  const own = [
    ...Object.keys(item?.languages ?? {}),
    ...(item?.language === undefined ? [] : [item.language]),
  ];
  const languages = [...new Set([...known, ...own])];
  if (languages.length < 2) return null;
  return (
    <Menu
      label="Language"
      value={item?.language ?? languages[0]}
      options={languages.map((language) => [language, languageName(language)])}
      onChange={choose}
    />
  );
}

const tokenLimit = 75;

interface CaptionEditorProps extends ViewProps {
  captions: Captions;
  pictures: Pictures;
  file: string;
  setLanguage(language: string): void;
}

function CaptionEditor(props: CaptionEditorProps) {
  const { folder, revision, captions, pictures, file } = props;
  const caption = captions.of(file);
  const language = captions.languageOf(file);
  const medium = mediumOf(file);
  const changes = captionActions(captions, folder, file);
  const route = useRoute(props, captions);
  const zoom = useZoom(file);
  const proposing = useProposals(folder, captions, file);
  const run = useCommands({ ...props, changes, route, zoom, suggestCaption: proposing.start });
  usePrefetch(props, props, file, route);

  const [zone, setZone] = useState<Zone>('typing');
  const isPicking = ['suggestions', 'picture', 'player', 'keywords'].includes(zone);
  const { slots, spend } = useSlots(file, caption, isPicking);
  const [pointedSlot, pointSlot] = useState<number>();
  const [pointedKeyword, pointKeyword] = useState<string>();
  const suggested = pointedSlot === undefined ? undefined : slots.at(pointedSlot);
  const pointed = caption?.item.keywords.find((keyword) => keyword === pointedKeyword) ?? suggested?.term;

  function pick(index: number, verdict: 'taken' | 'dismissed'): void {
    const term = spend(index, verdict);
    if (term !== undefined) void (verdict === 'taken' ? changes.add([term]) : changes.dismiss(term, true));
  }

  // When the focused list loses its rows, as on an item still to be read, the keyboard must go elsewhere.
  useLayoutEffect(() => {
    const { activeElement } = document;
    if (!document.hasFocus()) return;
    if (activeElement?.matches('.slots')) activeElement.querySelector('button')?.focus();
    else if (activeElement?.matches('.chips')) focusOn('[data-autofocus]');
  });

  function onKeyDown(event: KeyboardEvent): void {
    if (event.defaultPrevented) return;
    const [slot, command] = [slotFor(event), commandFor(event)];
    if (slot !== undefined) {
      if (!event.repeat) pick(slot, event.shiftKey ? 'dismissed' : 'taken');
    } else if (command) run(command);
    else if (zone !== 'picture' || !panBy(event, zoom)) return;
    event.preventDefault();
  }

  /** A list takes every arrow key, so keys that leave it are handled before it. A text box gets its keys first. */
  const onFocusKey = (inBox: boolean) => (event: KeyboardEvent) => {
    const isBox = event.target instanceof HTMLInputElement;
    if (isBox === inBox && !event.defaultPrevented && !event.isComposing && slotFor(event) === undefined)
      moveFocus(event);
  };

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: these are the keys of the controls inside.
    <div
      class={isPicking ? 'caption-view picking' : 'caption-view'}
      tabIndex={-1}
      onKeyDownCapture={(event) => {
        proposing.onKeyDown(event);
        onFocusKey(false)(event);
      }}
      onKeyDown={(event) => {
        onFocusKey(true)(event);
        onKeyDown(event);
      }}
      onFocusIn={({ target }) => setZone(zoneOf(target) ?? 'suggestions')}
    >
      <StepBar {...{ file, route, run }} unreviewed={caption?.item.unreviewed} />
      {isPlayable(file) ? (
        <div class="player-stage" data-zone="player">
          <Player {...{ folder, file, revision }} pixels={1024} term={pointed} />
        </div>
      ) : (
        <Stage {...{ folder, file, zoom }} picture={pictures.of(file)} term={pointed} />
      )}
      <div class="words">
        <Failure message={captions.errors.get(file)} />
        <div class="heading">
          <h3>Caption</h3>
          <LanguageMenu {...{ folder, revision }} item={caption?.item} choose={props.setLanguage} />
          {(medium === 'picture' || medium === 'clip') && caption && (
            <span
              class={caption.tokens > tokenLimit ? 'tokens over' : 'tokens'}
              title={`CLIP reads the first ${tokenLimit} tokens of a caption`}
            >
              {caption.tokens} / {tokenLimit} tokens
            </span>
          )}
        </div>
        <KeywordChips {...{ folder, file, language, changes }} item={caption?.item} point={pointKeyword} />
        <div data-zone="typing">
          <KeywordInput
            {...{ folder, file, language }}
            keywords={caption?.item.keywords}
            label="Add keywords"
            place={changes.placeOf('keywords')}
            autofocus
            keepsOn={(event) => stepFor(event) !== undefined}
            onSubmit={changes.add}
          />
          {caption && <People item={caption.item} />}
        </div>
        {medium !== 'document' && <SentenceBox {...{ folder, captions, file, changes, proposing }} />}
        {caption && caption.item.keywords.length > 0 && isMoreThanKeywords(caption.item) && (
          <div>
            <div class="heading">
              <h3>As written</h3>
            </div>
            <WrittenCaption text={caption.item.text} />
          </div>
        )}
        <div class="suggestions" data-zone="suggestions">
          <div class="heading">
            <h3>Suggestions</h3>
            {caption?.item.indexed === false && <span>from keywords alone</span>}
          </div>
          <NumberedSuggestions {...{ folder, file, slots, pick }} point={pointSlot} />
          {caption && slots.length === 0 && <Hint>{nothingToSuggest(props.status, medium)}</Hint>}
          {caption && <Dismissed caption={{ item: caption.item, ...changes }} />}
          {suggested !== undefined && (
            <div class="evidence" inert>
              <p class="term quiet">{evidenceTitle(suggested)}</p>
              <Evidence
                key={`${file}\n${suggested.term}`}
                {...{ folder, file, language, revision }}
                suggestion={suggested}
              />
            </div>
          )}
        </div>
      </div>
      <KeyLegend zone={zone === 'sentences' ? (proposing.zone ?? zone) : zone} plays={isPlayable(file)} />
    </div>
  );
}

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
