import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import tseslint from 'typescript-eslint';

/** A layer imports only from those before it. */
const layers = 'expr engine problem train experiment formats export pictures sweep lessons worker app cli'.split(' ');
const core = layers.slice(0, layers.indexOf('worker'));

const layerRules = layers.map((layer, index) => ({
  files: [`src/${layer}/**`],
  ignores: ['**/*.test.ts'],
  rules: {
    'no-restricted-imports': [
      'error',
      {
        patterns: [
          ...layers.slice(index + 1).map((later) => ({
            regex: `^(\\.\\./)+${later}/`,
            message: `${layer}/ lies under ${later}/.`,
          })),
          ...(layer === 'cli' ? [] : [{ regex: '^node:', message: 'Only cli/ runs on Node alone.' }]),
          ...(layer === 'app' ? [] : [{ regex: '^(react|zustand)', message: 'Only app/ draws.' }]),
        ],
      },
    ],
    ...(core.includes(layer) && {
      'no-restricted-globals': ['error', 'window', 'document', 'navigator', 'self', 'Worker', 'process'],
    }),
  },
}));

export default defineConfig(
  { ignores: ['dist', 'scratch', 'test-results', 'playwright-report'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    files: ['{src,bench,evidence}/**/*.{ts,tsx}'],
    ignores: ['**/*.test.ts'],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-floating-promises': 'error',
      '@typescript-eslint/no-non-null-assertion': 'error',
      '@typescript-eslint/switch-exhaustiveness-check': ['error', { considerDefaultExhaustiveForUnions: true }],
      'no-eval': 'error',
      'no-new-func': 'error',
    },
  },
  { files: ['src/app/**', 'bench/page/**'], ...reactHooks.configs.flat.recommended },
  layerRules,
);
