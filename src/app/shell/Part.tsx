import type { ReactNode } from 'react';
import { VIEWS } from '../../lessons/views';
import { type State, useStore } from '../state/store';
import { Boundary } from './Boundary';

/** The parts of the page that an address can hide. */
export const PARTS = {
  transport: 'Play and step',
  timeline: 'Timeline',
  settings: 'Settings',
  equation: 'Equation',
  compare: 'Comparisons',
  layers: 'Choice of fields',
  fields: 'Fields',
  curves: 'Curves',
  cut: 'Cut',
  scoreboard: 'Scoreboard',
  weighting: 'Point weighting',
  adversary: 'GA-PINN',
};

export function isHidden({ hidden, watched }: State, name: string): boolean {
  if (hidden.includes(name)) return true;
  return watched !== null && (name === 'compare' || VIEWS.some((view) => view === name && !watched.includes(view)));
}

export const useHidden = (name: string): boolean => useStore((state) => isHidden(state, name));

export function Part({ name, children }: { name: keyof typeof PARTS; children: ReactNode }): ReactNode {
  return useHidden(name) ? null : <Boundary>{children}</Boundary>;
}
