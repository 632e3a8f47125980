import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

// Cross-origin isolation lets one run share its memory between threads.
const headers = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };

export default defineConfig({
  base: './',
  plugins: [react()],
  define: { global: 'globalThis' }, // for plotly.js
  worker: { format: 'es' },
  server: { headers },
  preview: { headers },
  build: { outDir: 'dist/page', target: 'es2023' },
});
