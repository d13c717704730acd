// Stands in for the extension host, in a process with nothing else loaded. See reopen.ts.
import { once } from 'node:events';
import { rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

const [{ options, file, saves }] = await once(process, 'message');
const start = performance.now();
const engine = createRequire(import.meta.url)('#dist/library').startEngine(options);
const [suggestion] = await engine.suggest(file);
const suggested = performance.now() - start;
await engine.problems();
const checked = performance.now() - start;
await engine.settled();

const saved = [];
for (const { sidecar, text } of saves) {
  try {
    const before = performance.now();
    writeFileSync(join(options.folder, sidecar), text);
    await engine.refresh([sidecar]);
    saved.push(performance.now() - before);
    await engine.suggest(file);
  } finally {
    rmSync(join(options.folder, sidecar));
  }
  await engine.refresh([sidecar]);
}
process.send({ term: suggestion.term, suggested, checked, saved });
await once(process, 'message');
await engine.close();
process.disconnect();
