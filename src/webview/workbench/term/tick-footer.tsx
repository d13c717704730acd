import { Button, singleClick } from '../../kit/buttons';
import { hasPlayable } from '../../kit/media';

interface FooterAction {
  label: string;
  /** Absent while the step cannot be taken. */
  act?(): unknown;
}

interface Steps {
  confirm: FooterAction;
  skip: FooterAction;
}

/** Enter confirms and Page Down skips, unless what has the keyboard has a use for the key. */
export const stepKeys = (steps: Steps) => (event: KeyboardEvent) => {
  const { key, target, ctrlKey, shiftKey, altKey } = event;
  const isTyping = target instanceof HTMLInputElement && target.value !== '';
  if (event.defaultPrevented || isTyping || altKey || shiftKey) return;
  const step =
    (key === 'Enter' && !(target instanceof HTMLButtonElement) && steps.confirm.act) ||
    // With Ctrl, this switches the editor's tabs.
    (key === 'PageDown' && !ctrlKey && steps.skip.act);
  if (!step) return;
  event.preventDefault();
  // Holding a key down must not decide on pictures that nobody has seen.
  if (!event.repeat) step();
};

/** The buttons under a `TickGrid`. The first is the main one. */
export function TickFooter({ steps, keys }: { steps: FooterAction[]; keys: string }) {
  return (
    <div class="toolbar tick-footer">
      {steps.map(({ label, act }, index) => (
        <Button
          key={index}
          label={label}
          secondary={index > 0}
          unavailable={!act}
          onClick={singleClick(() => act?.())}
        />
      ))}
      <span class="quiet">
        {hasPlayable() && 'P plays · '}
        {keys}
      </span>
    </div>
  );
}
