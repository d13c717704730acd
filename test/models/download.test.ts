import { mkdirSync, readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { basename } from 'node:path';
import { pipeline } from 'node:stream';
import { expect, test, vi } from 'vitest';
import { downloadPath } from '../../src/models/cache';
import { download } from '../../src/models/download';
import { mockHub, serve } from '../fixtures/hub';
import { RELEASE, WEIGHTS } from '../fixtures/tiny-release';

const downloadWeights = (options) => download(RELEASE, options);
const downloadedWeights = () => downloadPath(RELEASE.files[0]);
const offsetOf = ({ headers }) => Number(/\d+/.exec(headers.range ?? '0')[0]);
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
  ['is empty', (_, response) => response.writeHead(204).end(), 'empty'],
  ['is refused', (_, response) => response.writeHead(503).end(), 'HTTP 503'],
  ['brings other bytes', (_, response) => response.end(Buffer.alloc(WEIGHTS.length)), 'SHA-256'],
  ['brings too much', (_, response) => response.write(Buffer.concat([WEIGHTS, WEIGHTS])), 'SHA-256'],
])('a download that %s names the cause, and is not taken for the weights', async (_, answer, cause) => {
  const { models } = await mockHub(answer);
  vi.stubEnv('HF_HUB_DOWNLOAD_TIMEOUT', '2');
  await expect(downloadWeights({})).rejects.toThrow(cause);
  expect(readdirSync(models).filter((name) => !name.endsWith('.partial'))).toEqual([]);
});

test('a download that breaks off goes on from where it was', async () => {
  const offsets = [];
  const hub = await mockHub((request, response) => {
    const offset = offsetOf(request);
    offsets.push(offset);
    response.writeHead(offset ? 206 : 200, { 'content-length': WEIGHTS.length - offset });
    if (offsets.length > 2) response.end(WEIGHTS.subarray(offset));
    else response.write(WEIGHTS.subarray(offset, offset + 1000));
    breakOff = () => offsets.length <= 2 && response.destroy();
  });
  let breakOff;
  await downloadWeights({ progress: () => breakOff() });
  expect(offsets).toEqual([0, 1000, 2000]);
  expectOnlyTheWeights(hub);
});

const ranged = (request, response) =>
  response.writeHead(offsetOf(request) ? 206 : 200).end(WEIGHTS.subarray(offsetOf(request)));

test.each([
  ['is finished with one request', WEIGHTS.subarray(0, 1000), ranged, 1],
  ['is replaced by a server that knows no ranges', WEIGHTS.subarray(0, 1000), whole, 1],
  ['is dropped if it is wrong', Buffer.alloc(1000), ranged, 2],
  ['needs no request if it is all there', WEIGHTS, ranged, 0],
])('what a killed download left %s', async (_, left, answer, requests) => {
  const hub = await mockHub(answer);
  mkdirSync(`${downloadedWeights()}.lock`, { recursive: true });
  utimesSync(`${downloadedWeights()}.lock`, 0, 0);
  writeFileSync(`${downloadedWeights()}.partial`, left);
  await downloadWeights({});
  expect(hub.requests).toHaveLength(requests);
  expectOnlyTheWeights(hub);
});

const tooMany = (response, seconds) => response.writeHead(429, { 'retry-after': seconds }).end();

test('a hub that has too many requests is asked again', async () => {
  const hub = await mockHub((_, response) =>
    hub.requests.length <= 2 ? tooMany(response, 0) : response.end(WEIGHTS),
  );
  await downloadWeights({});
  expectOnlyTheWeights(hub);
});

test.each([
  ['stays busy', 0, 6],
  ['wants an hour', 3600, 1],
])('a hub that %s is given up', async (_, seconds, requests) => {
  const hub = await mockHub((_, response) => tooMany(response, seconds));
  await expect(downloadWeights({})).rejects.toThrow('HTTP 429');
  expect(hub.requests).toHaveLength(requests);
});
