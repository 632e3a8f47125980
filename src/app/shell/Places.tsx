import type { ReactNode } from 'react';
import { type Place, PLACES } from '../state/address';
import { goTo } from '../state/place';
import { useStore } from '../state/store';

const TEXTS: Record<Place, [title: string, help: string]> = {
  playground: ['Playground', 'Trains up to six runs side by side.'],
  lessons: ['Lessons', 'A short course, with a live experiment at each step.'],
  sweeps: ['Sweeps', 'Compares settings over several seeds, with error bars.'],
  results: ['Results', 'Says whether point weighting and GA-PINN help, with the evidence.'],
};

export function Places(): ReactNode {
  const current = useStore((state) => (state.lesson ? 'lessons' : state.place));
  return (
    <nav className="places" aria-label="Places">
      {PLACES.map((place) => (
        <button
          key={place}
          type="button"
          aria-current={place === current ? 'page' : undefined}
          aria-description={TEXTS[place][1]}
          onClick={() => goTo(place)}
        >
          {TEXTS[place][0]}
        </button>
      ))}
    </nav>
  );
}
