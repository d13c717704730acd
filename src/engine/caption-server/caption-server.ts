/** The user's own model, behind an OpenAI-compatible server. Every picture that is sent anywhere passes here. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { OpenAI } from 'openai';
import type { PictureServer, ServerAnswer } from '../../compose/writing/writers';
import type { CaptionServerOptions, ServerGuard } from '../../protocol/engine';
import { counted, messageOf } from '../../protocol/wording';
import { parseAddress, type ServerAddress } from './address';
import { type ChatAnswer, type ChatRequest, chat, quirkIn, type ServerQuirks } from './chat';
import { withClient } from './connection';
import { faultOf, NAME_A_MODEL, notCompatible, ServerFault, textOnly } from './faults';
import { unusable } from './unusable';

/** Ollama gives a model this long to load. */
const SILENCE_SECONDS = 300;
/** Without a `Retry-After`, the waits double from a second. */
const RETRIES = { busy: 5, crash: 1 };
const LONGEST_WAIT_SECONDS = 60;
/** When so many different pictures fail with no success between, `TRIAL` shows whether the fault is the server's. */
const MOST_FAILED_PICTURES = 5;
const RED_SQUARE =
  'data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAEAAAABAAQMAAACQp+OdAAAAA1BMVEXMAAA/z1L+AAAACXBIWXMAAAPoAAAD6AG1e1JrAAAAD0lEQVQokWNgGAWjgHwAAAJAAAFgVTVqAAAAAElFTkSuQmCC';
const TRIAL = { instruction: 'What colour is this?', pictures: [RED_SQUARE], limit: 20, temperature: 0 };
const MOST_MODELS_LISTED = 12;
const WRITES_NOTHING = /embed|rerank|whisper|\btts\b/i;

/** A server that may be sent to, for one call. */
interface Admission {
  address: ServerAddress;
  key?: string;
  signal: AbortSignal;
}

export class CaptionServer {
  private foundModel?: string;
  private quirks: ServerQuirks = {};
  private seesPictures = false;
  private readonly failedInARow = new Set<string>();
  private readonly closing = new AbortController();

  constructor(
    private readonly options: CaptionServerOptions,
    private readonly guard: Partial<ServerGuard>,
    /** A picture, or a clip's key frames, as JPEG files with no metadata. */
    private readonly picturesOf: (file: string) => Promise<Uint8Array[]>,
  ) {}

  /** Where it rejects, `isServerUnusable` tells whether other items would fail too. */
  forItem(file: string): PictureServer {
    let pictures: string[] | undefined;
    return async (request, { signal, onText } = {}) => {
      const admission = await this.admit(signal);
      pictures ??= (await this.picturesOf(file)).map(
        (jpeg) => `data:image/jpeg;base64,${Buffer.from(jpeg).toString('base64')}`,
      );
      try {
        const model = await this.findModel(admission);
        const answer = await this.write(admission, { ...request, model, pictures }, onText);
        this.failedInARow.clear();
        return answer;
      } catch (error) {
        if (!(error instanceof ServerFault)) throw error;
        throw await this.explain(error, file, admission);
      }
    };
  }

  /** Ends the requests under way, which would keep a process alive and a server busy. */
  close(reason: Error): void {
    this.closing.abort(reason);
  }

  private async admit(given?: AbortSignal): Promise<Admission> {
    const signal = AbortSignal.any([this.closing.signal, ...(given ? [given] : [])]);
    signal.throwIfAborted();
    try {
      const address = parseAddress(this.options.url);
      const granted = await this.guard.admitServer?.(address.origin);
      const key = (granted?.key ?? this.options.key)?.trim();
      // `fetch` would refuse it with a message that quotes it.
      if (key && /[^ -~]/.test(key))
        throw new Error("The caption server's key has a line break or another odd character. Set it again.");
      return { address, key, signal };
    } catch (error) {
      throw unusable(messageOf(error));
    }
  }

  private async write(
    admission: Admission,
    request: Omit<ChatRequest, 'quirks'>,
    onText?: (text: string) => void,
  ): Promise<ServerAnswer> {
    const answer = await this.ask(admission, request, onText);
    const { text, finished } = answer;
    await this.checkSight(admission, request, answer);
    if (text) return { text, finished };
    const why = answer.hasThought
      ? 'thought without answering. Use a model that does not reason, such as an "instruct" one.'
      : 'gave an empty answer. Try another model.';
    throw new ServerFault(why, 'picture');
  }

  /** Asks again in another way where the answer shows a quirk, which is then kept for later pictures. */
  private async ask(
    admission: Admission,
    request: Omit<ChatRequest, 'quirks'>,
    onText?: (text: string) => void,
  ): Promise<ChatAnswer> {
    for (;;) {
      const { quirks } = this;
      let quirk: keyof ServerQuirks | undefined = 'thinks';
      try {
        const answer = await this.exchange(admission, (client, signal, heard) =>
          chat(client, { ...request, quirks }, signal, (text) => {
            heard();
            if (text) onText?.(text);
          }),
        );
        if (answer.finished || !answer.hasThought || quirks.thinks) return answer;
      } catch (error) {
        quirk = error instanceof ServerFault ? quirkIn(error.reply.said ?? '') : undefined;
        if (!quirk || quirks[quirk] || (quirk === 'onePicture' && request.pictures.length < 2)) throw error;
      }
      this.quirks = { ...this.quirks, [quirk]: true };
    }
  }

