import { seededRandom } from '../src/math/index';

/** For synthetic vectors and simulated users, the same on every run. */
export const simulationRandom = () => seededRandom(20_050_101);
