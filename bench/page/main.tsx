import '../../src/app/theme.css';
import './benchmark.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { Benchmark } from './Benchmark';

createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <Benchmark />
  </StrictMode>,
);
