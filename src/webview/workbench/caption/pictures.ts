import type { PageFolder } from '../../kit/host';

/** Fills half of a dense screen. */
const pixels = 1600;
const keptCount = 8;

export type LoadedPicture = { url: string; aspect: number } | { error: string };

/** Large pictures, fetched and decoded before they are stepped to. */
export class Pictures {
  private readonly known = new Map<string, LoadedPicture | undefined>();

  constructor(
    private readonly folder: PageFolder,
    private readonly onChange: () => void,
  ) {}

  of(file: string): LoadedPicture | undefined {
    return this.known.get(file);
  }

  async fetch(file: string): Promise<void> {
    const [isAsked, picture] = [this.known.has(file), this.known.get(file)];
    this.known.delete(file);
    this.known.set(file, picture);
    if (isAsked) return;
    for (const old of [...this.known.keys()].slice(0, -keptCount)) this.known.delete(old);
    this.known.set(file, await this.decode(file).catch(({ message }: Error) => ({ error: message })));
    this.onChange();
  }

  private async decode(file: string): Promise<LoadedPicture> {
    const image = new Image();
    image.src = await this.folder.thumbnail(file, pixels);
    await image.decode();
    return { url: image.src, aspect: image.naturalWidth / image.naturalHeight };
  }
}
