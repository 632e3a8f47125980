import type { ReactNode } from 'react';
import { useStore } from '../state/store';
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

export const useHidden = (name: string): boolean => useStore((state) => state.hidden.includes(name));

export function Part({ name, children }: { name: keyof typeof PARTS; children: ReactNode }): ReactNode {
  return useHidden(name) ? null : <Boundary>{children}</Boundary>;
}
