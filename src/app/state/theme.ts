/** Light or dark, and the tokens of theme.css as colours that a canvas or Plotly can read. */
import { useSyncExternalStore } from 'react';
import type { Theme } from './address';
import { useStore } from './store';

const system = matchMedia('(prefers-color-scheme: dark)');

function watchSystem(notify: () => void): () => void {
  system.addEventListener('change', notify);
  return () => system.removeEventListener('change', notify);
}

export function useTheme(): Theme {
  const dark = useSyncExternalStore(watchSystem, () => system.matches);
  return useStore((state) => state.theme) ?? (dark ? 'dark' : 'light');
}

const resolved = new Map<string, string>();

export function token(name: string, theme: Theme): string {
  const key = `${name} ${theme}`;
  let colour = resolved.get(key);
  if (!colour) {
    const probe = document.body.appendChild(document.createElement('i'));
    probe.style.cssText = `color-scheme: ${theme}; color: var(--${name})`;
    colour = getComputedStyle(probe).color;
    probe.remove();
    resolved.set(key, colour);
  }
  return colour;
}
