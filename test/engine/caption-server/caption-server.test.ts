import { afterEach, describe, expect, test, vi } from 'vitest';
import { CaptionServer } from '../../../src/engine/caption-server/caption-server';
import { isServerUnusable } from '../../../src/engine/caption-server/unusable';
import {
  chatEvent,
  type MockAnswer,
  type MockScript,
  mockCaptionServer,
} from '../../fixtures/caption-server';
import { serve } from '../../fixtures/hub';

const REQUEST = { instruction: 'Describe it.', limit: 20, temperature: 0 };
const NEVER = new Promise(() => {});
const AT_ONCE = { 'retry-after': '0' };

afterEach(() => vi.unstubAllEnvs());

/** A file's name has a letter for each of its frames. */
async function connected(script: MockScript | string, options = {}, guard = {}) {
  const mock = await mockCaptionServer(script);
  const server = new CaptionServer({ url: mock.url, ...options }, guard, async (file) =>
    [...file].map((frame) => Buffer.from(frame)),
  );
  const ask = (file = 'a', callOptions = {}) => server.forItem(file)(REQUEST, callOptions);
  const failure = (file?: string) =>
    ask(file).then(
      () => expect.unreachable(),
      (error) => ({ message: error.message, stops: isServerUnusable(error) }),
    );
  return { ...mock, server, ask, failure };
}

const sending = (type: string, body: string, status = 200): MockAnswer => ({
  raw: (response) => response.writeHead(status, { 'content-type': type, ...AT_ONCE }).end(body),
});

const repeating = (text: string): MockAnswer => ({
  raw(response) {
    const more = (error?: unknown) => error || response.write(text, more);
    more();
  },
});

describe('an answer', () => {
  test('streams, from the one model that writes', async () => {
    const { ask, requests } = await connected({
      answer: ' A red kite.',
      models: ['nomic-embed-text', 'llava'],
    });
    const drafts = [];
    expect(await ask('a', { onText: (text) => drafts.push(text) })).toEqual({
      text: 'A red kite.',
      finished: true,
    });
    expect(drafts).toEqual(['A', 'A red', 'A red kite.']);
    expect(requests).toMatchObject([
      { instruction: 'Describe it.', pictures: [Buffer.from('a')], body: { model: 'llava', max_tokens: 20 } },
    ]);
  });

  test('is unfinished where the limit ended it', async () => {
    const { ask } = await connected({ answer: { text: 'A red', finish: 'length' } });
    expect(await ask()).toEqual({ text: 'A red', finished: false });
  });

  test('may come all at once', async () => {
    const whole = JSON.stringify({ choices: [{ message: { content: 'A kite.' }, finish_reason: 'stop' }] });
    const { ask } = await connected({ answer: sending('application/json', whole) });
    expect((await ask()).text).toBe('A kite.');
  });

  test('leaves out the thoughts of a model that reasons, which gets room for them', async () => {
    const { ask, requests } = await connected({
      answer: ({ body }) =>
        body.max_tokens === 20 ? { text: '<think> Hm', finish: 'length' } : '<think> Hm </think> A kite.',
    });
    const onText = vi.fn();
    expect((await ask('a', { onText })).text).toBe('A kite.');
    expect(onText.mock.calls.flat()).toEqual(['A', 'A kite.']);
    await ask();
    expect(requests).toHaveLength(3);
  });

  test('is cancelled by hanging up, as it is when the folder closes', async () => {
    const { ask, requests, server } = await connected({ answer: { text: 'A red', hold: NEVER } });
    const stop = new AbortController();
    const onText = () => stop.abort(new Error('Cancelled'));
    await expect(ask('a', { signal: stop.signal, onText })).rejects.toThrow(/^Cancelled$/);
    await expect(ask('a', { onText: () => server.close(new Error('Closed')) })).rejects.toThrow(/^Closed$/);
    await Promise.all(requests.map(({ closed }) => closed));
  });

  test('comes after waits that the server asks for', async () => {
    const busy = (status: number) => ({ status, headers: AT_ONCE });
    const { ask } = await connected({ answer: [busy(429), busy(503), 'A kite.'] });
    expect((await ask()).text).toBe('A kite.');
  });

  test("is of a clip's frames, or of its middle one where the server takes no more", async () => {
    const { ask, requests } = await connected({
      answer: ({ pictures }) =>
        pictures.length > 1 ? { status: 400, message: 'At most 1 image(s) may be provided' } : 'A kite.',
    });
    await ask('abc');
    expect(requests.map(({ pictures }) => pictures.join(''))).toEqual(['abc', 'b']);
    expect(requests.map(({ instruction }) => instruction.includes('video'))).toEqual([true, false]);
  });

  test('is asked for again without the parameters that a server refuses', async () => {
    const { ask } = await connected({
      answer({ body }) {
        if ('max_tokens' in body) return { status: 400, message: 'Use max_completion_tokens instead' };
        const refused = ['stream_options', 'temperature'].find((name) => name in body);
        return refused ? { status: 422, message: `Unexpected field ${refused}` } : 'A kite.';
      },
    });
    expect((await ask()).text).toBe('A kite.');
  });
});

