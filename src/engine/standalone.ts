/** The engine's own rules, for the editor and the command line to use without starting an engine. */
export { patternFor, termMatcher } from '../captions/patterns';
export { foldName } from '../scan/pairing/file-names';
export { LINK_NOT_FOLLOWED, nameIn, realPath, realPathOf, routeTo } from '../scan/paths';
export { clearCache } from '../store/clear-cache';
