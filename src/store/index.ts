export { type Cache, openStore, type Store, type UserData } from './open-store';
export type { StoreTable } from './tables';
