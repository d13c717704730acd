export { clearCache } from '../store/clear-cache';
