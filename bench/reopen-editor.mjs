// Stands in for the extension host, in a process with nothing else loaded. See reopen.ts.
import { once } from 'node:events';
import { rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

const [{ options, file, typed, text, saves }] = await once(process, 'message');
const [start, used] = [performance.now(), process.cpuUsage()];
const engine = createRequire(import.meta.url)('#dist/library').startEngine(options);
const [suggestion] = await engine.suggest(file);
const suggested = performance.now() - start;
const { user, system } = process.cpuUsage(used);
await engine.problems();
const checked = performance.now() - start;
await engine.settled();
const [settled] = await engine.suggest(file);

// This loads the word model, which has to go again by itself.
if (text) await engine.search({ text }, { top: 20 });
for (const item of typed) {
  await engine.focus(item.file);
  for (let length = 0; length <= item.text.length; length++)
    await engine.complete(item.file, item.text.slice(0, length));
}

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
const terms = [suggestion.term, settled.term];
process.send({ terms, suggested, processor: (user + system) / 1000, checked, saved });
await once(process, 'message');
await engine.close();
process.disconnect();
