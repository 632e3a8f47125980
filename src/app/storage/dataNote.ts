import type { MissingFile } from '../../experiment/experiment';
import type { RunConfig, SampleRole } from '../../train/state';

/** What to know of the user's data in a link, from what the link reads back as. */
export function dataNote(held: Pick<RunConfig, SampleRole>[], missing: MissingFile[] = []): string {
  if (missing.length > 0)
    return `Your data are too large for it, so send ${missing.map(({ file }) => file).join(' and ')} with it.`;
  return held.some(({ data, reference }) => data ?? reference) ? 'It holds your data too, for anyone who has it.' : '';
}
