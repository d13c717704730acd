/** The engine's own rules, for the editor and the command line to use without starting an engine. */
export { patternFor, termMatcher } from '../captions/patterns';
export { foldName } from '../scan/pairing/file-names';
export { clearCache } from '../store/location';
export { LINK_NOT_FOLLOWED, nameIn, realPath, realPathOf, routeTo } from '../store/paths';
export { type BatchStep, batchOf, describeAll, describeProgress } from './caption-batch';
