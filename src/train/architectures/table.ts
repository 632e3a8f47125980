/** The shapes that a network can have. The engines and both exports read the graph that an entry builds. */
import type { Architecture } from './architecture';
import { gated } from './gated';
import { mlp } from './mlp';

export const ARCHITECTURES = { mlp, gated } satisfies Record<string, Architecture>;

export type ArchitectureName = keyof typeof ARCHITECTURES;
