import { Component, type ReactNode } from 'react';
import { messageOf } from '../state/store';

/** Keeps a view that fails, or whose code cannot be fetched, from taking the page and its runs with it. */
export class Boundary extends Component<{ children: ReactNode }, { failure: string | null }> {
  override state = { failure: null };

  static getDerivedStateFromError = (error: unknown): { failure: string } => ({ failure: messageOf(error) });

  override render(): ReactNode {
    if (this.state.failure === null) return this.props.children;
    return (
      <p className="card" role="alert">
        This part of the page cannot be drawn until you reload. {this.state.failure}
      </p>
    );
  }
}
