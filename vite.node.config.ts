import { defineConfig } from 'vite';

const TOOLS: Record<string, string> = { bench: 'bench/main.ts', evidence: 'evidence/main.ts' };

/** The command line, or with `--mode` one of the maintainers' tools. */
export default defineConfig(({ mode }) => ({
  publicDir: false,
  logLevel: 'warn',
  build: {
    ssr: true,
    outDir: `dist/${mode in TOOLS ? mode : 'node'}`,
    target: 'node20',
    rolldownOptions: {
      input: {
        cli: TOOLS[mode] ?? 'src/cli/main.ts',
        thread: 'src/cli/thread.ts',
        trialThread: 'src/cli/trialThread.ts',
      },
      output: { chunkFileNames: '[name]-[hash].js' }, // beside thread.js and trialThread.js, which they start by a relative path
    },
  },
}));
