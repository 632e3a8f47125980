import { type DOMAttributes, type MouseEvent, useRef } from 'react';

/** How many pixels a pointer may stray and still click. */
const SLOP = 4;

/**
 * Handlers for an element that is dragged along one direction. A press alone does nothing, so it can still become a click,
 * or a scroll the other way. The click that ends a drag goes no further.
 */
export function useDrag(direction: 'x' | 'y', onDrag: (event: MouseEvent) => void): DOMAttributes<Element> {
  const press = useRef({ x: 0, y: 0, dragging: false });
  return {
    onPointerDown({ currentTarget, pointerId, button, clientX, clientY }) {
      press.current = { x: clientX, y: clientY, dragging: false };
      if (button === 0) currentTarget.setPointerCapture(pointerId);
    },
    onPointerMove(event) {
      if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
      const moved = { x: Math.abs(event.clientX - press.current.x), y: Math.abs(event.clientY - press.current.y) };
      press.current.dragging ||= moved[direction] > Math.max(SLOP, moved[direction === 'x' ? 'y' : 'x']);
      if (press.current.dragging) onDrag(event);
    },
    onClickCapture: (event) => press.current.dragging && event.stopPropagation(),
  };
}
