import { tell } from '../state/store';

export async function copy(text: string, note = ''): Promise<void> {
  if (!isSecureContext)
    throw new Error('A page on plain HTTP cannot use the clipboard. Select the link and copy it by hand.');
  await navigator.clipboard.writeText(text);
  tell(`Copied. ${note}`.trim());
}
