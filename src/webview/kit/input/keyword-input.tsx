/** The keyword box, and the completions that it offers. */

import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { DraftPlace } from '../../../protocol/drafts';
import type { WordSource } from '../../../protocol/engine';
import { COMMA, percent, splitKeywords } from '../../../protocol/wording';
import { CategoryMark, IconButton, NewMark } from '../controls';
import { useAnswer } from '../hooks';
import type { PageFolder } from '../host';
import { DraftMark, Refusal } from './draft-notes';
import { type Submit, useKeywordDraft } from './drafts';
import './keyword-input.css';

const rowCount = 8;

interface CompletionRow {
  term: string;
  /** The confidence for one picture, and otherwise how many pictures have the term. */
  detail: string;
  alias?: string;
  category?: string;
  newFrom?: WordSource;
}

interface Offer {
  /** What had been typed when this was asked for. */
  typed: string;
  rows: CompletionRow[];
  ghost?: string;
}

interface CompletionContext {
  folder: PageFolder;
  /** The one picture that the keywords are for. Without it, terms go by how common they are. */
  file?: string;
  /** The keywords that it has so far: they are evidence, and are not offered. */
  keywords?: string[];
  /** With `file`, the language to complete in. */
  language?: string;
  /** Without `file`, a path that says which collection's terms to offer. */
  within?: string;
}

async function offerFor(context: CompletionContext, typed: string, signal?: AbortSignal): Promise<Offer> {
  const { folder, file, keywords = [], language, within } = context;
  const query = typed.trimStart();
  if (file === undefined) {
    const top = rowCount + keywords.length;
    const terms = await folder.terms({ query, top, within, newWords: true, offered: true, signal });
    const rows = terms
      .filter(({ term }) => !keywords.includes(term))
      .slice(0, rowCount)
      .map(({ term, count, newFrom, category }) => ({
        term,
        category,
        newFrom,
        detail: newFrom ? '' : count.toLocaleString('en'),
      }));
    const best = rows.at(0)?.term;
    const continues = query && best?.toLowerCase().startsWith(query.toLowerCase());
    return { typed, rows, ghost: continues ? best?.slice(query.length) : undefined };
  }

  const text = [...keywords, query].join(', ');
  const completions = await folder.complete(file, text, text.length, {
    keywordsOnly: true,
    asCaption: true,
    language,
    signal,
  });
  if (!completions) return { typed, rows: [] };
  // In a long phrase only the last word is completed.
  const kept = text.slice(text.length - query.length, completions.start);
  const rows = completions.items.slice(0, rowCount).map(({ term, confidence, alias, newFrom, category }) => ({
    term: kept + term,
    detail: percent(confidence),
    alias,
    category,
    newFrom,
  }));
  return { typed, rows, ghost: query ? completions.ghost : undefined };
}

const closed = { open: false, active: -1 };

interface KeywordInputProps extends CompletionContext {
  label: string;
  /** What the empty box says, if not its label. */
  placeholder?: string;
  /** What the text is for. It is kept as a draft there until it has been saved. */
  place: DraftPlace;
  /** Text to start with. The box then takes the focus. */
  initial?: string;
  /** Whether the workbench gives it the keyboard when its view is shown. */
  autofocus?: boolean;
  /** For naming one term: a comma is then a character like any other. */
  single?: boolean;
  /** Keys besides Enter that keep what was typed. They go on to the page, which may then move on. */
  keepsOn?(event: KeyboardEvent): boolean;
  /** Keywords gather beside the box, for one change that has them all. */
  gathers?: boolean;
  /** The box is cleared at once, and the text comes back if this resolves to an edit that was not taken. */
  onSubmit?: Submit;
}

/**
 * A box for keywords with the editor's completion. Tab, or Down and Enter, takes a row; Enter or a comma
 * keeps exactly what was typed. A key that it uses has its default prevented; the rest are the page's.
 */
