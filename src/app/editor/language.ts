/** Highlighting for the problem language. It only colours; `parseProblem` decides what a text means. */
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from '@codemirror/language';
import { tags } from '@lezer/highlight';
import { EXAMPLES } from '../../problem/language/statements';

const KEYWORD = new RegExp(`^(${Object.keys(EXAMPLES).join('|')})\\b`, 'i');

const language = StreamLanguage.define({
  token(stream) {
    const before = stream.string.slice(0, stream.pos).trim();
    if (stream.eatSpace()) return null;
    if (stream.match(/^#.*/)) return 'comment';
    if (before.toLowerCase() === 'title' && stream.match(/^[^#]+/)) return 'string';
    if (stream.match(before === '' ? KEYWORD : /^in\b/)) return 'keyword';
    if (stream.match(/^(\d+\.?\d*|\.\d+)(e[-+−]?\d+)?/i)) return 'number';
    if (stream.match(/^\p{L}+(?=\()/u)) return 'builtin';
    if (stream.match(/^\p{L}[\p{L}\d]*_\p{L}+/u)) return 'propertyName';
    if (!stream.match(/^\p{L}[\p{L}\d_]*/u)) stream.next();
    return null;
  },
  languageData: { commentTokens: { line: '#' } },
});

const style = HighlightStyle.define([
  { tag: tags.keyword, color: 'var(--run-3)', fontWeight: '600' },
  { tag: tags.comment, color: 'var(--muted)', fontStyle: 'italic' },
  { tag: tags.string, fontWeight: '600' },
  { tag: tags.number, color: 'var(--run-1)' },
  { tag: tags.standard(tags.variableName), color: 'var(--run-2)' },
  { tag: tags.propertyName, color: 'var(--run-0)' },
]);

export const pdeLanguage = [language, syntaxHighlighting(style)];
