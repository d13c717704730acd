import type { Zone } from './key-legend';
import { isTextField } from './keys';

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
export function moveFocus(view: Element, event: KeyboardEvent): void {
  const to = event.ctrlKey || event.metaKey || event.altKey ? undefined : destination(event);
  const element = to && view.querySelector<HTMLElement>(targets[to]);
  if (!element) return;
  element.focus();
  if (!/^(Arrow|Escape)/.test(event.key)) return;
  event.preventDefault();
  event.stopPropagation();
}
