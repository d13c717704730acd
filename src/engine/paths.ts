/** Lets the editor and the command line name files by the engine's own rule, without starting anything. */

export { foldName } from '../scan/pairing/file-names';
export { LINK_NOT_FOLLOWED, nameIn, realPath, realPathOf, routeTo } from '../scan/paths';
