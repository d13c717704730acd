import type { TargetedKeyboardEvent } from 'preact';
import type { ViewName } from '../../protocol/workbench-page';
import { Icon } from '../kit/buttons';
import { views } from './views';

export function TabStrip({ shown, onShow }: { shown: ViewName; onShow(name: ViewName): void }) {
  function onKeyDown(event: TargetedKeyboardEvent<HTMLElement>): void {
    const tabs = [...event.currentTarget.querySelectorAll('button')];
    const index = tabs.findIndex((tab) => tab.matches(':focus'));
    const next = { ArrowLeft: index - 1, ArrowRight: (index + 1) % tabs.length, Home: 0, End: -1 }[event.key];
    if (next === undefined || event.altKey) return;
    event.preventDefault();
    tabs.at(next)?.focus();
  }

  return (
    <div class="tab-strip" role="tablist" aria-label="Views" onKeyDown={onKeyDown}>
      {views.map(({ name, title, icon }, index) => (
        <button
          key={name}
          type="button"
          role="tab"
          title={`${title} (Ctrl+Shift+${index + 1})`}
          aria-label={title}
          aria-controls="view"
          aria-selected={name === shown}
          tabIndex={name === shown ? 0 : -1}
          onClick={({ currentTarget }) => {
            // The view takes the keyboard.
            currentTarget.blur();
            onShow(name);
          }}
        >
          <Icon name={icon} />
          <span class="title">{title}</span>
        </button>
      ))}
    </div>
  );
}
