/** The paper's six problems, and the gallery. They are ordinary files of the language. */
const files = import.meta.glob<string>('./builtin/*.pde', { query: '?raw', import: 'default', eager: true });

const examples = import.meta.glob<string>('./examples/*.pde', { query: '?raw', import: 'default', eager: true });

const PAPER_ORDER = ['burgers', 'poisson', 'helmholtz', 'schrodinger', 'poisson-10d', 'heat'];

export const BUILTIN_PROBLEMS: Record<string, string> = Object.fromEntries(
  PAPER_ORDER.map((name) => [name, files[`./builtin/${name}.pde`]]),
);

/** These have no presets of their own, and train as a user's file does. */
export const GALLERY: Record<string, string> = Object.fromEntries(
  Object.entries(examples).map(([path, text]) => [path.slice('./examples/'.length, -'.pde'.length), text]),
);

export const NAMED_PROBLEMS = { ...BUILTIN_PROBLEMS, ...GALLERY };

/** Also of a text that has errors. */
export const titleOf = (text: string): string =>
  /^\s*title:? +([^#\r\n]+)/im.exec(text)?.[1].trim() ?? 'Untitled problem';

/** The statements alone: comments, blank lines and spacing depend on who saved the file. */
const essence = (text: string): string =>
  text
    .normalize()
    .split(/[\r\n]/)
    .map((line) => line.split('#')[0].replace(/\s/g, ''))
    .filter(Boolean)
    .join('\n');

const namesByEssence = new Map(PAPER_ORDER.map((name) => [essence(BUILTIN_PROBLEMS[name]), name]));

/** The name of the built-in problem that `text` states, if it is one. */
export const builtinName = (text: string): string | null => namesByEssence.get(essence(text)) ?? null;
