/** Colour maps: viridis for data of one sign, and a diverging map for each kind of signed data. */
import { scaleLinear } from 'd3-scale';
import {
  interpolateBrBG,
  interpolatePiYG,
  interpolatePuOr,
  interpolateRdBu,
  interpolateViridis,
} from 'd3-scale-chromatic';
import type { Theme } from '../state/address';

export type MapName = 'sequential' | 'value' | 'error' | 'residual' | 'weight';

export interface ColourScale {
  map: MapName;
  range: [number, number];
}

type Interpolator = (share: number) => string;

const through = (stops: string): Interpolator => {
  const colours = stops.split(' ');
  return scaleLinear(
    colours.map((_, index) => index / (colours.length - 1)),
    colours,
  );
};

/** Zero takes the colour of the page, so the dark maps rise evenly in lightness from a dark centre. */
const MAPS: Record<Theme, Record<MapName, Interpolator>> = {
  light: {
    sequential: interpolateViridis,
    value: (share) => interpolateRdBu(0.96 - 0.92 * share),
    error: (share) => interpolatePiYG(1 - share),
    residual: (share) => interpolateBrBG(1 - share),
    weight: (share) => interpolatePuOr(0.14 + 0.72 * share),
  },
  dark: {
    sequential: interpolateViridis,
    value: through('#b5d4ff #62a4e6 #3473ab #244566 #1d2029 #63302a #a84b38 #e57a5c #ffc0a6'),
    error: through('#bdeb9c #7fb455 #527f33 #344d25 #1d2029 #592c52 #96428a #d175bf #ffc2f2'),
    residual: through('#9fe8dc #4fb3a6 #2b7f77 #224d4c #1d2029 #54421f #8c6b26 #c79c45 #f5d993'),
    weight: through('#a48ae8 #7d65be #5a498e #3a345b #1d2029 #4f3520 #80501b #b26c17 #e08c1e'),
  },
};

export const colourAt = (map: MapName, theme: Theme, share: number): string => MAPS[theme][map](share);

/** Evenly spaced CSS colours, from the lowest value to the highest. */
export const stopsOf = (map: MapName, theme: Theme, count = 17): string[] =>
  Array.from({ length: count }, (_, index) => MAPS[theme][map](index / (count - 1)));

export const LEVELS = 255;
const tables = new Map<string, Uint32Array>();

/** A map as `LEVELS` pixels of an ImageData. */
export function pixelsOf(map: MapName, theme: Theme): Uint32Array {
  const key = `${map} ${theme}`;
  let table = tables.get(key);
  if (!table) {
    const channels = (colour: string): number[] =>
      colour.startsWith('#')
        ? [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16))
        : (colour.match(/\d+/g) ?? []).map(Number);
    table = new Uint32Array(
      Uint8Array.from(stopsOf(map, theme, LEVELS).flatMap((colour) => [...channels(colour), 255])).buffer,
    );
    tables.set(key, table);
  }
  return table;
}
