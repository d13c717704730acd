import type { ComponentChildren } from 'preact';
import { Icon } from './buttons';

/** A part of a page under a heading that folds it, like the editor's own panes. */
export function Section({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <details class="section" aria-label={title} open>
      <summary>
        <Icon name="chevron-down" />
        <h2>{title}</h2>
      </summary>
      {children}
    </details>
  );
}

export function Hint({ children }: { children: ComponentChildren }) {
  return <p class="hint">{children}</p>;
}

export function Failure({ message }: { message: string | undefined }) {
  return message ? (
    <p class="failure" role="alert">
      {message}
    </p>
  ) : null;
}
