import { hubEndpoint, hubHost } from './weights-places';
import { RELEASE } from './weights-release';

export type Fetch = (
  url: string,
  init: { headers: Record<string, string>; signal: AbortSignal },
) => Promise<{ status: number; body: AsyncIterable<Uint8Array> | null }>;

/** The default of Hugging Face's own client. */
const SILENCE_LIMIT_SECONDS = 10;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Node's own `fetch` ignores the proxy variables. */
const fetchThroughProxy: Fetch = async (url, init) => {
  const { EnvHttpProxyAgent, fetch } = await import('undici');
  return fetch(url, { ...init, dispatcher: new EnvHttpProxyAgent({ headersTimeout: 0, bodyTimeout: 0 }) });
};

/** The bytes that the hub sends for the weights, unchecked. A failure's message names the cause. */
export async function* requestWeights(fetch = fetchThroughProxy, cancel?: AbortSignal) {
  const asked = Number(process.env.HF_HUB_DOWNLOAD_TIMEOUT);
  const seconds = asked > 0 ? asked : SILENCE_LIMIT_SECONDS;
  const stop = new AbortController();
  const silence = setTimeout(() => stop.abort(), Math.min(1000 * seconds, LONGEST_TIMER_MS));
  const signal = AbortSignal.any(cancel ? [stop.signal, cancel] : [stop.signal]);
  // `fetch` drops this header when it is redirected to another origin.
  const token = process.env.HF_TOKEN?.match(/\S+/)?.[0];
  const headers: Record<string, string> = token ? { authorization: `Bearer ${token}` } : {};
  const request = (revision: string) =>
    fetch(`${hubEndpoint()}/${RELEASE.repository}/resolve/${revision}/${RELEASE.file}`, { headers, signal });

  let response: Awaited<ReturnType<Fetch>> | undefined;
  try {
    if (!/^https?:\/\/[^@/]+(\/|$)/i.test(hubEndpoint()))
      throw new Error('expected https://host in HF_ENDPOINT');
    response = await request(RELEASE.commit);
    // A mirror may have only the main branch. The hash decides either way.
    if (response.status === 403 || response.status === 404) response = await request('main');
    if (response.status === 200) {
      for await (const chunk of response.body ?? []) {
        silence.refresh();
        yield chunk;
      }
      return;
    }
  } catch (error) {
    if (stop.signal.aborted) throw new Error(`${hubHost()} sent nothing for ${seconds} s`);
    const what = response ? `the connection to ${hubHost()} broke off` : `${hubHost()} cannot be reached`;
    throw new Error(`${what} (${rootCause(error)})`);
  } finally {
    clearTimeout(silence);
    stop.abort();
  }
  const hint = token && response.status === 401 ? ', so HF_TOKEN may be out of date' : '';
  throw new Error(`${hubHost()} answered with HTTP ${response.status}${hint}`);
}

/** All that `fetch` itself says is "fetch failed". */
function rootCause(error: unknown): string {
  const { cause, message, code } = error as NodeJS.ErrnoException;
  return cause ? rootCause(cause) : message || String(code ?? error);
}
