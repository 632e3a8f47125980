import { type ReactNode, useEffect, useRef } from 'react';
import { attempt, getState, type State, useStore } from '../state/store';
import { useTheme } from '../state/theme';
import { useOnScreen, useSize } from '../ui/hooks';
import { type Figure, pageStyle, type FigureState } from './figure';

/** A redraw takes Plotly a frame or two, so it gets few of them. */
const PERIOD = 450;
const INPUTS = ['frame', 'settings', 'curveOptions'] satisfies (keyof State)[];

/** A figure, and the element in which Plotly holds it as the user has zoomed it. */
export interface Drawn {
  figure: Figure;
  element: HTMLElement;
}

interface Props {
  label: string;
  /** Must keep its identity between renders. */
  draw: (state: FigureState, width: number) => Figure;
  zoomable?: boolean;
  /** After each redraw. Must keep its identity too. */
  onDrawn?: (drawn: Drawn) => void;
}

/** A Plotly figure that follows the store while it is on screen. */
export function Chart({ label, draw, zoomable = false, onDrawn }: Props): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(host);
  const onScreen = useOnScreen(host);
  const theme = useTheme();
  const started = useStore((state) => state.frame !== null);

  useEffect(() => {
    const element = host.current;
    if (!element || !onScreen || !started || width === 0) return undefined;
    let timer: ReturnType<typeof setTimeout> | undefined;
    let drawnAt = -Infinity;
    let current = true;
    const redraw = async (): Promise<void> => {
      const { default: Plotly } = await import('./plotly');
      const { frame, ...state } = getState();
      timer = undefined;
      if (!current || !frame) return;
      drawnAt = performance.now();
      const figure = draw({ ...state, frame, theme }, width);
      const { data, layout, title } = figure;
      const whole = {
        ...pageStyle(theme),
        uirevision: title,
        dragmode: zoomable && ('zoom' as const),
        ...layout,
        width,
        height,
      };
      await Plotly.react(element, data, whole, { displayModeBar: false, showTips: false });
      onDrawn?.({ figure, element });
    };
    const schedule = (): void => {
      timer ??= setTimeout(() => attempt(redraw), drawnAt + PERIOD - performance.now());
    };
    schedule();
    const stop = useStore.subscribe((state, before) => INPUTS.some((key) => state[key] !== before[key]) && schedule());
    return () => {
      current = false;
      clearTimeout(timer);
      stop();
    };
  }, [draw, zoomable, onDrawn, onScreen, started, theme, width, height]);

  useEffect(() => {
    const element = host.current;
    return () => {
      if (element?.hasChildNodes()) attempt(async () => (await import('./plotly')).default.purge(element));
    };
  }, []);

  return (
    <div className="chart" role="img" aria-label={label}>
      <div ref={host} />
    </div>
  );
}