describe('a failure', () => {
  const refusal = (status: number, message: string) => ({ status, message, headers: AT_ONCE });

  test.each<[string, MockAnswer, RegExp]>([
    ['a rate limit', refusal(429, 'Slow down'), /limiting requests \(“Slow down”\)\. Try again later/],
    ['a long wait', { status: 429, headers: { 'retry-after': '3600' } }, /asks for 60 min/],
    ['a gateway', sending('text/html', '<h1>Bad Gateway</h1>', 502), /is not ready\. Try/],
    [
      'no projector',
      refusal(500, 'image input is not supported - hint: provide the mmproj'),
      /not see pictures/,
    ],
    ['a text model', refusal(400, 'llama3 is not a multimodal model'), /not see pictures/],
    ['a model without vision', refusal(400, 'Model does not support images.'), /not see pictures/],
    ['a dropped picture', { text: 'A lovely day.', promptTokens: 14 }, /not see pictures/],
    ['a web page', sending('text/html', '<html></html>'), /OpenAI-compatible/],
    ['another API', sending('application/json', '{"response":"A kite."}'), /OpenAI-compatible/],
    ['broken events', sending('text/event-stream', 'data: {oops\n\n'), /OpenAI-compatible/],
    ['no such path', refusal(404, 'Not Found'), /OpenAI-compatible/],
  ])('stops a batch: %s', async (_name, answer, message) => {
    const { failure, requests } = await connected({ answer });
    expect(await failure()).toEqual({ message: expect.stringMatching(message), stops: true });
    expect(requests.length).toBeLessThanOrEqual(6);
  });

  test.each<[string, MockAnswer, RegExp]>([
    ['an empty answer', ' ', /empty answer/],
    ['only thoughts', '<think> Hm', /thought without answering/],
    ['endless words', repeating(chatEvent({ content: 'and so on ' })), /without end/],
    ['endless filler', repeating(`: ${'x'.repeat(60_000)}\n\n`), /without end/],
    ['a refused picture', refusal(413, 'Too large'), /HTTP 413 \(“Too large”\)/],
    ['a crash', refusal(500, 'Out of\nmemory\u001b'), /failed \(“Out of memory”\)/],
    ['a reason outside "error"', sending('application/json', '{"detail":"Too small"}', 400), /“Too small”/],
    ['an error in the stream', sending('text/event-stream', 'data: {"error":"No room"}\n\n'), /“No room”/],
    [
      'a broken connection',
      { raw: (response) => response.write(chatEvent({ content: 'A' }), () => response.destroy()) },
      /broke off/,
    ],
  ])('costs one picture: %s', async (_name, answer, message) => {
    const { failure } = await connected({ answer });
    expect(await failure()).toEqual({ message: expect.stringMatching(message), stops: false });
  });

  test('of five items in a row stops a batch', async () => {
    const { failure } = await connected(' ');
    const stops = [];
    for (const file of 'aabcde') stops.push((await failure(file)).stops);
    expect(stops).toEqual([false, false, false, false, false, true]);
  });

  test('of any number of items does not stop a batch while the server describes other pictures', async () => {
    const { failure } = await connected({
      answer: ({ pictures }) => (pictures[0].length === 1 ? { status: 400, message: 'Refused' } : 'Red.'),
    });
    for (const file of 'abcdefghijk') expect((await failure(file)).stops).toBe(false);
  });

  test('is not seen in a picture that takes few tokens', async () => {
    const { ask, requests } = await connected({
      answer: ({ pictures }) => ({ text: 'A kite.', promptTokens: 14 + pictures.length }),
    });
    await ask();
    await ask();
    expect(requests.map(({ pictures }) => pictures.length)).toEqual([1, 0, 1]);
  });

  test('names a server that is down, or silent', async () => {
    const options = { silenceSeconds: 0.05, model: 'mock-vision' };
    const silent = await connected({ answer: { text: 'A', hold: NEVER } }, options);
    expect(await silent.failure()).toEqual({
      message: expect.stringContaining('wrote nothing for'),
      stops: true,
    });
    const down = await connected({});
    down.close();
    expect(await down.failure()).toEqual({
      message: expect.stringContaining(
        `${new URL(down.url).host} cannot be reached (ECONNREFUSED). Start it`,
      ),
      stops: true,
    });
  });

  test('doubts a model that the failing server does not list', async () => {
    const { url } = await serve((request, response) => {
      if (request.url !== '/v1/models') return response.writeHead(500, AT_ONCE).end();
      return response.writeHead(200, { 'content-type': 'application/json' }).end('{"data":[{"id":"llava"}]}');
    });
    const { failure } = await connected({}, { url, model: 'lava' });
    expect((await failure()).message).toContain('does not list lava, but has 1 model: llava.');
  });

  test.each([
    [['llava', 'qwen'], undefined, 'has 2 models: llava, qwen. Name one'],
    [['llava'], 'lava', "'lava' not found”). It has 1 model: llava. Name one"],
    [[], undefined, 'has no model'],
  ])('lists the models %j', async (models, model, message) => {
    const { failure } = await connected({ models }, { model });
    expect(await failure()).toEqual({ message: expect.stringContaining(message), stops: true });
  });
});

