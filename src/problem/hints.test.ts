import { expect, test } from 'vitest';
import { missingConditions } from './checks/conditions';
import { parseProblem } from './parse';

const parse = (text) => parseProblem(text.replaceAll('; ', '\n'));
const FIN = 'domain x, y, x1 in [0, 1]; unknown T; let m = 2, Ta = 20';
const ROD = 'domain t, x in [0, 1]; unknown T';

test.each([
  ['equation d^2T/dx^2 = 1', 'as T_xx or d(T, x, x).'],
  ['equation d²T/dx² = 1', 'as T_xx or'],
  ['equation m*d2T/dy2 = 1', 'as T_yy or'],
  ['equation d^2 T / dx^2 = 1', 'as T_xx or'],
  ['equation dT/dy = 1', 'as T_y or'],
  ['equation ∂²T/∂x∂y = 1', 'as T_xy or d(T, x, y).'],
  ['equation d(T)/dx = 1', 'as T_x or'],
  ['equation dT/dx1 = 1', 'as d(T, x1).'],
  ['equation d/dx(m*T_x) = 1', 'as d(…, x).'],
  ['equation T = depth/dx', 'let depth = 1'],
  ['equation t_xx = 1', 'Did you mean T_xx?'],
  ['equation T_XX = 1', 'Did you mean T_xx?'],
  ['equation u_xx = 1', 'u must be an unknown, as in T_xx'],
  ['equation T = T_inf', 'let T_inf = 1'],
  ['equation T_xx = m^2(T - Ta)', 'write m^2*(…).'],
  ['equation T_xx = m²(T - Ta)', 'write m²*(…).'],
  ['equation T_xx = (1 - x)(1 + x)', 'write (1 - x)*(…).'],
  ['equation T_xx = -2 sin(x)', 'write 2*sin(…).'],
  ['equation T_xx = sin x', 'write sin(…).'],
  ['equation T_xx = sin^2(x)', 'write sin(…)^2.'],
  ['equation T = 1; at x = 0: T(0) = 1', 'at x = 0: T = …'],
  ['let a = 2,5', 'Decimals are written with a point'],
  ['equation T_x = 0,5*T', 'Decimals'],
  ['equation T_x = (0,5 + x)*T', 'Decimals'],
  ['at x = 0,5: T = 1', 'Decimals'],
  ['domain z in [0, 2,5]', 'Decimals'],
  ['domain z in [0,1', /\d: Expected "]"/],
])('%s is told what to write', (line, hint) => expect(() => parse(`${FIN}; ${line}`)).toThrow(hint));

test.each([
  ['at t = 0: T = sin(pi*T)', ['Line 4: this condition gives T in terms of itself. Did you mean x on the right?']],
  ['at t = 0: T_t = T_t^2', [expect.stringContaining('T_t in terms of itself')]],
  ['at x = 0: t_x = T', ['Line 4: t_x is a derivative of the coordinate t. Did you mean T_x?']],
  ['on boundary: T = 1 - T^4*dn(T)', []],
  ['at x = 0: T_x = T', []],
])('%s is valid, with these warnings', (line, warnings) =>
  expect(parse(`${ROD}; equation T_t = T_xx; ${line}`).warnings).toEqual(warnings),
);

test.each([
  ['equation u_t = -a*u, a_t = 0; at t = 0: u = 1', 'find a = 1'],
  ['equation u_t = -u, a_t = 0; at t = 0: u = a', 'find a = 1'],
  ['equation u_t = -u, a_t = u; at t = 0: u = 2*a', 'at t = 0: a = 0'],
  ['equation u_tt = -u, a_t = u; at t = 0: u_t = u, u = 1', 'at t = 0: a = 0'],
])('the missing condition of %s is that of a', (lines, hint) =>
  expect(missingConditions(parse(`domain t in [0, 1]; unknown u, a; ${lines}`))).toEqual([
    expect.stringContaining(hint),
  ]),
);
