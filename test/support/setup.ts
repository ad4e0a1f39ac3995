import fc from "fast-check";

// A fixed seed keeps property tests repeatable. FUZZ_SEED and FUZZ_RUNS turn them into a long fuzzing run.
fc.configureGlobal({ seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_RUNS ?? 200) });
