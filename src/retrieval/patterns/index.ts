export { followPatterns } from './follow';
export { mine, type Patterns } from './mine';
