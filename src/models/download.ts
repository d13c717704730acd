/** Fetches a model's files from Hugging Face or a mirror. What has arrived is kept, and the next try goes on from it. */
import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { type FileHandle, open, rename, rm } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { downloadFile } from '@huggingface/hub';
import { makeDirectory } from '../store/make-directory';
import { downloadPath, hubEndpoint, hubHost, modelsDirectory, partialPath, sizeOf } from './cache';
import { waitForLock } from './lock';
import type { ModelEntry, ModelFile } from './registry';

export interface DownloadOptions {
  /** In bytes. */
  progress?(done: number, total: number): void;
  signal?: AbortSignal;
  /** In place of the one that follows the proxy variables. */
  fetch?: typeof fetch;
}

/** The default of Hugging Face's Python client. */
const SILENCE_SECONDS = 10;
const LONGEST_TIMER_MILLISECONDS = 2 ** 31 - 1;
/** How often, and for how long at most, we wait for a hub that answers "429 Too Many Requests". */
const RATE_LIMIT = { waits: 5, seconds: 60 };

/** Puts each file at its `downloadPath`, whole and checked, or rejects with the cause. */
export async function download(entry: ModelEntry, options: DownloadOptions): Promise<void> {
  if (!/^https?:\/\/[^@/]+(\/|$)/i.test(hubEndpoint()))
    throw new Error('HF_ENDPOINT must be like https://host');
  makeDirectory(modelsDirectory());
  const total = entry.files.reduce((sum, { bytes }) => sum + bytes, 0);
  let before = 0;
  for (const file of entry.files) {
    const forFile = { ...options, progress: (done: number) => options.progress?.(before + done, total) };
    const release = await waitForLock(downloadPath(file), {
      signal: options.signal,
      // Another process's download shows as our own progress.
      waiting() {
        const done = sizeOf(partialPath(file));
        if (done > 0) forFile.progress(done);
      },
    });
    try {
      if (sizeOf(downloadPath(file)) !== file.bytes) await downloadChecked(entry, file, forFile);
    } finally {
      await release();
    }
    before += file.bytes;
  }
}

async function downloadChecked(entry: ModelEntry, file: ModelFile, options: DownloadOptions): Promise<void> {
  const partial = partialPath(file);
  const isResumed = sizeOf(partial) > 0;
  await downloadWithRetries(entry, file, options);
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(partial, { flags: 'a+' })) hash.update(chunk);
  if (hash.digest('hex') === file.sha256) return rename(partial, downloadPath(file));
  await rm(partial);
  // The wrong bytes may be those of the earlier try.
  if (isResumed) return downloadChecked(entry, file, options);
  throw new Error(`${hubHost()} sent something other than the model (its SHA-256 is wrong)`);
}

async function downloadWithRetries(entry: ModelEntry, file: ModelFile, options: DownloadOptions) {
  let [revision, waits] = [entry.commit, 0];
  for (let had = sizeOf(partialPath(file)); had < file.bytes; ) {
    const failure = await downloadRest(entry.repository, revision, file, options);
    options.signal?.throwIfAborted();
    if (!failure) return;
    const { status, headers } = failure.response ?? {};
    const seconds = Number(headers?.get('retry-after') ?? Number.NaN);
    const [has, wait] = [sizeOf(partialPath(file)), seconds >= 0 ? seconds : 2 ** waits];
    if (has > had) [had, waits] = [has, 0];
    // A mirror may have only the main branch. The hash decides either way.
    else if ((status === 403 || status === 404) && revision !== 'main') revision = 'main';
    else if (status === 429 && waits++ < RATE_LIMIT.waits && wait <= RATE_LIMIT.seconds)
      await sleep(1000 * wait, undefined, { signal: options.signal });
    else throw new Error(failure.cause);
  }
}

/** Makes one request, for the bytes that the partial file lacks. It rejects only if the disk fails. */
async function downloadRest(repo: string, revision: string, file: ModelFile, options: DownloadOptions) {
  const asked = Number(process.env.HF_HUB_DOWNLOAD_TIMEOUT);
  const seconds = asked > 0 ? asked : SILENCE_SECONDS;
  const stop = new AbortController();
  const silence = setTimeout(() => stop.abort(), Math.min(1000 * seconds, LONGEST_TIMER_MILLISECONDS));
  const signal = AbortSignal.any(options.signal ? [stop.signal, options.signal] : [stop.signal]);
  // The library refuses a mirror's own kind of token. `fetch` drops the header on a redirect to another origin.
  const token = process.env.HF_TOKEN?.match(/\S+/)?.[0];
  const partial = partialPath(file);
  let done = sizeOf(partial);
  let response: Response | undefined;
  let output: FileHandle | undefined;
  const request: typeof fetch = async (url, init) => {
    const headers = { ...init?.headers, ...(token && { authorization: `Bearer ${token}` }) };
    // The library passes on an error's message alone, and all that `fetch` says there is "fetch failed".
    response = await (options.fetch ?? fetchThroughProxy)(url, { headers, signal }).catch((error) => {
      throw new Error(rootCause(error));
    });
    // The library would wait for ever for a body that is not there.
    if (!response.body) throw new Error('the answer is empty');
    // A server that knows no ranges starts from the beginning.
    if (response.status === 200) done = 0;
    return response;
  };
  // With the size given, the library skips a first request that a plain file server cannot answer.
  const url = `${hubEndpoint()}/${repo}/resolve/${revision}/${file.name}`;
  const downloadInfo = { url, size: file.bytes, etag: file.sha256 };
  try {
    const blob = await downloadFile({ repo, path: file.name, downloadInfo, fetch: request });
    for await (const chunk of blob?.slice(done).stream() ?? []) {
      silence.refresh();
      output ??= await open(partial, done === 0 ? 'w' : 'a');
      await output.appendFile(chunk);
      done += chunk.length;
      if (done > file.bytes) break;
      options.progress?.(done, file.bytes);
    }
    return undefined;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).syscall) throw error;
    const hint = token && response?.status === 401 ? ', so HF_TOKEN may be out of date' : '';
    let cause = `the connection to ${hubHost()} broke off (${rootCause(error)})`;
    if (stop.signal.aborted) cause = `${hubHost()} sent nothing for ${seconds} s`;
    else if (!response) cause = `${hubHost()} cannot be reached (${error})`;
    else if (!response.ok) cause = `${hubHost()} answered with HTTP ${response.status}${hint}`;
    return { cause, response };
  } finally {
    clearTimeout(silence);
    stop.abort();
    await output?.close();
  }
}

/** Node's own `fetch` ignores the proxy variables. */
const fetchThroughProxy = (async (url: string, init: object) => {
  const { EnvHttpProxyAgent, fetch } = await import('undici');
  return fetch(url, { ...init, dispatcher: new EnvHttpProxyAgent({ headersTimeout: 0, bodyTimeout: 0 }) });
}) as unknown as typeof fetch;

function rootCause(error: unknown): string {
  const { cause, message, code } = error as NodeJS.ErrnoException;
  return cause ? rootCause(cause) : message || String(code ?? error);
}
