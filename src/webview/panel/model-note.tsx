import type { ModelLack } from '../../protocol/engine';
import type { PanelHost } from '../../protocol/panel';
import { Hint } from '../kit/section';

/** Says why suggestions rest on the offline features, when they do. */
export function ModelNote({ lack, run }: { lack: ModelLack | undefined; run: PanelHost['run'] }) {
  if (!lack) return null;
  return (
    <aside class="model-note" aria-label="Picture model">
      {lack.state === 'absent' ? (
        <Hint>
          Using offline features. For better suggestions:{' '}
          <button type="button" class="link" onClick={() => run('downloadModel')}>
            Download Picture Model
          </button>
        </Hint>
      ) : (
        <Hint>Using offline features. {lack.message}</Hint>
      )}
    </aside>
  );
}
