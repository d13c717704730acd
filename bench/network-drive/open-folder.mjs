// Opens a folder through one build's library, and prints the changed terms once all is settled. See index.ts.
import { createRequire } from 'node:module';

const [library, job] = process.argv.slice(2);
const { start, options, thumbnails = [], changed } = JSON.parse(job);
const engine = createRequire(import.meta.url)(library)[start](options);
await engine.settled();
if (changed) await engine.refresh(changed);
for (const file of thumbnails) await engine.thumbnail(file, 256);
console.log(JSON.stringify(await engine.terms({ query: 'changed' })));
await engine.close();
