import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseAddress } from '../../../src/engine/caption-server/address';

test.each([
  ['localhost:11434', 'http://localhost:11434/v1'],
  [' "http://LOCALHOST:1234/v1/" ', 'http://localhost:1234/v1'],
  ['127.0.0.1:8080/v1/chat/completions', 'http://127.0.0.1:8080/v1'],
  ['http://localhost:1234/v1/models', 'http://localhost:1234/v1'],
  ['http://localhost:11434/api/generate', 'http://localhost:11434/v1'],
  ['localhost:11434/api', 'http://localhost:11434/v1'],
  ['http://localhost:3000/api/chat/completions', 'http://localhost:3000/api'],
  ['http://localhost:8080/#/chat', 'http://localhost:8080/v1'],
  ['http://0.0.0.0:8000', 'http://127.0.0.1:8000/v1'],
  ['[::]:8000', 'http://[::1]:8000/v1'],
  ['gpu-box:8000', 'http://gpu-box:8000/v1'],
  ['studio.local', 'http://studio.local/v1'],
  ['llm.example/api', 'https://llm.example/api/v1'],
  ['llm.example:443', 'https://llm.example/v1'],
  ['llm.example:80', 'http://llm.example/v1'],
  ['https://llm.example/v1beta/openai/', 'https://llm.example/v1beta/openai'],
])('%s means %s', (typed, base) => expect(parseAddress(typed).base).toBe(base));

test.each([
  '',
  '11434',
  ':8000',
  'http:/localhost',
  'http//localhost',
  'ftp://box',
  '/models/a',
  'a b',
  'box:99999',
])('"%s" is refused with an example', (typed) =>
  expect(() => parseAddress(typed)).toThrow('like http://localhost:11434'),
);

test.each(['http://me:hunter2@box', 'me:hunter2@box', 'box/v1?key=hunter2'])(
  'the secret in %s is refused and not repeated',
  (typed) => expect(() => parseAddress(typed)).toThrow(/^(?!.*hunter2).*password/),
);

test('only this computer counts as the loopback', () => {
  const here = ['localhost', '127.0.0.1', '127.1', '127.8.9.1', '[::1]', '[::ffff:127.0.0.1]', '0.0.0.0'];
  const away = ['192.0.2.1', 'box', 'localhost.example', '127.0.0.1.example', 'a.localhost', '[2001:db8::1]'];
  expect([...here, ...away].filter((host) => parseAddress(`${host}:8000`).isLoopback)).toEqual(here);
});

test('the origin that the user is asked about is the one that requests go to', () => {
  const pieces = [
    'http://',
    'https://',
    'localhost',
    'a.example',
    '0.0.0.0',
    ':80',
    ':9',
    '/v1',
    ...'/\\@#?.:',
  ];
  const typed = fc.array(fc.constantFrom(...pieces), { maxLength: 7 }).map((all) => all.join(''));
  fc.assert(
    fc.property(typed, (text) => {
      let address: ReturnType<typeof parseAddress>;
      try {
        address = parseAddress(text);
      } catch (error) {
        return void expect(error.message).toMatch(/^The caption server's address/);
      }
      expect(new URL(`${address.base}/models`).origin).toBe(address.origin);
      expect(parseAddress(address.origin).isLoopback).toBe(address.isLoopback);
    }),
    { seed: 17, numRuns: 3000 },
  );
});