describe('privacy', () => {
  test('a refused key is reported and never quoted, and the next one is used', async () => {
    let key = 'wrong-secret';
    const guard = { admitServer: async () => ({ key }), serverWantsKey: vi.fn() };
    const { ask, failure, url } = await connected({ key: 'right-secret' }, {}, guard);
    expect(await failure()).toEqual({
      message: expect.stringMatching(/key \(“Invalid key: Bearer …”\)/),
      stops: true,
    });
    expect(guard.serverWantsKey.mock.calls).toEqual([[url]]);
    key = 'two\nsecrets';
    expect((await failure()).message).toMatch(/^(?!.*secrets).*line break/s);
    key = 'right-secret\n';
    expect((await ask()).finished).toBe(true);
  });

  test('a server that the guard refuses gets no request', async () => {
    const other = await serve((_request, response) => response.end());
    const guard = { admitServer: () => Promise.reject(new Error('Declined')) };
    const { failure } = await connected({}, { url: other.url }, guard);
    expect(await failure()).toEqual({ message: 'Declined', stops: true });
    expect(other.requests).toEqual([]);
  });

  test("neither OpenAI's variables, a proxy nor a redirect has any say", async () => {
    const other = await serve((_request, response) => response.end());
    for (const name of ['OPENAI_BASE_URL', 'HTTP_PROXY', 'http_proxy']) vi.stubEnv(name, other.url);
    for (const name of ['NO_PROXY', 'no_proxy']) vi.stubEnv(name, '');
    for (const name of ['API_KEY', 'ADMIN_KEY', 'ORG_ID', 'PROJECT_ID']) vi.stubEnv(`OPENAI_${name}`, 'leak');
    vi.stubEnv('OPENAI_CUSTOM_HEADERS', 'x-token: leak');
    const { failure, requests } = await connected({
      answer: { status: 307, headers: { location: other.url } },
    });
    expect(await failure()).toEqual({ message: expect.stringContaining('redirects'), stops: true });
    expect(JSON.stringify(requests[0].headers)).not.toMatch(/leak|authorization/);
    expect(other.requests).toEqual([]);
  });
});
