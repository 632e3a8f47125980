/**
 * The periodic nonlinear Schrödinger equation i·h_t + a·h_xx + b·|h|²·h = 0, with h = u + iv, by Strang's split-step
 * Fourier method. Complex arrays alternate real and imaginary parts.
 */
import FFT from 'fft.js';
import type { Expr } from '../../expr/graph';
import { unknown } from '../problem';
import { type Evolution, type Flow, initialValues, type Solver } from './evolution';
import { coefficients } from './polynomial';

/** The spectrum is kept at this many even intervals, without its free rotation, so that it is smooth between them. */
const FRAMES = 1000;
const MODES = [256, 512, 1024];
/** Modes times steps in one solve. */
const MAX_WORK = 2e7;
/** The estimated errors of stepping and of interpolating, relative to the solution's root mean square. */
const TOLERANCE = 1e-5;
/** The same measure of the highest quarter of the modes, which stands for those that are left out. */
const TAIL_TOLERANCE = 3e-5;

interface Equation {
  a: number;
  b: number;
  duration: number;
  length: number;
}

const modeNumber = (index: number, modes: number): number => (index < modes / 2 ? index : index - modes);
const norm = (values: Float64Array): number => Math.sqrt(values.reduce((sum, value) => sum + value * value, 0));

/** Multiplies entry `index` by re + i·im. */
function multiply(z: Float64Array, index: number, re: number, im: number): void {
  const x = z[2 * index];
  z[2 * index] = x * re - z[2 * index + 1] * im;
  z[2 * index + 1] = x * im + z[2 * index + 1] * re;
}

const rotate = (z: Float64Array, index: number, angle: number): void =>
  multiply(z, index, Math.cos(angle), Math.sin(angle));

/** Frames of ĥ_k·exp(i·a·k²·t), for t from 0 to the duration. */
function march({ a, b, duration, length }: Equation, initial: Float64Array, stepsPerFrame: number): Float64Array[] {
  const modes = initial.length / 2;
  const fft = new FFT(modes);
  const dt = duration / FRAMES / stepsPerFrame;
  const frequencies = Float64Array.from(
    { length: modes },
    (_, k) => a * ((2 * Math.PI * modeNumber(k, modes)) / length) ** 2,
  );
  const [re, im] = [Math.cos, Math.sin].map((part) => frequencies.map((frequency) => part((-frequency * dt) / 2)));
  const [h, spectrum] = [new Float64Array(2 * modes), new Float64Array(2 * modes)];
  const disperse = (): void => {
    for (let k = 0; k < modes; k++) multiply(spectrum, k, re[k], im[k]);
  };

  fft.transform(spectrum, initial);
  const frames = [spectrum.slice()];
  while (frames.length <= FRAMES) {
    for (let step = 0; step < stepsPerFrame; step++) {
      disperse();
      fft.inverseTransform(h, spectrum);
      for (let n = 0; n < modes; n++) rotate(h, n, b * dt * (h[2 * n] * h[2 * n] + h[2 * n + 1] * h[2 * n + 1]));
      fft.transform(spectrum, h);
      disperse();
    }
    const frame = spectrum.slice();
    for (let k = 0; k < modes; k++) rotate(frame, k, (frequencies[k] * duration * frames.length) / FRAMES);
    frames.push(frame);
  }
  return frames;
}

/** Sums the Fourier series at each point, with coefficients cubic in time through four frames. */
function interpolant({ a, duration, length }: Equation, frames: Float64Array[]): Flow {
  const modes = frames[0].length / 2;
  const wave = (2 * Math.PI) / length;
  return (elapsed, offsets) => {
    const [u, v] = [new Float64Array(elapsed.length), new Float64Array(elapsed.length)];
    elapsed.forEach((t, n) => {
      const first = Math.max(0, Math.min(FRAMES - 3, Math.floor((t / duration) * FRAMES) - 1));
      const s = (t / duration) * FRAMES - first;
      if (!(s > -1 && s < 4)) return void (u[n] = v[n] = NaN);
      const [f0, f1, f2, f3] = frames.slice(first, first + 4);
      const [w0, w1] = [((1 - s) * (s - 2) * (s - 3)) / 6, (s * (s - 2) * (s - 3)) / 2];
      const [w2, w3] = [(s * (1 - s) * (s - 3)) / 2, (s * (s - 1) * (s - 2)) / 6];
      // The phase k·x − a·k²·t is quadratic in the mode number, so two running products give its exponential z.
      const [linear, quadratic, lowest] = [wave * offsets[n], -a * wave * wave * t, -modes / 2];
      const [phase, stride] = [lowest * (linear + lowest * quadratic), linear + (2 * lowest + 1) * quadratic];
      const [turnRe, turnIm] = [Math.cos(2 * quadratic), Math.sin(2 * quadratic)];
      let [zRe, zIm, stepRe, stepIm] = [Math.cos(phase), Math.sin(phase), Math.cos(stride), Math.sin(stride)];
      let [sumRe, sumIm] = [0, 0];
      for (let m = lowest; m < -lowest; m++) {
        const i = 2 * (m < 0 ? m + modes : m);
        const re = w0 * f0[i] + w1 * f1[i] + w2 * f2[i] + w3 * f3[i];
        const im = w0 * f0[i + 1] + w1 * f1[i + 1] + w2 * f2[i + 1] + w3 * f3[i + 1];
        sumRe += re * zRe - im * zIm;
        sumIm += re * zIm + im * zRe;
        const nextRe = zRe * stepRe - zIm * stepIm;
        zIm = zRe * stepIm + zIm * stepRe;
        zRe = nextRe;
        const nextStepRe = stepRe * turnRe - stepIm * turnIm;
        stepIm = stepRe * turnIm + stepIm * turnRe;
        stepRe = nextStepRe;
      }
      u[n] = sumRe / modes;
      v[n] = sumIm / modes;
    });
    return [u, v];
  };
}

