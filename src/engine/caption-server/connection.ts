/** The OpenAI library, held to one server and to the key that we give it. */
import type { LookupFunction } from 'node:net';
import type { OpenAI } from 'openai';
import type { ServerAddress } from './address';

/** Far more than an answer of thousands of tokens, each in an event of its own. */
const MOST_BYTES = 2 ** 24;

/** An answer that is over a limit on its size. */
export class EndlessAnswer extends Error {}

/** `localhost` is not looked up, so no hosts file or DNS server can make it another computer. */
const lookUpLoopback: LookupFunction = (_name, _options, answer) =>
  answer(null, [
    { address: '127.0.0.1', family: 4 },
    { address: '::1', family: 6 },
  ]);

/** A client for one exchange. It follows no redirect, and uses a proxy only for another computer. */
export async function withClient<Result>(
  { base, isLoopback }: ServerAddress,
  key: string | undefined,
  use: (client: OpenAI) => Promise<Result>,
): Promise<Result> {
  const [{ OpenAI }, { Agent, EnvHttpProxyAgent, fetch }] = await Promise.all([
    import('openai'),
    import('undici'),
  ]);
  const unhurried = { headersTimeout: 0, bodyTimeout: 0 };
  const dispatcher = isLoopback
    ? new Agent({ ...unhurried, connect: { autoSelectFamily: true, lookup: lookUpLoopback } })
    : new EnvHttpProxyAgent(unhurried);
  // The library's own headers are left out, since it fills them from variables that are meant for OpenAI.
  const headers = { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) };
  class CompatibleClient extends OpenAI {
    /** The library reads a reason only from `error`, while FastAPI gives it in `detail`, and vLLM in `message`. */
    protected override makeStatusError(
      status: number,
      body: unknown,
      text: string | undefined,
      got: Headers,
    ) {
      const { error, detail } = Object(body);
      return super.makeStatusError(status, { error: error ?? detail ?? body }, text, got);
    }
  }
  const client = new CompatibleClient({
    baseURL: base,
    apiKey: 'unused',
    logLevel: 'off',
    // Its waits between tries have no bound and cannot be cancelled.
    maxRetries: 0,
    async fetch(url, { method, body, signal } = {}) {
      const request = { method, body: body as string | undefined, signal, headers, dispatcher };
      const answer = await fetch(String(url), { ...request, redirect: 'manual' });
      const stream = (answer.body as ReadableStream<Uint8Array> | null)?.pipeThrough(limitBytes());
      return new Response(stream, { status: answer.status, headers: [...answer.headers] });
    },
  });
  try {
    return await use(client);
  } finally {
    await dispatcher.destroy();
  }
}

function limitBytes(): TransformStream<Uint8Array, Uint8Array> {
  let bytes = 0;
  return new TransformStream({
    transform(chunk, next) {
      bytes += chunk.length;
      if (bytes > MOST_BYTES) throw new EndlessAnswer();
      next.enqueue(chunk);
    },
  });
}
