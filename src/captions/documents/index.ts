/** Markdown, MDX and HTML. The parsers are large, so the engine loads this as a bundle of its own. */
export { figureCursor, fillFigure } from './figure-edits';
export { readDocument } from './read';
export { picturesShown } from './shown';
