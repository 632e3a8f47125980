import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BUILTIN_PROBLEMS } from '../problem/builtin';
import { parseProblem } from '../problem/parse';
import { rowsOf } from '../problem/points';
import { InputError } from '../problem/problem';
import { columnsOf, readPoints, readSamples, writeCsv } from './csv';

const burgers = parseProblem(BUILTIN_PROBLEMS.burgers);
const cooling = parseProblem('domain t in [0, 9]\nunknown T\nequation T_t = -T');
const CLEAN = 't,x,u\n0.5,-0.25,1234.5\n1,0,0.001\n';

function rows(text, problem = burgers, chosen = {}) {
  const { points, values } = readSamples(text, problem, chosen).read;
  return rowsOf({ count: points.count, coordinates: [...points.coordinates, ...values] });
}

test.each([
  CLEAN,
  '\ufeffU, T ,X\r\n1234.5, 0.5, −0.25\r\n1E-3, +1, 0',
  't;x;u\n0,5;-0,25;1.234,5\n1;0;0,001\n',
  'sep=;\nt;x;u;\n.5;-.25;1 234.5;\n;;;\n1;0;0.001;\n',
  '"t","x","u"\r"0,5","-0,25","1234,5"\r"1","0","1,0e-3"\r',
  'Values of u at t and x\n"Rig 2, 2026\n\nt,x,u\n\n0.5,-0.25,"1,234.5"\n,,\n1,0,0.001\n\n',
  ',t (s),x [m],note,u\n0,0.5,-0.25,"two\nlines",1234.5\n1,1,0,,0.001',
  't\tx\tu\n0,5\t-0,25\t1234,5\n1\t0\t0,001',
  '# t x u\n 5.0e-01  -2.5e-01  1.2345D+03\n 1  0  1e-3',
  't,x,u\ns,m,m/s\n0.5,-0.25,1234.5\n1,0,0.001',
  't;x;u\n[s];;(1/s)\n0,5;-0,25;1234,5\n1;0;0,001',
  't / s,x/mm,u / m s⁻¹\n0.5,-0.25,1234.5\n1,0,0.001',
  't (s)  x / m  u [V]\n0.5 -0.25 1234.5\n1 0 0.001',
  't,x,u,u/V\n0.5,-0.25,1234.5,1\n1,0,0.001,2',
])('%j gives the same samples', (text) => {
  expect(rows(text)).toEqual([
    [0.5, -0.25, 1234.5],
    [1, 0, 0.001],
  ]);
});

test.each([
  ['', 'empty'],
  ['t,x,u\n', 'no rows'],
  ['0,0,1\n', 'no header'],
  ['time,x,u\n0,0,1', 'Line 1: the header has no column t'],
  ['t,x,w\n0,0,1', 'no column u'],
  ['t,x,u,u\n0,0,1,2', '2 columns are called u'],
  ['0,0,1\nt,x,u\n0,0,1', 'Line 1 has numbers above the header'],
  ['t,x,u\n0,5,0,1', 'Line 2 has more cells'],
  ['t,x,u,note\n0,0,1,"a\nb"\n\n0,,1', 'x is missing on line 5'],
  ['t,x,u\n0,0,NaN', 'No row has a value for u'],
  ['t,x,u\n0 s,0 m,1 V\n0,0,1', 'Line 2, column t: "0 s" is not a number'],
  ['t,x,u\n0,0,1\n1;0;1', 'Line 3, column t'],
  ['t,x/nu,u\n0,0,1', 'no column x'],
  ['t,x,u/U0\n0,0,1', 'no column u'],
  ['t,x,u\n0,0,1\n0,0,1e', 'Line 3, column u: "1e" is not a number'],
  ['t,x,u\n0,0,1e99', 'too large'],
  ['t,x,u\n0,0,"1\n0,0,1', 'Line 2: a quotation mark'],
  ['t;x;u\n0;1;1.234', 'Line 2, column u: "1.234" could be 1.234 or 1234'],
  ['t;x;u\n0,5;0.5;1', 'mixes decimal commas and points'],
  ['t,x,u\n0,0,1\n2,0,1', 'Line 3: the point t = 2, x = 0 lies outside'],
  ['t\0,\0x\0', 'UTF-8'],
])('%j is refused', (text, message) => {
  expect(() => rows(text)).toThrow(InputError);
  expect(() => rows(text)).toThrow(message);
  expect(columnsOf(text, burgers, {}).headings.length).toBeLessThan(5);
});

test('more than a million rows are refused', () => {
  expect(() => rows(`t,x,u\n${'0,0,1\n'.repeat(1_000_001)}`)).toThrow('1,000,000 rows');
});

