import type { Layout } from '../collection/layout';
import type { EngineOptions } from '../protocol/engine';
import type { Method } from '../suggest/ranking';

export function layoutFor({ preset, method }: EngineOptions): Layout {
  return preset === 'paper' ? { features: 'paper', k: method?.k ?? 3 } : { features: 'offline', k: 10 };
}

export function methodFor({ preset, method }: EngineOptions): Method {
  return preset === 'paper'
    ? { links: 'plain', restart: method?.restart ?? 0.8 }
    : { links: 'learned', restart: 0.8 };
}
