import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import { ISOLATION_HEADERS as headers } from './src/cli/isolation.ts';

export default defineConfig({
  base: './',
  plugins: [react()],
  define: { global: 'globalThis' }, // for plotly.js
  worker: { format: 'es' },
  server: { headers },
  preview: { headers },
  build: {
    chunkSizeWarningLimit: 2500,
    outDir: 'dist/page',
    target: 'es2023',
    rolldownOptions: { input: ['index.html', 'bench.html'] },
  },
});
