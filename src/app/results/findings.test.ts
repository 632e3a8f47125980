import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { isSweepLink, readLink } from '../../formats/link';
import { readSweepLink } from '../../sweep/sweepLink';
import findings from './findings.json';

test('every link of the results opens, and the manual has the same links and answers', () => {
  const manual = readFileSync('docs/results.md', 'utf8');
  const entries = findings.sections.flatMap(({ tables }) => tables.flatMap(({ rows }) => rows.flat()));
  const links = new Set(entries.flatMap(({ link }) => link ?? []));
  expect(links.size).toBeGreaterThan(100);
  for (const link of links) {
    expect(isSweepLink(link) ? readSweepLink(link).sweep.seeds : readLink(link).configs.length).toBeGreaterThan(0);
    expect(manual.includes(`#${link}\n`)).toBe(true);
  }
  for (const { answer } of findings.answers) expect(manual.includes(answer)).toBe(true);
});
