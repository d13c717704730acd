/** An error's `cause` crosses between threads, as its class does not. */
const UNUSABLE = 'The caption server is unusable.';

export const unusable = (message: string) => new Error(message, { cause: UNUSABLE });

/** Whether every other item would fail too, so that a batch should stop. */
export const isServerUnusable = (error: unknown): boolean =>
  error instanceof Error && error.cause === UNUSABLE;
