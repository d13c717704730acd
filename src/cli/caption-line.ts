/** A caption as it is written, on one line, for people. */
export const captionLine = ({ text = '' }: { text?: string }) => text.replace(/\r\n|\r|\n/g, ' ↵ ');
