/** The schemes that weight points. Each also has an entry in `physics.ts` and in `export/pythonParts.ts`. */

export type WeightingScheme = 'pw' | 'rba';

interface WeightingEntry {
  label: string;
  /** Sorts points into easy and hard ones, and so has e, q and ρ. */
  hasClasses: boolean;
  /** The buffer `<state>.<term>` holds a number for each point. */
  state: string;
}

export const WEIGHTINGS: Record<WeightingScheme, WeightingEntry> = {
  pw: { label: 'PW', hasClasses: true, state: 'logWeight' },
  rba: { label: 'RBA', hasClasses: false, state: 'attention' },
};
