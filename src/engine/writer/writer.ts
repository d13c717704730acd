import type { PictureModel } from '../../compose/writing/writers';
import type { ModelLack } from '../../protocol/engine';

const NO_WRITER: ModelLack = { state: 'unavailable', message: 'This preset has no writing model.' };

/** The built-in writing model, as the graph's thread reaches it. It never downloads anything. */
export class Writer {
  /** Whether the model was ready when it was last looked for. Asking costs nothing, so a keystroke may. */
  get isReady(): boolean {
    return false;
  }

  /** Why nothing can be written for any item, if that is so. */
  async lack(): Promise<ModelLack | undefined> {
    return NO_WRITER;
  }

  /** An `urgent` model's steps go before all others', as a keystroke's should. */
  async forItem(_file: string, _options: { urgent?: boolean } = {}): Promise<PictureModel | ModelLack> {
    return NO_WRITER;
  }
}
