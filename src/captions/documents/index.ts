/** Markdown, MDX and HTML. The parsers are large, so this is a bundle of its own: see `on-demand.ts`. */
export { isDocument } from './kinds';
export { readDocument } from './read';
