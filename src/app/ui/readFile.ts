import { InputError } from '../../problem/problem';
import { messageOf } from '../state/store';

const MAX_FILE_BYTES = 400e6;

/** Whatever goes wrong with a user's file becomes an error that names it. */
export async function readFile<T>(file: File, parse: (text: string) => T): Promise<T> {
  try {
    if (file.size > MAX_FILE_BYTES) throw new InputError(`It is larger than ${MAX_FILE_BYTES / 1e6} MB.`);
    return parse(await file.text());
  } catch (error) {
    throw new InputError(`${file.name}: ${messageOf(error)}`);
  }
}
