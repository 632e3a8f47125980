import type { ReactNode } from 'react';
import { useTheme } from '../state/theme';
import { short } from '../ui/format';
import { type ColourScale, stopsOf } from './colours';

export function ColourBar({ scale: { map, range } }: { scale: ColourScale }): ReactNode {
  const [lower, upper] = range.map((value) => short(value));
  return (
    <div className="colour-bar" role="img" aria-label={`Colours from ${lower} to ${upper}`}>
      <span>{lower}</span>
      <i style={{ backgroundImage: `linear-gradient(to right, ${stopsOf(map, useTheme())})` }} />
      <span>{upper}</span>
    </div>
  );
}
