// Hidden keys must look like noise to an observer who knows the curve.
import { describe, expect, test } from 'vitest';
import { elligatorInverse, multiply } from 'xline/lab';
import { cubicOf, pointOf } from '../../scripts/generate/rows.ts';
import { referenceFor } from '../reference/index.js';
import { toHex } from '../support/bytes.js';
import { curveNamed, rows, thrownBy } from '../support/curves.js';
import { seeded } from '../support/random.js';
import { countOf, isFair } from '../support/statistics.js';

const SAMPLES = 1024;

describe.each(rows.filter((row) => row.elligator).map((row) => [row.name, row]))(
  '%s',
  (name, row) => {
    const curve = curveNamed(name);
    const random = seeded(`elligator ${name}`);
    const length = curve.lengths.representative;

    function sample(encode) {
      const samples = [];
      while (samples.length < SAMPLES) {
        const secretKey = random.bytes(curve.lengths.secretKey);
        const representative = encode(secretKey);
        if (representative) {
          samples.push({ secretKey, representative });
        }
      }
      return samples;
    }

    /** The lab multiplies only points of order n, which is the observer's test for the subgroup. */
    const isInSubgroup = ({ representative }) =>
      !thrownBy(() => multiply(name, 1n, curve.elligator.decode(representative), 'ladder'));

    /** The checks that these representatives fail. */
    function tells(samples) {
      const hasBit =
        (bit) =>
        ({ representative }) =>
          (representative[bit >> 3] >> (bit & 7)) & 1;
      const bits = Array.from({ length: 8 * length }, (_, bit) => countOf(samples, hasBit(bit)));
      const some = samples.slice(0, 192);
      const reference = referenceFor(row);
      const results = {
        bits: bits.every((count) => isFair(count, SAMPLES, 1 / 2)),
        branch: isFair(
          countOf(some, (each) => reference.decodeToCubic(each.representative).branch),
          some.length,
          1 / 2,
        ),
        subgroup: isFair(countOf(some, isInSubgroup), some.length, 1 / row.cofactor),
      };
      return Object.keys(results).filter((check) => !results[check]);
    }

    const hidden = () => sample(curve.elligator.getRepresentative);

    test('bits, branch and subgroup give nothing away', () => {
      expect(tells(hidden())).toEqual([]);
    });

    test('the same checks expose a plainly encoded public key', () => {
      const plain = sample((secretKey) => {
        const root = elligatorInverse(name, curve.getPublicKey(secretKey), 0);
        return root && Uint8Array.from({ length }, (_, index) => root[index] ?? 0);
      });
      expect(tells(plain)).toEqual(['bits', 'branch', 'subgroup']);
    });

    test('every coset is equally common', () => {
      const cubic = cubicOf(row);
      const f = cubic.field;
      const reference = referenceFor(row);
      const torsion = row.elligator.torsion.map((point) => point && pointOf(row, point));
      const counts = new Map();
      const samples = hidden().slice(0, 40 * row.cofactor);
      for (const { secretKey, representative } of samples) {
        // A line cannot tell T from -T, so those two count together.
        const key = reference.lift(curve.getPublicKey(secretKey));
        const { x } = reference.decodeToCubic(representative);
        const added = torsion.find((point) => f.equals(cubic.add(key, point).x, x));
        const coset = `${added?.x}`;
        expect(added).not.toBeUndefined();
        counts.set(coset, (counts.get(coset) ?? 0) + 1);
      }
      for (const point of torsion) {
        const share = countOf(torsion, (other) => `${other?.x}` === `${point?.x}`) / row.cofactor;
        expect(isFair(counts.get(`${point?.x}`) ?? 0, samples.length, share)).toBe(true);
      }
    });

    test('keygen gives a key that completes an exchange', () => {
      const [ours, theirs] = [curve.elligator.keygen(), curve.keygen()];
      expect(curve.elligator.getRepresentative(ours.secretKey)).toEqual(ours.representative);
      expect(
        toHex(curve.getSharedSecret(theirs.secretKey, curve.elligator.decode(ours.representative))),
      ).toBe(toHex(curve.getSharedSecret(ours.secretKey, theirs.publicKey)));
    });
  },
);
