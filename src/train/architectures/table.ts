/** The shapes that a network can have. The engines and both exports read the graph that an entry builds. */
import type { Architecture } from './architecture';
import { mlp } from './mlp';

export const ARCHITECTURES = { mlp } satisfies Record<string, Architecture>;

export type ArchitectureName = keyof typeof ARCHITECTURES;
