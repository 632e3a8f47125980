import './theme.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './shell/App';
import { acceptDrops } from './shell/drop';
import { start } from './state/navigation';
import { attempt } from './state/store';

attempt(start);
acceptDrops();
createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
