/** The part of libheif's JavaScript interface that we use, for which it ships no types. */
declare module 'libheif-js/wasm-bundle.js' {
  interface HeifImage {
    get_width(): number;
    get_height(): number;
    is_primary(): boolean;
    /** Fills `data` with RGBA, and calls back with null if it cannot. */
    display(target: { data: Uint8Array }, done: (filled: object | null) => void): void;
    free(): void;
  }
  const libheif: {
    HeifDecoder: new () => { decoder: unknown; decode(file: Uint8Array): HeifImage[] };
    heif_context_free(context: unknown): void;
  };
  export default libheif;
}
