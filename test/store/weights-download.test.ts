import { mkdirSync, readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { basename, join } from 'node:path';
import { pipeline } from 'node:stream';
import { expect, test, vi } from 'vitest';
import { downloadWeights } from '../../src/store/weights-download';
import { downloadedWeights } from '../../src/store/weights-places';
import { mockHub, serve } from '../fixtures/hub';
import { WEIGHTS } from '../fixtures/tiny-release';

vi.mock('../../src/store/weights-release', () => import('../fixtures/tiny-release'));

const whole = (_, response) => response.end(WEIGHTS);
const start = (response, then = () => {}) =>
  response.writeHead(200, { 'content-length': WEIGHTS.length }).write(WEIGHTS.subarray(0, 1000), then);

function expectOnlyTheWeights({ models }) {
  expect(readdirSync(models)).toEqual([basename(downloadedWeights())]);
  expect(readFileSync(downloadedWeights()).equals(WEIGHTS)).toBe(true);
}

test('two downloads at once make one request, for the pinned commit, and report progress', async () => {
  const hub = await mockHub(whole);
  const progress = vi.fn();
  await Promise.all([downloadWeights({ progress }), downloadWeights({ progress })]);
  expect(hub.requests).toEqual([{ url: '/tests/tiny/resolve/c0ffee/model.safetensors' }]);
  expect(progress).toHaveBeenLastCalledWith(WEIGHTS.length, WEIGHTS.length);
  expectOnlyTheWeights(hub);
});

test('a mirror that has only the main branch serves', async () => {
  const hub = await mockHub((request, response) =>
    request.url.includes('/main/') ? response.end(WEIGHTS) : response.writeHead(404).end(),
  );
  await downloadWeights({});
  expectOnlyTheWeights(hub);
});

test('the token goes to the hub, and not to where the hub redirects', async () => {
  const files = await serve(whole);
  const hub = await mockHub((_, response) =>
    response.writeHead(302, { location: `${files.url}/blob` }).end(),
  );
  vi.stubEnv('HF_TOKEN', 'made-up\n');
  await downloadWeights({});
  expect(hub.requests).toMatchObject([{ authorization: 'Bearer made-up' }]);
  expect(files.requests).toEqual([{ url: '/blob' }]);
});

test.each([
  ['goes through the proxy', '', 1],
  ['goes round it for a host in NO_PROXY', '127.0.0.1', 0],
])('the download %s', async (_, exceptions, tunnels) => {
  const hub = await mockHub(whole);
  const proxy = await serve((_, response) => response.writeHead(400).end());
  const tunnel = vi.fn((_, socket) => {
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    pipeline(socket, connect(hub.server.address().port, '127.0.0.1'), socket, () => {});
  });
  proxy.server.on('connect', tunnel);
  vi.stubEnv('HTTP_PROXY', proxy.url);
  vi.stubEnv('NO_PROXY', exceptions);
  await downloadWeights({});
  expect(tunnel).toHaveBeenCalledTimes(tunnels);
  expectOnlyTheWeights(hub);
});

test.each([
  ['breaks off', (_, response) => start(response, () => response.destroy()), 'broke off'],
  ['stalls', (_, response) => start(response), 'sent nothing for 2 s'],
  ['never starts', () => {}, 'sent nothing for 2 s'],
  ['is hung up on', (request) => request.socket.destroy(), 'cannot be reached'],
  ['is refused', (_, response) => response.writeHead(503).end(), 'HTTP 503'],
  ['brings other bytes', (_, response) => response.end(Buffer.alloc(WEIGHTS.length)), 'SHA-256'],
  ['brings too much', (_, response) => response.write(Buffer.concat([WEIGHTS, WEIGHTS])), 'SHA-256'],
])('a download that %s names the cause and leaves nothing', async (_, answer, cause) => {
  const { models } = await mockHub(answer);
  vi.stubEnv('HF_HUB_DOWNLOAD_TIMEOUT', '2');
  await expect(downloadWeights({})).rejects.toThrow(cause);
  expect(readdirSync(models)).toEqual([]);
});

test('what a killed download left is cleared away', async () => {
  const hub = await mockHub(whole);
  mkdirSync(`${downloadedWeights()}.lock`, { recursive: true });
  utimesSync(`${downloadedWeights()}.lock`, 0, 0);
  writeFileSync(join(hub.models, 'earlier.partial'), 'half');
  await downloadWeights({});
  expectOnlyTheWeights(hub);
});
