/** The built-in lessons' texts, in order, by name. They are ordinary lesson files. */
const files = import.meta.glob<string>('./course/*.yaml', { query: '?raw', import: 'default', eager: true });

export const COURSE: Record<string, string> = Object.fromEntries(
  Object.entries(files).map(([path, text]) => [path.replace(/^.*\/\d+-|\.yaml$/g, ''), text]),
);
