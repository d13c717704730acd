/** Lets the editor preview a never-suggest pattern by the engine's own rule, without starting anything. */
export { patternFor, termMatcher } from '../captions/patterns';
