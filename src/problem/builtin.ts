/** The paper's six problems. They are ordinary files of the language. */
const files = import.meta.glob<string>('./builtin/*.pde', { query: '?raw', import: 'default', eager: true });

const PAPER_ORDER = ['burgers', 'poisson', 'helmholtz', 'schrodinger', 'poisson-10d', 'heat'];

export const BUILTIN_PROBLEMS: Record<string, string> = Object.fromEntries(
  PAPER_ORDER.map((name) => [name, files[`./builtin/${name}.pde`]]),
);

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