test('samples may give some of the unknowns, at rounded coordinates', () => {
  const schrodinger = parseProblem(BUILTIN_PROBLEMS.schrodinger);
  expect(rows('t,x,v\n1.571,5,2', schrodinger)).toEqual([[1.571, 5, NaN, 2]]);
  expect(rows('t,x,u,v\n0,0,1,\n0,0,NA,2', schrodinger)).toEqual([
    [0, 0, 1, NaN],
    [0, 0, NaN, 2],
  ]);
});

test('letter case tells t from T, and one column needs no separator', () => {
  expect(rows('T,t\n20,1', cooling)).toEqual([[1, 20]]);
  expect(rowsOf(readPoints('t\n0,5\n12', cooling).read)).toEqual([[0.5], [12]]);
});

test.each(['inf', '#DIV/0!', 'about 0', '０', '1O'])('%s under the header is no unit', (cell) =>
  expect(() => readPoints(`t\n${cell}\n1`, cooling)).toThrow('Line 2, column t'),
);

test.each(['1/s', '[1]', 'm s-1', 'm^2', 'µs'])('%s under the header is a unit', (cell) =>
  expect(readPoints(`t\n${cell}\n1`, cooling)).toMatchObject({ read: { count: 1 }, skipped: [] }),
);

test('rows without a value are skipped and counted, wherever they lie, and units are not', () => {
  const text = 't,T\ns,°C\n0,\n1,90\n2,NaN\n\n3\n4,--\nProbe moved\n5,70\n99,\n';
  expect(rows(text, cooling)).toEqual([
    [1, 90],
    [5, 70],
  ]);
  expect(readSamples(text, cooling).skipped).toEqual([3, 5, 7, 8, 9, 11]);
});

test.each([
  ['Time (s),Temperature (C)\n0.5,90\n2,80', ['Time (s)', 'Temperature (C)']],
  ['Time t (s),Temperature T (C)\n0.5,90\n2,80', ['Time t (s)', 'Temperature T (C)']],
  ['T against t\nInterval;5\n\nZeit;Temperatur\ns;°C\n0,5;90\n2;80', ['Zeit', 'Temperatur']],
  ['Rig 2, Tuesday\nTime,Temp\n0.5,90\n2,80', ['Time', 'Temp']],
  ['# time temp\n0,5 90,0\n2,0 80,0', ['time', 'temp']],
  ['Zeit\tTemperatur\n0,5\t90,0\n2,0\t80,0', ['Zeit', 'Temperatur']],
  ['t,T,T\n0.5,90,1\n2,80,1', ['t', 'T', 'T']],
  ['0.5,90\n2,80', ['', '']],
])('%j asks which column is which', (text, headings) => {
  expect(() => rows(text, cooling)).toThrow(expect.objectContaining({ example: { t: '1', T: '2' } }));
  expect(columnsOf(text, cooling, {}).headings).toEqual(headings);
  expect(rows(text, cooling, { t: '1', T: '2' })).toEqual([
    [0.5, 90],
    [2, 80],
  ]);
});

test('a choice goes by heading too, and comes before the header', () => {
  const text = 'Time (s),T,Probe 2\n1,20,90';
  expect(rows(text, cooling, { t: 'time' })).toEqual([[1, 20]]);
  expect(rows(text, cooling, { t: 'Time (s)', T: 'Probe 2' })).toEqual([[1, 90]]);
  expect(() => rows(text, cooling, { t: '4' })).toThrow('"4" does not name one column');
  expect(() => rows(text, cooling, { t: '1', T: '1' })).toThrow('cannot both be column 1');
});

test('a damaged file gives samples or an InputError', () => {
  const edit = fc.tuple(
    fc.nat(CLEAN.length),
    fc.nat(3),
    fc.string({ unit: fc.constantFrom(...'",;\t\n .-e1tx#('), maxLength: 3 }),
  );
  fc.assert(
    fc.property(fc.array(edit, { maxLength: 3 }), (edits) => {
      const text = edits.reduce(
        (old, [at, removed, added]) => old.slice(0, at) + added + old.slice(at + removed),
        CLEAN,
      );
      try {
        return rows(text).flat().every(Number.isFinite);
      } catch (error) {
        return error instanceof InputError;
      }
    }),
    { numRuns: 2000 },
  );
});

test('what is written reads back exactly', () => {
  const finite = { noNaN: true, min: -(2 ** 100), max: 2 ** 100 };
  fc.assert(
    fc.property(fc.double(finite), fc.float(finite), (t, x) => {
      const [[readT, readX]] = rowsOf(readPoints(writeCsv(['t', 'x'], [[t], Float32Array.of(x)]), burgers).read);
      return readT === t && Math.fround(readX) === x;
    }),
  );
});

test('text stays text in a spreadsheet, and numbers stay numbers', () => {
  expect(writeCsv(['=a', 'b'], [['@x\ny', 'p,q'], Float32Array.of(-0.1, NaN)])).toBe(
    `"'=a",b\n"'@x\ny",-0.1\n"p,q",\n`,
  );
});
