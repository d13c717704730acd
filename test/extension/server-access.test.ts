import { expect, test, vi } from 'vitest';
import { ServerAccess } from '../../src/extension/sentences/server-access';

const dialog = vi.hoisted(() => vi.fn());
vi.mock('vscode', () => ({
  window: { showWarningMessage: dialog, tabGroups: { activeTabGroup: {} } },
  TabInputWebview: class {},
}));

function accessAnswering(answer: string | undefined) {
  dialog.mockReset().mockResolvedValue(answer && { title: answer });
  const state = new Map();
  return new ServerAccess({
    globalState: { get: (name) => state.get(name), update: async (name, value) => state.set(name, value) },
    secrets: { get: async () => undefined },
  } as never);
}

test('nobody is asked about this computer', async () => {
  await accessAnswering(undefined).admitServer('http://localhost:11434');
  expect(dialog).not.toHaveBeenCalled();
});

test('another computer is asked about once for each origin, by name and in a modal dialog', async () => {
  const { admitServer } = accessAnswering('Send Pictures');
  await Promise.all([admitServer('https://gpu.example'), admitServer('https://gpu.example')]);
  await admitServer('https://gpu.example');
  await admitServer('http://gpu.example');
  expect(dialog.mock.calls).toMatchObject([
    [
      'Send pictures to gpu.example?',
      { modal: true, detail: expect.not.stringContaining('encrypted') },
      { title: 'Send Pictures' },
    ],
    [
      'Send pictures to gpu.example?',
      { detail: expect.stringContaining('not encrypted') },
      { title: 'Send Pictures' },
    ],
  ]);
});

test('a dialog that is cancelled admits nothing, and is shown again the next time', async () => {
  const { admitServer } = accessAnswering(undefined);
  await expect(admitServer('https://gpu.example')).rejects.toThrow('Nothing was sent to gpu.example');
  await expect(admitServer('https://gpu.example')).rejects.toThrow();
  expect(dialog).toHaveBeenCalledTimes(2);
});
