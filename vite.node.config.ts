import { defineConfig } from 'vite';

export default defineConfig({
  publicDir: false,
  logLevel: 'warn',
  build: {
    ssr: true,
    outDir: 'dist/node',
    target: 'node20',
    rolldownOptions: {
      input: { cli: 'src/cli/main.ts', thread: 'src/cli/thread.ts' },
      output: { chunkFileNames: '[name]-[hash].js' }, // beside thread.js, which they start by a relative path
    },
  },
});
