import { defineConfig } from 'vite';

/** The command line, or with `--mode bench` the benchmark. */
export default defineConfig(({ mode }) => ({
  publicDir: false,
  logLevel: 'warn',
  build: {
    ssr: true,
    outDir: mode === 'bench' ? 'dist/bench' : 'dist/node',
    target: 'node20',
    rolldownOptions: {
      input: { cli: mode === 'bench' ? 'bench/main.ts' : 'src/cli/main.ts', thread: 'src/cli/thread.ts' },
      output: { chunkFileNames: '[name]-[hash].js' }, // beside thread.js, which they start by a relative path
    },
  },
}));
