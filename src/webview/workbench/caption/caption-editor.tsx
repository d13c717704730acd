/** One item in the Caption view, with its keywords, sentences and suggestions. */

import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Item } from '../../../protocol/engine';
import { mediumOf } from '../../../protocol/file-kinds';
import { ofKind, useAttributes } from '../../kit/attributes';
import { Failure, Hint, Menu } from '../../kit/controls';
import type { PageFolder } from '../../kit/host';
import { KeywordInput } from '../../kit/input/keyword-input';
import { languageName } from '../../kit/languages';
import { headingNoun, isPlayable } from '../../kit/media';
import { Player } from '../../kit/player/player';
import { Dismissed, Evidence } from '../../kit/suggestion-parts';
import { isMoreThanKeywords, WrittenCaption } from '../../kit/written-caption';
import type { ViewProps } from '../view-props';
import { type Captions, captionActions } from './caption-actions';
import { commandFor, KeyLegend, moveFocus, slotFor, stepFor, type Zone, zoneOf } from './keys';
import { KeywordChips } from './keyword-chips';
import { StepBar, useCommands, usePrefetch, useRoute } from './navigation';
import { NumberedSuggestions, useSlots } from './numbered-suggestions';
import { SentenceBox } from './sentence-box';
import { type Pictures, panBy, Stage, useZoom } from './stage';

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

export function CaptionEditor(props: CaptionEditorProps) {
  const { folder, revision, captions, pictures, file } = props;
  const caption = captions.of(file);
  const language = captions.languageOf(file);
  const medium = mediumOf(file);
  const changes = captionActions(captions, folder, file);
  const route = useRoute(props, captions);
  const zoom = useZoom(file);
  const [proposingFor, proposeFor] = useState<string>();
  const run = useCommands({ ...props, changes, route, zoom, suggestCaption: () => proposeFor(file) });
  usePrefetch(props, props, file, route);

  const [zone, setZone] = useState<Zone>('typing');
  const isPicking = ['suggestions', 'picture', 'player', 'keywords'].includes(zone);
  const { slots, spend } = useSlots(file, caption, isPicking);
  const [pointedSlot, pointSlot] = useState<number>();
  const [pointedKeyword, pointKeyword] = useState<string>();
  const suggested = pointedSlot === undefined ? undefined : slots.at(pointedSlot)?.term;
  const pointed = caption?.item.keywords.find((keyword) => keyword === pointedKeyword) ?? suggested;

  function pick(index: number, verdict: 'taken' | 'dismissed'): void {
    const term = spend(index, verdict);
    if (term !== undefined) void (verdict === 'taken' ? changes.add([term]) : changes.dismiss(term, true));
  }

  const view = useRef<HTMLDivElement>(null);
  // Stepping closes the suggested captions, which had the keyboard, so the keyword box takes it.
  useLayoutEffect(() => {
    if (proposingFor === undefined) return;
    proposeFor(undefined);
    view.current?.querySelector<HTMLElement>('[data-autofocus]')?.focus();
  }, [file]);

  // When the focused list loses its rows, as on an item still to be read, the keyboard must go elsewhere.
  useLayoutEffect(() => {
    const { activeElement } = document;
    if (!document.hasFocus()) return;
    if (activeElement?.matches('.slots')) activeElement.querySelector('button')?.focus();
    else if (activeElement?.matches('.chips'))
      view.current?.querySelector<HTMLElement>('[data-autofocus]')?.focus();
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
    if (
      view.current &&
      isBox === inBox &&
      !event.defaultPrevented &&
      !event.isComposing &&
      slotFor(event) === undefined
    )
      moveFocus(view.current, event);
  };

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: these are the keys of the controls inside.
    <div
      ref={view}
      class={isPicking ? 'caption-view picking' : 'caption-view'}
      tabIndex={-1}
      onKeyDownCapture={onFocusKey(false)}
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
        <KeywordChips
          {...{ folder, file, language, changes }}
          keywords={caption?.item.keywords}
          point={pointKeyword}
        />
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
        </div>
        {medium !== 'document' && (
          <SentenceBox
            {...{ folder, captions, file, changes }}
            isProposing={proposingFor === file}
            stopProposing={() => proposeFor(undefined)}
          />
        )}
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
          {caption && slots.length === 0 && (
            <Hint>Nothing to suggest. Caption more {medium}s like this one.</Hint>
          )}
          {caption && <Dismissed caption={{ item: caption.item, ...changes }} />}
          {suggested !== undefined && (
            <div class="evidence" inert>
              <p class="term quiet">
                {headingNoun()} behind <bdi>{suggested}</bdi>
              </p>
              <Evidence
                key={`${file}\n${suggested}`}
                {...{ folder, file, language, revision }}
                term={suggested}
              />
            </div>
          )}
        </div>
      </div>
      <KeyLegend zone={zone} plays={isPlayable(file)} />
    </div>
  );
}
