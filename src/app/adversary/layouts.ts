/** Where the parts of the diagram stand: in a row where there is room, and in a column on a phone. */
import type { Phase } from '../../train/state';

type Part =
  'collocation' | 'labelled' | 'generator' | 'discriminator' | 'physicsLoss' | 'generatorLoss' | 'discriminatorLoss';
export const FLOWS = ['real', 'generated', 'residuals'] as const;

/** Each arrow, with the phases in which something flows along it. Gradients run back from a loss to what it trains. */
export const ARROWS = {
  collocationToG: { phases: ['physics'] },
  labelledToG: { phases: ['discriminator', 'generator'] },
  labelledToD: { phases: ['discriminator'] },
  gToPhysicsLoss: { phases: ['physics'] },
  gToD: { phases: ['discriminator', 'generator'] },
  dToGeneratorLoss: { phases: ['generator'] },
  dToDiscriminatorLoss: { phases: ['discriminator'] },
  physicsLossToG: { phases: ['physics'], gradient: true },
  generatorLossToG: { phases: ['generator'], gradient: true },
  discriminatorLossToD: { phases: ['discriminator'], gradient: true },
} satisfies Record<string, Arrow>;

export interface Arrow {
  phases: Phase[];
  gradient?: boolean;
}

export interface Layout {
  width: number;
  height: number;
  /** The upper left corner of each box, and the middle of each flow's name. */
  places: Record<Part | (typeof FLOWS)[number], { x: number; y: number }>;
  paths: Record<keyof typeof ARROWS, string>;
}

const WIDE: Layout = {
  width: 634,
  height: 266,
  places: {
    collocation: { x: 1, y: 36 },
    labelled: { x: 1, y: 174 },
    generator: { x: 170, y: 42 },
    discriminator: { x: 340, y: 146 },
    physicsLoss: { x: 520, y: 34 },
    generatorLoss: { x: 520, y: 109 },
    discriminatorLoss: { x: 520, y: 184 },
    real: { x: 225, y: 204 },
    generated: { x: 276, y: 152 },
    residuals: { x: 400, y: 56 },
  },
  paths: {
    collocationToG: 'M112 62H166',
    labelledToG: 'M112 190C140 190 136 100 166 100',
    labelledToD: 'M112 210H336',
    gToPhysicsLoss: 'M290 62H516',
    gToD: 'M290 104C320 104 306 170 336 170',
    dToGeneratorLoss: 'M460 170C492 170 484 140 516 140',
    dToDiscriminatorLoss: 'M460 210H516',
    physicsLossToG: 'M576 32C576 4 230 0 230 38',
    generatorLossToG: 'M520 122C440 122 400 84 294 84',
    discriminatorLossToD: 'M576 236C576 266 400 266 400 234',
  },
};

const NARROW: Layout = {
  width: 350,
  height: 378,
  places: {
    collocation: { x: 24, y: 1 },
    labelled: { x: 214, y: 1 },
    generator: { x: 20, y: 92 },
    discriminator: { x: 210, y: 196 },
    physicsLoss: { x: 1, y: 324 },
    generatorLoss: { x: 119, y: 324 },
    discriminatorLoss: { x: 237, y: 324 },
    real: { x: 306, y: 128 },
    generated: { x: 210, y: 144 },
    residuals: { x: 94, y: 270 },
  },
  paths: {
    collocationToG: 'M80 53V88',
    labelledToG: 'M240 53C240 96 190 112 144 112',
    labelledToD: 'M290 53V192',
    gToPhysicsLoss: 'M64 176V320',
    gToD: 'M140 150C200 150 240 156 240 192',
    dToGeneratorLoss: 'M232 280C232 302 200 296 200 320',
    dToDiscriminatorLoss: 'M276 280V320',
    physicsLossToG: 'M38 324V180',
    generatorLossToG: 'M156 324C156 250 116 250 116 180',
    discriminatorLossToD: 'M308 324V284',
  },
};

/** The wide layout gives way before its text shrinks below about ten pixels. */
export const layoutFor = (pixels: number): Layout => (pixels >= 0.85 * WIDE.width ? WIDE : NARROW);
