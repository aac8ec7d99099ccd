// The table of instances that native/abi/operations.h declares.
import { compiledKernels, halfWidthKernel, type InstanceKernel, partsOf } from '../dispatch.ts';
import type { Plan } from '../families/family.ts';
import { splitKeyFormat } from '../families/q-curve.ts';
import type { KernelName } from '../kernels.ts';
import { bitLength, powerOfTwo, range } from '../math/integers.ts';
import { fieldOf, isRfcCurve, type Row } from '../rows.ts';
import { BANNER, braces, designated, include, modulus } from './c.ts';
import { groupSymbol, guardedFor, labSymbol } from './instance.ts';

/** What a registry links: the public API, the lab, or both as the addon does. */
export interface Contents {
  api: boolean;
  lab: boolean;
}

const SIGNING = ['EXPAND_KEY', 'SIGN', 'SIGN_BEGIN', 'SIGN_FINISH', 'ABSORB'];
const VERIFYING = ['PREPARE_KEY', 'VERIFY', 'VERIFY_EACH', 'VERIFY_BEGIN', 'VERIFY_FINISH'];

function operations({ row, signatures, bytes }: Plan): string[] {
  return [
    'PUBLIC_KEYS',
    'CHECK_KEY',
    ...(bytes.shared > 0 ? ['SHARED_SECRETS'] : []),
    ...(row.elligator ? ['HIDE', 'REVEAL'] : []),
    ...(signatures ? [...SIGNING, ...VERIFYING] : []),
    ...(signatures && signatures !== 'ecdsa' ? ['SIGN_COMMIT'] : []),
    ...(signatures === 'eddsa' && isRfcCurve(row)
      ? ['MONTGOMERY_PUBLIC_KEY', 'MONTGOMERY_SECRET_KEY']
      : []),
  ];
}

/** The bits that a low root can set: its last part is below p / 2. */
function rootBits(row: Row, length: number): bigint[] {
  const { p, degree } = fieldOf(row);
  const bits = bitLength(p);
  const last = powerOfTwo(bits - 1) - 1n;
  const mask = degree === 1 ? last : (last << BigInt(4 * length)) | (powerOfTwo(bits) - 1n);
  return range(length).map((index) => (mask >> BigInt(8 * index)) & 0xffn);
}

function elligatorFormat(row: Row): string {
  if (row.elligator === undefined) {
    return '{0}';
  }
  const { format, length } = row.elligator;
  return designated({
    length,
    cofactor: row.cofactor,
    ...(format === 'wide'
      ? { prime: `&(const xl_modulus)${modulus(fieldOf(row).p)}` }
      : { root_bits: `(const uint8_t[])${braces(rootBits(row, length))}` }),
  });
}

function instanceEntry(plan: Plan, kernel: InstanceKernel, contents: Contents): string {
  const { row, bytes } = plan;
  const [main, lone = main] = partsOf(kernel);
  const groupOf = (part: KernelName): string =>
    contents.api ? `&${groupSymbol(plan, part)}` : 'nullptr';
  const curve = designated({
    name: braces([`(const uint8_t *)"${row.name}"`, row.name.length]),
    group: groupOf(main),
    lone_group: groupOf(lone),
    order: `&${row.name}_order`,
    key_format: `&xl_${plan.keyFormat}_keys`,
    signatures: plan.signatures && contents.api ? `&xl_${plan.signatures}` : 'nullptr',
    hash: `&xl_${plan.hash}`,
    elligator: elligatorFormat(row),
    is_rfc_curve: isRfcCurve(row),
    binds_nonce_to_name: plan.signatures === 'ecdsa' && !row.source.startsWith('FIPS'),
    clear: row.clear ?? 1,
    scalar_bits: plan.scalarBits,
    ...(plan.keyFormat === 'split' && {
      split: `&(const xl_split_format)${splitKeyFormat(row)}`,
    }),
    secret_bytes: bytes.secret,
    point_bytes: bytes.point,
    shared_bytes: bytes.shared,
  });
  const instance = designated({
    curve,
    kernel: `"${kernel}"`,
    needs_full_width: kernel === 'avx2' && halfWidthKernel(row) !== kernel,
    handlers: `${row.name}_handlers`,
    lab: contents.lab ? `&${labSymbol(plan, main)}` : 'nullptr',
  });
  return `  ${instance},`;
}

export function registrySource(
  plans: Plan[],
  kernelsOf: (plan: Plan) => InstanceKernel[],
  contents: Contents,
): string {
  const declarations = plans.flatMap((plan) => {
    const { name, order } = plan.row;
    const offered = [...(contents.api ? operations(plan) : []), ...(contents.lab ? ['LAB'] : [])];
    const handlers = offered.map(
      (operation) => `[XL_${operation}] = xl_op_${operation.toLowerCase()}`,
    );
    const compiled = compiledKernels(kernelsOf(plan));
    return [
      ...compiled.map((kernel) => `extern const xl_group ${groupSymbol(plan, kernel)};`),
      ...compiled.map((kernel) => `extern const xl_lab ${labSymbol(plan, kernel)};`),
      `static const xl_modulus ${name}_order = ${modulus(BigInt(order))};`,
      `static xl_handler *const ${name}_handlers[XL_OPERATION_COUNT] = ${braces(handlers)};`,
    ];
  });
  return [
    BANNER,
    ...['abi/operations.h', 'lab/lab.h', 'scheme/keys.h'].map(include),
    ...declarations,
    'const xl_instance xl_instances[] = {',
    ...plans.flatMap((plan) =>
      kernelsOf(plan).flatMap((kernel) =>
        guardedFor(partsOf(kernel)[0], [instanceEntry(plan, kernel, contents)]),
      ),
    ),
    '};',
    'const size_t xl_instance_count = XL_COUNT(xl_instances);',
    '',
  ].join('\n');
}
