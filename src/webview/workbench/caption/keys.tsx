/** The Caption view's keys: their commands, where they move the keyboard, and the legend that lists them. */
import { isShortcut, letterOf } from '../../kit/gestures';

export type Command =
  | 'next'
  | 'previous'
  | 'nextUncaptioned'
  | 'review'
  | 'copy'
  | 'findSimilar'
  | 'suggestCaption'
  | 'zoomIn'
  | 'zoomOut'
  | 'fit';

export const control = navigator.userAgent.includes('Mac') ? '⌘' : 'Ctrl';

const isTextField = (target: EventTarget | null): target is HTMLInputElement | HTMLTextAreaElement =>
  target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;

/** The keys that leave the picture. They type nothing, so they work in the text boxes too. */
export function stepFor(event: KeyboardEvent): Command | undefined {
  const { key, ctrlKey, metaKey, altKey, shiftKey, repeat } = event;
  if (altKey) return undefined;
  // Holding the key down must not pass a whole folder as reviewed.
  if (ctrlKey || metaKey) return key === 'Enter' && !shiftKey && !repeat ? 'review' : undefined;
  if (key === 'PageDown') return shiftKey ? 'nextUncaptioned' : 'next';
  return key === 'PageUp' && !shiftKey ? 'previous' : undefined;
}

const zoomKeys = new Map<string, Command>([
  ['+', 'zoomIn'],
  ['=', 'zoomIn'],
  ['-', 'zoomOut'],
  ['0', 'fit'],
]);

export function commandFor(event: KeyboardEvent): Command | undefined {
  const { key, target, ctrlKey, metaKey, altKey, shiftKey, repeat } = event;
  const step = stepFor(event);
  if (step || altKey) return step;
  if (!ctrlKey && !metaKey) return isTextField(target) ? undefined : zoomKeys.get(key);
  if (shiftKey || repeat) return undefined;
  if (letterOf(event) === 'd') return 'copy';
  if (letterOf(event) === 'f') return 'findSimilar';
  return letterOf(event) === 'g' ? 'suggestCaption' : undefined;
}

/** The suggestion of a digit key, from 0. By the key's place: with Shift, or on a French layout, it gives no digit. */
export function slotFor({ code, key, target, ctrlKey, metaKey, altKey }: KeyboardEvent): number | undefined {
  if (ctrlKey || metaKey || altKey || isTextField(target)) return undefined;
  const digit = /^Digit([1-9])$/.exec(code)?.[1] ?? /^[1-9]$/.exec(key)?.[0];
  return digit === undefined ? undefined : Number(digit) - 1;
}

export const zoneOf = (target: EventTarget | null) =>
  (target instanceof Element ? target.closest<HTMLElement>('[data-zone]')?.dataset.zone : undefined) as
    | Zone
    | undefined;

const targets = {
  typing: '[data-autofocus]',
  keywords: '.chip:last-child .term',
  suggestions: '.slot',
};

/** Where a key takes the keyboard. The keywords, the box and the suggestions are one column to Up and Down. */
function destination(event: KeyboardEvent): keyof typeof targets | undefined {
  const { key, target } = event;
  const zone = zoneOf(target);
  if (target instanceof HTMLSelectElement) return undefined;
  if (key === 'Escape') return zone === 'typing' ? 'suggestions' : 'typing';
  if (zone === 'typing' && isTextField(target) && target.value === '') {
    if (key === 'ArrowDown') return 'suggestions';
    if (key === 'ArrowUp') return 'keywords';
  }
  if (zone === 'keywords' && key === 'ArrowDown') return 'typing';
  const isOnFirst = target instanceof Element && target.closest('.slots > li:first-child');
  if (key === 'ArrowUp' && isOnFirst) return 'typing';
  return !isTextField(target) && (/^\p{L}$/u.test(key) || key === 'Process') ? 'typing' : undefined;
}

/** Moves the keyboard if the key asks for it. A letter goes on, into the box. */
export function moveFocus(event: KeyboardEvent): void {
  const to = isShortcut(event) ? undefined : destination(event);
  const element = to && document.querySelector<HTMLElement>(targets[to]);
  if (!element) return;
  element.focus();
  if (!/^(Arrow|Escape)/.test(event.key)) return;
  event.preventDefault();
  event.stopPropagation();
}

export type Zone =
  | 'typing'
  | 'editing'
  | 'sentences'
  | 'writing'
  | 'proposals'
  | 'keywords'
  | 'suggestions'
  | 'picture'
  | 'player';

type Legend = [keys: string, meaning: string][];

const picking: Legend = [
  ['1–9', 'take'],
  ['Shift+1–9', 'dismiss'],
];

const byZone: Record<Zone, Legend> = {
  typing: [
    ['Enter', 'add as typed'],
    ['Tab', 'complete'],
    ['↓', 'suggestions'],
    ['↑', 'keywords'],
  ],
  editing: [
    ['Enter', 'change'],
    ['Tab', 'complete'],
    ['Esc', 'cancel'],
  ],
  sentences: [
    ['Tab', 'take the grey text'],
    ['→', 'take a word'],
    ['Esc', 'save and leave'],
  ],
  writing: [['Esc', 'stop']],
  proposals: [
    ['↑ ↓', 'choose'],
    ['Enter', 'take'],
    [`${control}+Enter`, 'take, save, next'],
    ['Esc', 'close'],
  ],
  keywords: [
    ['Shift+← →', 'move'],
    ['Enter', 'edit'],
    ['Delete', 'remove'],
    ['↓', 'type'],
  ],
  suggestions: [...picking, ['A–Z', 'type']],
  picture: [...picking, ['+ − 0', 'zoom'], ['← ↑ ↓ →', 'pan']],
  player: [...picking, ['Space', 'play'], ['← →', 'seek']],
};

/** The keys for the item itself, which depend on what it is. */
function itemKeys(zone: Zone, plays: boolean): Legend {
  if (!plays) return zone === 'suggestions' ? [['+ − 0', 'zoom']] : [];
  const play: Legend = zone === 'player' ? [] : [['Alt+P', 'play']];
  return zone === 'suggestions' || zone === 'keywords' ? [...play, ['Alt+Shift+P', 'play its moment']] : play;
}

const anywhere: Legend = [
  ['PgUp PgDn', 'step'],
  ['Shift+PgDn', 'next uncaptioned'],
  [`${control}+Enter`, 'reviewed, next'],
  [`${control}+D`, 'copy previous'],
  [`${control}+G`, 'write or continue a sentence'],
];

const keysOf = (legend: Legend) => (
  <p>
    {legend.map(([keys, meaning]) => (
      <span key={keys}>
        <kbd>{keys}</kbd> {meaning}
      </span>
    ))}
  </p>
);

export function KeyLegend({ zone, plays }: { zone: Zone; plays: boolean }) {
  return (
    <section class="key-legend quiet" aria-label="Keys">
      {keysOf([...byZone[zone], ...itemKeys(zone, plays)])}
      {keysOf(anywhere.filter(([keys]) => !byZone[zone].some(([taken]) => taken === keys)))}
    </section>
  );
}
