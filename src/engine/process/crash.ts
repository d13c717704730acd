/** A thread or process of ours has ended unasked. Unlike other failures, a fresh start may cure it. */
export class Crash extends Error {}
