// The TypeScript that follows from the rows and from the ABI's header.
import { readFileSync } from 'node:fs';
import type { Plan } from '../families/family.ts';
import { isRfcCurve, labInstanceOf } from '../rows.ts';
import { BANNER } from './c.ts';

/** Curves below this level are left out of the package root. */
const DEFAULT_SECURITY_LEVEL = 112;

const isInRoot = (row: { securityLevel: number }): boolean =>
  row.securityLevel >= DEFAULT_SECURITY_LEVEL;

const file = (lines: string[]): string => [BANNER, ...lines, ''].join('\n');

/** Every enumerator of the headers, without its XL_ prefix. */
export function abiSource(headers: string[]): string {
  const text = headers.map((path) => readFileSync(path, 'utf8')).join('\n');
  return file(
    [...text.matchAll(/^ +XL_(\w+) = (-?\d+),/gm)].map(
      ([, name, value]) => `export const ${name} = ${value};`,
    ),
  );
}

/** The file in ts/families that builds the curve, and the interface that it returns. */
function familyOf({ row, signatures }: Plan): [string, string] {
  if (signatures === 'eddsa') {
    return isRfcCurve(row) ? ['ed25519', 'Ed25519'] : ['edwards', 'EdwardsCurve'];
  }
  if (signatures === 'ecdsa') {
    return ['sec1', 'Sec1Curve'];
  }
  if (signatures === 'qdsa') {
    return row.elligator ? ['line', 'LineCurve'] : ['glv', 'GlvCurve'];
  }
  return ['x25519', 'X25519'];
}

function lengthsOf({ row, bytes, signatures }: Plan): Record<string, number> {
  return {
    secretKey: bytes.secret,
    publicKey: signatures === 'ecdsa' ? 1 + bytes.shared : bytes.point,
    ...(bytes.shared > 0 && { sharedSecret: bytes.shared }),
    ...(signatures && { signature: 2 * bytes.secret }),
    ...(row.elligator && { representative: row.elligator.length }),
  };
}

/** The entry point `xline/<name>`. */
export function curveSource(plan: Plan): string {
  const { name, family, securityLevel, securityBits, source, order, hash } = plan.row;
  const [module, type] = familyOf(plan);
  const info = { name, family, securityLevel, securityBits, lengths: lengthsOf(plan) };
  const orderBytes = [...Uint8Array.fromHex(order.slice(2).padStart(2 * plan.bytes.secret, '0'))];
  const extras = hash ? [JSON.stringify({ hash, order: orderBytes })] : [];
  return file([
    `import { loadWasm } from '#wasm/${name}';`,
    `import { create${type} } from '../../families/${module}.ts';`,
    `import type { ${type} } from '../../types.ts';`,
    `/** The ${family} curve ${name} (${source}), at about ${Math.round(securityBits)} bits of security. */`,
    `export const ${name}: ${type} = /* @__PURE__ */ create${type}(${[JSON.stringify(info), 'loadWasm', ...extras].join(', ')});`,
  ]);
}

const normalisedName = (name: string): string => name.toLowerCase().replace(/[ _-]/g, '');

export function tableSource(plans: Plan[]): string {
  const names = plans.map(({ row }) => row.name);
  return file([
    ...names.map((name) => `import { ${name} } from './curves/${name}.ts';`),
    '/** Each curve by its name. */',
    'export interface Curves {',
    ...names.map((name) => `  ${name}: typeof ${name};`),
    '}',
    `export const curves: Curves = { ${names.join(', ')} };`,
  ]);
}

/** Facts about all curves that load none of them. */
export function rowsSource(plans: Plan[]): string {
  const rows = plans.map(({ row }) => row);
  const aliases = rows.flatMap((row) =>
    row.aliases.map((alias) => [normalisedName(alias), row.name]),
  );
  const facts = plans.map((plan) => [
    plan.row.name,
    {
      instance: labInstanceOf(plan.row.name),
      family: plan.row.family,
      order: plan.row.order,
      publicKeyBytes: lengthsOf(plan).publicKey,
    },
  ]);
  return file([
    '/** The names of all curves. */',
    `export const curveNames = /* @__PURE__ */ Object.freeze(${JSON.stringify(rows.map(({ name }) => name))} as const);`,
    '/** Each alias in lower case, without spaces, `-` and `_`. */',
    `export const aliases = ${JSON.stringify(Object.fromEntries(aliases))} as const;`,
    `export const labFacts = ${JSON.stringify(Object.fromEntries(facts))};`,
  ]);
}

export const rootSource = (plans: Plan[]): string =>
  file(
    plans
      .filter(({ row }) => isInRoot(row))
      .map(({ row }) => `export { ${row.name} } from './curves/${row.name}.ts';`),
  );
