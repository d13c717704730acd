/** Keeps what the editor showed when a journey failed, as test-results/failed-<the test's name>.png. */
import { afterEach } from 'vitest';
import { openEditors } from './editor';

afterEach(async ({ task }) => {
  if (task.result?.state !== 'fail') return;
  for (const editor of openEditors) await editor.screenshot(`failed-${task.name.replace(/\W+/g, '-')}`);
});
