export { CaptionWriter } from './caption-writer';
