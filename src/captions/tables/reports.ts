/** Files that programs make from the pictures and captions. They are copies, so they are neither read nor written. */

/** kohya's and SimpleTuner's caches, and ai-toolkit's, which lie among the pictures. */
const CACHE_NAME =
  /(?:^|[\\/])(?:metadata_cache|\.?aitk_\w+|aspect_ratio_(?:bucket|map)[^\\/]*|all_(?:image|vae_cache|text_cache)_files[^\\/]*)\.json$/i;

/** ExifTool starts each record of `-json`, and the header of `-csv`, with this field. */
const EXIFTOOL_LISTING = /^\s*(?:(?:\[\s*)?\{\s*"SourceFile"\s*:|"?SourceFile"?[,;\t|])/;

/** Fields that only one program's report has together. */
const SIGNATURES = [
  // Our own `captions`, `suggest` and `audit`, with `--json`.
  ['file', 'keywords', 'sentences', 'unreviewed'],
  ['file', 'keywords', 'term', 'confidence'],
  ['file', 'kind', 'score', 'reason'],
  // osxphotos' `query` and `dump`.
  ['uuid', 'original_filename', 'ismissing'],
  // The log of pictures saved in Stable Diffusion web UI.
  ['sampler', 'cfgs', 'filename'],
  // OneTrainer's concepts, and the prompts for its samples and for kohya's.
  ['loss_weight', 'include_subdirectories'],
  ['diffusion_steps', 'base_image_path'],
  ['prompt', 'sample_steps'],
];

const JSON_KEY = /(?<=")[^"\\\r\n]{1,40}(?="\s*:)/g;

/** The keys in the start of a JSON text, at any depth. */
export const keysIn = (head: string) => [...new Set(head.match(JSON_KEY))];

export function readsAsReport(head: string): boolean {
  if (EXIFTOOL_LISTING.test(head)) return true;
  const fields = /^\s*[[{]/.test(head) ? keysIn(head) : head.split(/[\r\n]/, 1)[0].split(/\W+/);
  return SIGNATURES.some((signature) => signature.every((field) => fields.includes(field)));
}

export const isReport = (path: string, head: string) => CACHE_NAME.test(path) || readsAsReport(head);
