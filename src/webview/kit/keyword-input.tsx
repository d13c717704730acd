import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import './keyword-input.css';
import { type CompletionContext, type Offer, offerFor } from './keyword-input-rows';
import { useAnswer } from './use-answer';

const comma = /[,，、]/;

export const splitKeywords = (text: string) => text.split(comma).flatMap((keyword) => keyword.trim() || []);

interface KeywordInputProps extends CompletionContext {
  label: string;
  placeholder?: string;
  /** Text to start with. The box then takes the focus. */
  initial?: string;
  /** Whether the workbench gives it the keyboard when its view is shown. */
  autofocus?: boolean;
  /** For naming one term: a comma is then a character like any other. */
  single?: boolean;
  /** Keys besides Enter that keep what was typed. They go on to the page, which may then move on. */
  keepsOn?(event: KeyboardEvent): boolean;
  /** The box is cleared at once. If this resolves to `false`, the text comes back. */
  onSubmit(keywords: string[]): unknown;
}

/**
 * A box for keywords with the editor's completion. Tab, or Down and Enter, takes a row; Enter or a comma
 * keeps exactly what was typed. A key that it uses has its default prevented; the rest are the page's.
 */
export function KeywordInput(props: KeywordInputProps) {
  const { folder, file, keywords, single, initial } = props;
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  const [box, setBox] = useState({ text: initial ?? '', open: false, active: -1 });
  const [composing, setComposing] = useState(false);
  const { text, open, active } = box;
  const reset = (next: string) => setBox({ text: next, open: next.trim() !== '', active: -1 });

  const { value: offer } = useAnswer(
    async () => (open ? offerFor(props, text) : undefined),
    [folder, file, open],
    [text, keywords?.join('\n')],
  );
  const rows = (open && !composing && offer?.rows) || [];
  const isFresh = offer?.typed === text;

  useLayoutEffect(() => {
    if (initial === undefined) return;
    input.current?.focus();
    input.current?.select();
  }, []);

  /** A keyword that still waits for its completion holds back those typed after it. */
  const waiting = useRef<Promise<void> | undefined>(undefined);
  function submit(typed: string[] | Promise<string[]>): void {
    const hand = async (list: string[]) => {
      if (list.length > 0 && (await props.onSubmit(list)) === false)
        setBox((now) => (now.text ? now : { ...now, text: list.join(', ') }));
    };
    if (!waiting.current && Array.isArray(typed)) return void hand(typed);
    const turn = Promise.all([typed, waiting.current]).then(([list]) => {
      if (waiting.current === turn) waiting.current = undefined;
      void hand(list);
    });
    waiting.current = turn;
  }

  const asTyped = () => (single ? [text.trim()].filter(Boolean) : splitKeywords(text));

  function keep(list: string[] | Promise<string[]>): void {
    reset('');
    submit(list);
  }

  function takeRow(index: number): void {
    const chosen = ({ rows }: Offer) => (rows[index] ? [rows[index].term] : asTyped());
    // The list on show may be a letter behind.
    keep(isFresh ? chosen(offer) : offerFor(props, text).then(chosen, asTyped));
  }

  function onText(value: string): void {
    const parts = single ? [value] : value.split(comma);
    reset(parts.length > 1 ? (parts.at(-1) ?? '').trimStart() : value);
    submit(parts.slice(0, -1).flatMap(splitKeywords));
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
    if (ctrlKey && key === ' ') setBox({ text, open: true, active: -1 });
    else if (ctrlKey) return;
    else if ((key === 'Enter' || key === 'Tab') && active >= 0) takeRow(active);
    else if (key === 'Enter' && hasText) keep(asTyped());
    else if (key === 'Tab' && open && hasText) takeRow(0);
    else if (key === 'Escape' && open) setBox({ text, open: false, active: -1 });
    else if (key === 'ArrowUp' && open) setBox({ text, open, active: Math.max(-1, active - 1) });
    else if (key === 'ArrowDown' && (open || hasText))
      setBox({ text, open: true, active: Math.min(count - 1, active + 1) });
    else return;
    event.preventDefault();
  }

  return (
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
        onBlur={() => setBox((now) => ({ ...now, open: false, active: -1 }))}
      />
      {isFresh && rows.length > 0 && active <= 0 && offer.ghost && (
        <div class="ghost" dir="auto" aria-hidden="true">
          <span>{text}</span>
          {offer.ghost}
        </div>
      )}
      <div id={id} class="completions" role="listbox" aria-label="Completions" hidden={rows.length === 0}>
        {rows.map(({ term, detail, alias }, index) => (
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
            <span class="aside figure">{detail}</span>
          </div>
        ))}
      </div>
    </div>
  );
}
