import type { ReactNode } from 'react';
import { setState, type FigureId } from '../state/store';
import { Button } from '../ui/Button';

export const EnlargeButton = ({ figureId, name }: { figureId: FigureId; name: string }): ReactNode => (
  <Button
    icon="enlarge"
    label={`Enlarge ${name}`}
    help="Opens it large, to zoom in or to export it as PNG, SVG or CSV."
    className="quiet enlarge"
    onClick={() => setState({ enlarged: figureId })}
  />
);