/** Whether `error`, which is given a frame's number, is small on frames spread over the whole duration. */
function isSmall(frames: Float64Array[], tolerance: number, error: (frame: number) => Float64Array): boolean {
  const errors = Float64Array.from({ length: FRAMES / 10 }, (_, n) => norm(error(10 * (n + 1))));
  return norm(errors) / Math.sqrt(errors.length) <= tolerance * norm(frames[0]);
}

const isResolved = (frames: Float64Array[]): boolean =>
  isSmall(frames, TAIL_TOLERANCE, (n) => frames[n].subarray((3 * frames[n].length) / 8, (5 * frames[n].length) / 8));

/** A cubic misses by 3/128 of the fourth difference. */
const isSmooth = (f: Float64Array[]): boolean =>
  isSmall(f, TOLERANCE, (n) =>
    f[n].map((z, i) => (3 / 128) * (z - 4 * f[n - 1][i] + 6 * f[n - 2][i] - 4 * f[n - 3][i] + f[n - 4][i])),
  );

function solve(a: number, b: number, evolution: Evolution): Flow | null {
  const { time, space } = evolution;
  const equation = { a, b, duration: time.upper - time.lower, length: space.upper - space.lower };
  for (const modes of MODES) {
    const [u, v] = initialValues(evolution, modes, equation.length / modes);
    const initial = Float64Array.from({ length: 2 * modes }, (_, i) => (i % 2 ? v : u)[i >> 1]);
    // Splitting resonates once the highest mode turns by π in a step.
    const fastest = Math.abs(a) * ((Math.PI * modes) / equation.length) ** 2;
    let steps = Math.max(4, Math.ceil((fastest * equation.duration) / FRAMES / 2));
    const affordable = (): boolean => 2 * steps * FRAMES * modes <= MAX_WORK;
    if (!affordable()) return null;
    let frames = march(equation, initial, steps);
    if (!isResolved(frames)) continue;
    for (; affordable() && isSmooth(frames); steps *= 2) {
      const coarse = frames;
      frames = march(equation, initial, 2 * steps);
      // The method is of second order, so a third of the change is the error that is left: Richardson's rule removes it.
      const fine = frames;
      const error = (n: number): Float64Array => fine[n].map((z, i) => (coarse[n][i] - z) / 3);
      if (!isSmall(fine, TOLERANCE, error)) continue;
      fine.forEach((frame, n) => error(n).forEach((miss, i) => (frame[i] -= miss)));
      return interpolant(equation, fine);
    }
    return null;
  }
  return null;
}

export const splitStep: Solver = {
  name: 'split-step',
  scope: 'i*h_t + a*h_xx + b*|h|^2*h = 0 as two equations for h = u + i*v, with an initial state and periodic ends',
  recognise(equations, evolution) {
    const { t, x, initial, ends } = evolution;
    if (equations.length !== 2 || initial.length !== 2 || ends !== 'periodic') return null;
    /** The coefficients in: p_t + a·q_xx + b·q³ + b·q·p². */
    const form = (p: number, q: number): number[] => {
      const [P, Q] = [unknown(p), unknown(q)];
      const monomials: Expr[][] = [[unknown(p, [t])], [unknown(q, [x, x])], [Q, Q, Q], [Q, P, P]];
      return equations.map((residual) => coefficients(residual, monomials)).find(Boolean) ?? [];
    };
    const [, a, b, mixed] = form(0, 1);
    const found = [mixed, ...form(1, 0).slice(1)];
    const matches = [b, -a, -b, -b].every((wanted, i) => Math.abs(found[i] - wanted) <= 1e-12 * Math.abs(wanted));
    return matches && a !== 0 ? { parameters: [a, b], solve: () => solve(a, b, evolution) } : null;
  },
};
