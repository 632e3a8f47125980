/** What the stored formats share: a name and a version, and refusals that give the cause. */
import * as z from 'zod/mini';
import { InputError } from '../problem/problem';
import { issueText } from './issueText';

export interface Format<Stored> {
  /** The file's `format` is "pinn-playground " and this. */
  noun: string;
  version: number;
  schema: z.ZodMiniType<Stored>;
}

const nameOf = (noun: string): string => `pinn-playground ${noun}`;

export const writeStored = <Stored>({ noun, version }: Format<Stored>, stored: Stored): string =>
  `${JSON.stringify({ format: nameOf(noun), version, ...stored })}\n`;

export function checkStored<Stored, T>(format: Format<Stored>, value: unknown, restore: (stored: Stored) => T): T {
  const { noun, version, schema } = format;
  const header = z.object({ format: z.string(), version: z.int().check(z.gte(1)) }).safeParse(value);
  if (header.data?.format !== nameOf(noun)) {
    const other = /^pinn-playground (run|sweep|lesson)$/.exec(header.data?.format ?? '')?.[1];
    const cause = other ? `it is a ${other}` : `it needs "format": "${nameOf(noun)}" and a "version" that is a number`;
    throw new InputError(`This is not a saved ${noun}: ${cause}.`);
  }
  if (header.data.version > version) {
    throw new InputError(
      `The ${noun} file has version ${header.data.version}, from a newer release. This one reads up to version ${version}.`,
    );
  }
  const stored = schema.safeParse(value, { reportInput: true });
  if (!stored.success) throw new InputError(`The ${noun} file is damaged. ${issueText(stored.error.issues[0])}`);
  try {
    return restore(stored.data);
  } catch (error) {
    throw new InputError(`The ${noun} file is damaged. ${(error as Error).message}`);
  }
}

function parseJson(noun: string, text: string): unknown {
  if (text === '') throw new InputError(`The ${noun} file is empty.`);
  try {
    return JSON.parse(text);
  } catch (error) {
    if (!text.startsWith('{')) throw new InputError(`This is not a saved ${noun}: it is not JSON.`);
    const cause = (error as Error).message.replace(/\s+/g, ' ');
    throw new InputError(`The ${noun} file is cut short or damaged: its JSON is broken (${cause}).`);
  }
}

export const readStored = <Stored, T>(format: Format<Stored>, text: string, restore: (stored: Stored) => T): T =>
  checkStored(format, parseJson(format.noun, text.trim()), restore);

export function base64Of({ buffer, byteOffset, byteLength }: ArrayBufferView): string {
  const bytes = new Uint8Array(buffer, byteOffset, byteLength);
  const chunk = 8192; // few enough to pass as arguments
  let binary = '';
  for (let at = 0; at < byteLength; at += chunk) binary += String.fromCharCode(...bytes.subarray(at, at + chunk));
  return btoa(binary);
}

export const count = z.int().check(z.gte(0));
export const numbers = z.array(z.number());
export const sameLength = (columns: unknown[][]): boolean =>
  columns.every((column) => column.length === columns[0].length);
