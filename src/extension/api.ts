import { library } from './on-demand';

/** What other extensions get: the package's exports, loaded when one is first used. */
export const api: ReturnType<typeof library> = {
  get MixedMediaGraph() {
    return library().MixedMediaGraph;
  },
  get goesWith() {
    return library().goesWith;
  },
  get openEngine() {
    return library().openEngine;
  },
  get openRecords() {
    return library().openRecords;
  },
  get startEngine() {
    return library().startEngine;
  },
};
