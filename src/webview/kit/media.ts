import { mediumOf } from '../../protocol/file-kinds';
import { type Medium, nounOf } from '../../protocol/media';

/** Whether an item takes time, and so can be played. */
export const isPlayable = (file: string) => ['sound', 'clip'].includes(mediumOf(file));

export const mediumIcons: Record<Medium, string> = {
  picture: 'file-media',
  sound: 'unmute',
  clip: 'device-camera-video',
  document: 'file-text',
};

/** For screen readers, what a cell's badge shows. */
export const namedWithMedium = (file: string) =>
  mediumOf(file) === 'picture' ? file : `${file}, ${mediumOf(file)}`;

let present: Medium[] = [];

/** Tells the page which media its collection has. Call it before drawing. */
export function setMedia(media: Medium[] = []): void {
  present = media;
}

export const hasPlayable = () => present.includes('sound') || present.includes('clip');

/** What to call any one of the collection's items. */
export const noun = () => nounOf(present);

export const aNoun = () => `${noun() === 'item' ? 'an' : 'a'} ${noun()}`;

/** "Pictures", to start a heading. */
export const headingNoun = () => `${capital(noun())}s`;

export const similarNoun = () => (noun() === 'picture' ? 'look-alikes' : `similar ${noun()}s`);

/** What to call these items: by their medium, if they share one. */
export const nounFor = (files: string[]) => (files.length > 0 ? nounOf(files.map(mediumOf)) : noun());

export const capital = (word: string) => word.charAt(0).toUpperCase() + word.slice(1);

export const baseName = (file: string) => file.slice(file.lastIndexOf('/') + 1);
