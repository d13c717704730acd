import fc from 'fast-check';

// Property tests repeat exactly. SEED=123 npm test tries other cases.
fc.configureGlobal({ seed: Number(process.env.SEED ?? 1) });
