/** The page's names for what it can show. Lessons use them, so they are part of the lesson format. */
export const VIEWS = ['equation', 'fields', 'curves', 'cut', 'scoreboard', 'weighting', 'adversary'] as const;
export const LAYERS = ['prediction', 'reference', 'error', 'residual', 'weights'] as const;
export const OVERLAYS = ['equation', 'conditions', 'labelled'] as const;