export function KeywordInput(props: KeywordInputProps) {
  const { folder, file, single, initial } = props;
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  const typing = useKeywordDraft(folder, props);
  const { draft, text, gathered } = typing;
  const keywords = [...(props.keywords ?? []), ...gathered];
  const context = { ...props, keywords };
  const [{ open, active }, setList] = useState(closed);
  const [composing, setComposing] = useState(false);
  useLayoutEffect(() => setList(closed), [file]);

  function reset(next: string): void {
    typing.type(next);
    setList({ open: next.trim() !== '', active: -1 });
  }

  const { value: offer } = useAnswer(
    async (signal) => (open ? offerFor(context, text, signal) : undefined),
    [folder, file, open],
    [text, keywords.join('\n')],
  );
  const rows = (open && !composing && offer?.rows) || [];
  const isFresh = offer?.typed === text;

  useLayoutEffect(() => {
    if (initial === undefined) return;
    input.current?.focus();
    input.current?.select();
  }, []);

  const asTyped = () => (single ? [text.trim()].filter(Boolean) : splitKeywords(text));

  function keep(list: string[] | Promise<string[]>): void {
    typing.keep(list, text, '');
    setList(closed);
  }

  function takeRow(index: number): void {
    const chosen = ({ rows }: Offer) => (rows[index] ? [rows[index].term] : asTyped());
    // The list on show may be a letter behind.
    keep(isFresh ? chosen(offer) : offerFor(context, text).then(chosen, asTyped));
  }

  /** How many keywords the box held before the last key, or before the composition under way. */
  const held = useRef(1);
  if (!composing) held.current = text.split(COMMA).length;

  function onText(value: string): void {
    const parts = value.split(COMMA);
    // Refused keywords come back with their commas, and can be corrected without being sent again.
    if (single || parts.length <= held.current) {
      reset(value);
      return;
    }
    const finished = parts.slice(0, -1).flatMap(splitKeywords);
    const rest = (parts.at(-1) ?? '').trimStart();
    typing.keep(finished, finished.join(', '), rest);
    setList({ open: rest !== '', active: -1 });
  }

  function onEnter(): void {
    keep(asTyped());
    typing.submitGathered();
  }

  function onKeyDown(event: KeyboardEvent): void {
    // Safari ends a composition before the Enter that confirms it, which only its key code gives away.
    if (event.isComposing || event.keyCode === 229) event.stopPropagation();
    else if (!props.keepsOn?.(event)) onOwnKey(event);
    else if (active < 0) keep(asTyped());
    else takeRow(active);
  }

  function onOwnKey(event: KeyboardEvent): void {
    const { key, altKey, ctrlKey, metaKey, shiftKey } = event;
    const hasText = text.trim() !== '';
    if (altKey || metaKey || (shiftKey && key !== 'Enter')) return;

    const count = isFresh ? rows.length : Infinity;
    if (ctrlKey && key === ' ') setList({ open: true, active: -1 });
    else if (ctrlKey) return;
    else if ((key === 'Enter' || key === 'Tab') && active >= 0) takeRow(active);
    else if (key === 'Enter' && (hasText || (gathered.length > 0 && props.onSubmit))) onEnter();
    else if (key === 'Tab' && open && hasText) takeRow(0);
    else if (key === 'Escape' && open) setList(closed);
    else if (key === 'ArrowUp' && open) setList({ open, active: Math.max(-1, active - 1) });
    else if (key === 'ArrowDown' && (open || hasText))
      setList({ open: true, active: Math.min(count - 1, active + 1) });
    else return;
    event.preventDefault();
  }

  return (
    <>
      <div class="keyword-input">
        <input
          ref={input}
          type="text"
          dir="auto"
          role="combobox"
          aria-label={props.label}
          aria-autocomplete="list"
          aria-expanded={rows.length > 0}
          aria-controls={id}
          aria-invalid={draft?.refusal !== undefined}
          aria-activedescendant={rows[active] && `${id}-${active}`}
          data-autofocus={props.autofocus || undefined}
          autocomplete="off"
          spellcheck={false}
          placeholder={props.placeholder ?? props.label}
          value={text}
          onInput={({ currentTarget: { value }, isComposing }) => {
            setComposing(isComposing);
            (isComposing ? reset : onText)(value);
          }}
          // In lower case, or Preact would listen for "CompositionEnd".
          {...{
            oncompositionend() {
              setComposing(false);
              onText(input.current?.value ?? '');
            },
          }}
          onKeyDown={onKeyDown}
          onBlur={() => setList(closed)}
        />
        {draft && text && <DraftMark />}
        {isFresh && rows.length > 0 && active <= 0 && offer.ghost && (
          <div class="ghost" dir="auto" aria-hidden="true">
            <span>{text}</span>
            {offer.ghost}
          </div>
        )}
        <div
          id={id}
          class="completions"
          role="listbox"
          aria-label="Completions"
          aria-busy={open && !isFresh}
          hidden={rows.length === 0}
        >
          {rows.map(({ term, detail, alias, newFrom, category }, index) => (
            // biome-ignore lint/a11y/useFocusableInteractive: the box keeps the focus, and names its active option.
            <div
              key={term}
              id={`${id}-${index}`}
              role="option"
              aria-selected={index === active}
              onMouseDown={(event) => {
                event.preventDefault();
                keep([term]);
              }}
            >
              <bdi class="term">{term}</bdi>
              {alias && <bdi class="term aside">← {alias}</bdi>}
              <CategoryMark name={category} />
              <NewMark from={newFrom} />
              <span class="aside figure">{detail}</span>
            </div>
          ))}
        </div>
      </div>
      {gathered.length > 0 && (
        <ul class="gathered" aria-label="Keywords to add">
          {gathered.map((keyword) => (
            <li key={keyword} class="chip">
              <bdi class="term">{keyword}</bdi>
              <IconButton icon="close" label={`Remove ${keyword}`} onClick={() => typing.remove(keyword)} />
            </li>
          ))}
        </ul>
      )}
      <Refusal folder={folder} draft={draft} advice="Change it and press Enter." />
    </>
  );
}
