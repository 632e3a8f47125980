/** The probes behind one run's pictures. Each is built once, moved when its points change, and idle when nothing has. */
import type { Points } from '../../problem/problem';
import type { Probe } from '../../train/probe';
import type { Weights } from '../../train/state';

interface Kept {
  probe: Probe;
  points: Points;
  last?: { weights: Weights; columns: Float32Array[] };
}

export class Probes {
  private readonly kept = new Map<string, Kept>();

  /** One call at a time for each `role`. The columns are not the caller's to change. */
  async evaluate(
    role: string,
    build: (points: Points) => Promise<Probe>,
    points: Points,
    weights: Weights,
  ): Promise<Float32Array[]> {
    let kept = this.kept.get(role);
    if (kept?.points.count !== points.count) {
      const probe = await build(points);
      kept?.probe.dispose();
      kept = { probe, points };
    } else if (kept.points !== points) {
      kept.probe.move(points);
      kept = { probe: kept.probe, points };
    }
    this.kept.set(role, kept);
    if (kept.last?.weights !== weights) kept.last = { weights, columns: await kept.probe.evaluate(weights) };
    return kept.last.columns;
  }

  dispose(): void {
    for (const { probe } of this.kept.values()) probe.dispose();
    this.kept.clear();
  }
}