  /**
   * Some servers drop the picture for a text model without a word, and the model makes a caption up. So where a
   * request was hardly longer than its text, it is counted once more without the picture.
   */
  private async checkSight(
    admission: Admission,
    request: Omit<ChatRequest, 'quirks'>,
    { promptTokens }: ChatAnswer,
  ): Promise<void> {
    const isShort = promptTokens && promptTokens < 64 + request.instruction.length / 2;
    if (this.seesPictures || !isShort || request.pictures.length > 1) return;
    const blind = await this.ask(admission, { ...request, pictures: [], limit: 1 }).catch((error) => {
      if (!(error instanceof ServerFault)) throw error;
    });
    if (blind?.promptTokens === promptTokens) throw textOnly();
    this.seesPictures = true;
  }

  private async findModel(admission: Admission): Promise<string> {
    const known = this.options.model?.trim() || this.foundModel;
    if (known) return known;
    const models = await this.listModels(admission);
    if (models.length !== 1) throw new ServerFault(`has ${choiceOf(models)}`, 'unusable');
    [this.foundModel] = models;
    return this.foundModel;
  }

  private listModels(admission: Admission): Promise<string[]> {
    return this.exchange(admission, async (client, signal) => {
      const list = await client.get<{ data?: unknown } | undefined>('/models', { signal });
      // Ollama's list is null before a model has been pulled.
      const models = list?.data === null ? [] : list?.data;
      if (!Array.isArray(models)) throw notCompatible();
      const names = models.map((model) => model?.id).filter((id) => typeof id === 'string');
      return [...new Set(names)].filter((name) => !WRITES_NOTHING.test(name));
    });
  }

  /** One request, tried again while its fault may pass. `heard` puts off the limit on silence. */
  private async exchange<Result>(
    { address, key, signal }: Admission,
    request: (client: OpenAI, signal: AbortSignal, heard: () => void) => Promise<Result>,
  ): Promise<Result> {
    const seconds = this.options.silenceSeconds ?? SILENCE_SECONDS;
    for (let retries = 0; ; retries++) {
      const silence = new AbortController();
      const timer = setTimeout(() => silence.abort(), 1000 * seconds);
      const either = AbortSignal.any([signal, silence.signal]);
      let fault: ServerFault;
      try {
        return await withClient(address, key, (client) => request(client, either, () => timer.refresh()));
      } catch (error) {
        signal.throwIfAborted();
        if (silence.signal.aborted)
          throw new ServerFault(
            `wrote nothing for ${counted(seconds, 'second')}. Try again once its model has loaded, or use a smaller one.`,
            'unusable',
          );
        fault = faultOf(error, key);
      } finally {
        clearTimeout(timer);
      }
      if ((fault.kind !== 'busy' && fault.kind !== 'crash') || retries >= RETRIES[fault.kind]) throw fault;
      const wait = fault.reply.retryAfter ?? 2 ** retries;
      if (wait > LONGEST_WAIT_SECONDS)
        throw new ServerFault(`${fault.message} It asks for ${Math.round(wait / 60)} min.`, 'unusable');
      await sleep(1000 * wait, undefined, { signal });
    }
  }

  /** Some servers just fail for a model that they lack. Others take any name, so an unlisted one is no proof. */
  private async doubtOfModel(admission: Admission): Promise<string> {
    const named = this.options.model?.trim();
    const models = named ? await this.listModels(admission).catch(() => []) : [];
    if (models.length === 0 || models.some((name) => name === named || name === `${named}:latest`)) return '';
    return ` It does not list ${named}, but has ${choiceOf(models)}`;
  }

  private async passesTrial(admission: Admission): Promise<boolean> {
    try {
      await this.write(admission, { ...TRIAL, model: await this.findModel(admission) });
    } catch (error) {
      if (error instanceof ServerFault) return false;
      throw error;
    }
    this.failedInARow.clear();
    return true;
  }

  private async explain({ kind, message }: ServerFault, file: string, admission: Admission): Promise<Error> {
    const { host, origin } = admission.address;
    let sentence = `The caption server at ${host} ${message}`;
    if (kind === 'crash' || kind === 'request') sentence += await this.doubtOfModel(admission);
    if (kind === 'picture' || kind === 'crash' || kind === 'request') {
      if (this.failedInARow.add(file).size < MOST_FAILED_PICTURES) return new Error(sentence);
      const failed = `${sentence} ${this.failedInARow.size} items in a row have failed.`;
      return (await this.passesTrial(admission)) ? new Error(sentence) : unusable(failed);
    }
    // The user may mend it by loading another model.
    this.foundModel = undefined;
    if (kind === 'key') this.guard.serverWantsKey?.(origin);
    if (kind !== 'model') return unusable(sentence);
    const models = await this.listModels(admission).catch(() => undefined);
    return unusable(`${sentence} ${models ? `It has ${choiceOf(models)}` : NAME_A_MODEL}`);
  }
}

function choiceOf(models: string[]): string {
  if (models.length === 0) return 'no model. Load a vision model in it.';
  const names = models.slice(0, MOST_MODELS_LISTED).map((name) => name.replace(/\p{C}/gu, '').slice(0, 100));
  if (models.length > names.length) names.push('…');
  return `${counted(models.length, 'model')}: ${names.join(', ')}. ${NAME_A_MODEL}`;
}
