import { resolve } from 'node:path';
import type { PictureModel } from '../../compose/writing/writers';
import type { GpuRunner } from '../../models/inference';
import { entryOf, type ModelId } from '../../models/registry';
import { checkMemory } from '../../models/resources';
import { ChatTokenizer } from '../../models/smolvlm/tokenizer';
import type { EngineOptions, ModelLack } from '../../protocol/engine';
import { isVisual } from '../../protocol/file-kinds';
import type { PreparedModel } from '../../protocol/models';
import { reasonOf, stampOf, statFile } from '../../scan/files';
import { findModel, type ModelState, preparedModel } from '../model';
import { presetOf } from '../presets';
import { StepRunner } from './step-runner';

const unavailable = (message: string): ModelLack => ({ state: 'unavailable', message });

/** The built-in writing model, as the graph's thread reaches it. It never downloads anything. */
export class Writer {
  private readonly id?: ModelId;
  private readonly runner: StepRunner;
  private finding?: Promise<ModelState>;
  /** What the last look showed. */
  private known?: { lack?: ModelLack };
  private vocabulary?: { path: string; tokenizer: ChatTokenizer };

  constructor(
    private readonly options: EngineOptions,
    private readonly changed: () => void,
    runOnGpu?: GpuRunner,
  ) {
    this.runner = new StepRunner(options.gpu ? runOnGpu : undefined);
    this.id = presetOf(options).writingModel;
  }

  /** Whether the model needs no download, building or check. Asking costs next to nothing, so a keystroke may. */
  get isReady(): boolean {
    return this.id !== undefined && (this.runner.model ?? preparedModel(this.id, this.options)) !== undefined;
  }

  /** For the status, which must not start the building of a model that may never be used. */
  get status(): ModelLack | undefined {
    if (!this.id || this.options.captionServer) return undefined;
    this.known ??= this.isReady ? {} : { lack: { state: 'absent' } };
    return this.known.lack;
  }

  /** After a download, or a failure. */
  lookForModel(): void {
    this.known = undefined;
    this.changed();
  }

  /** Why nothing can be written for any item, if that is so. */
  async lack(): Promise<ModelLack | undefined> {
    const found = await this.find();
    return found.state === 'ready' ? undefined : found;
  }

  /** An `urgent` model's steps go before all others', as a keystroke's should. It rejects a file that is not there. */
  async forItem(file: string, { urgent = false } = {}): Promise<PictureModel | ModelLack> {
    if (!isVisual(file)) return unavailable('The writing model looks only at pictures and clips.');
    const found = await this.find();
    if (found.state !== 'ready') return found;
    const path = resolve(this.options.folder, file);
    const picture = { path, version: versionOf(path), ffmpeg: this.options.ffmpeg };
    const tokenizer = this.tokenizerOf(found.model);
    return {
      encode: (text) => tokenizer.encode(text),
      decode: (tokens) => tokenizer.decode(tokens),
      endToken: tokenizer.endToken,
      next: (instruction, answers, signal) =>
        this.runner.next(found.model, { ...picture, instruction, answers }, urgent, signal),
    };
  }

  close(): Promise<void> {
    return this.runner.close();
  }

  private async find(): Promise<ModelState> {
    if (!this.id) return unavailable(`The ${this.options.preset} preset has no writing model.`);
    // A model that runs has taken its memory already, and would be refused for lack of it.
    if (this.runner.model) return { state: 'ready', model: this.runner.model };
    try {
      checkMemory(entryOf(this.id));
    } catch (error) {
      return unavailable((error as Error).message);
    }
    // Any other failure may have taken a minute of building, which a batch must not repeat for each item.
    if (this.known?.lack?.state === 'unavailable') return this.known.lack;
    this.finding ??= findModel(this.id, this.options).then((found) => {
      this.finding = undefined;
      this.known = found.state === 'ready' ? {} : { lack: found };
      this.changed();
      return found;
    });
    return this.finding;
  }

  private tokenizerOf({ files }: PreparedModel): ChatTokenizer {
    const { path } = files.vocabulary;
    if (this.vocabulary?.path !== path) this.vocabulary = { path, tokenizer: new ChatTokenizer(path) };
    return this.vocabulary.tokenizer;
  }
}

function versionOf(path: string): string {
  try {
    return `${stampOf(statFile(path))} ${path}`;
  } catch (error) {
    throw new Error(reasonOf(error));
  }
}
