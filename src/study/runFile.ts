import type { EngineName } from '../engine/contract';
import type { Checkpoint, Recipe } from '../train/state';
import type { Curve } from './history';

export interface SavedRun {
  recipe: Recipe;
  engine: EngineName;
  checkpoint: Checkpoint;
  curves: Record<string, Curve>;
}
