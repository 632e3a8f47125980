import react from '@vitejs/plugin-react';
import { type Connect, defineConfig } from 'vite';
import { ISOLATION_HEADERS } from './src/cli/isolation.ts';

/** Vite's `headers` are left out of a 304, and WebKit then refuses to start a worker from its cache. */
function isolate({ middlewares }: { middlewares: Connect.Server }): void {
  middlewares.use((_, response, next) => {
    response.setHeaders(new Headers(ISOLATION_HEADERS));
    next();
  });
}

export default defineConfig({
  base: './',
  plugins: [react(), { name: 'isolate', configureServer: isolate, configurePreviewServer: isolate }],
  define: { global: 'globalThis' }, // for plotly.js
  worker: { format: 'es' },
  build: {
    chunkSizeWarningLimit: 2500,
    outDir: 'dist/page',
    target: 'es2023',
    rolldownOptions: { input: ['index.html', 'bench.html'] },
  },
});
