/** Markdown, MDX and HTML. The parsers are large, so the engine loads this as a bundle of its own. */
export { figureCursor } from './cursor';
export { fillFigure } from './fill';
export { readDocument } from './read';
export { picturesShown } from './shown';
