export { searchableIn as picturesOf } from './searchable';
