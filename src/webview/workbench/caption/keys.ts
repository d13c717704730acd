import { letterOf } from '../../kit/gestures';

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

export const isTextField = (target: EventTarget | null): target is HTMLInputElement | HTMLTextAreaElement =>
  target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;

/** The keys that leave the picture. They type nothing, so they work in the text boxes too. */
export function stepFor({
  key,
  ctrlKey,
  metaKey,
  altKey,
  shiftKey,
  repeat,
}: KeyboardEvent): Command | undefined {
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
