import { useLayoutEffect, useState } from 'preact/hooks';

let say: ((message: string) => void) | undefined;

/** Tells a screen reader what the sighted user sees happen. */
export const announce = (message: string) => say?.(message);

/** The live region that `announce` speaks through. A page has one. */
export function Announcer() {
  const [{ message, count }, setSaid] = useState({ message: '', count: 0 });
  useLayoutEffect(() => {
    say = (next) => setSaid((said) => ({ message: next, count: said.count + 1 }));
  }, []);
  // A new element for each message, or the same words twice would be read once.
  return (
    <p class="announcer" role="status">
      <span key={count}>{message}</span>
    </p>
  );
}
