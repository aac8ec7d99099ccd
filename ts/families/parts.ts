// The groups of members that families are made of. Each adds its share of `batch`.
import { exchangeBatch } from '../batch/exchange.ts';
import { keyBatch } from '../batch/keys.ts';
import { verifyBatch } from '../batch/verify.ts';
import type { Context, InfoOf, MembersOf } from '../curve.ts';
import type { Dialect, SigningContext } from '../schemes/dialect.ts';
import { exchangeMembers } from '../schemes/exchange.ts';
import { type KeyRules, keyMembers } from '../schemes/keys.ts';
import { signMembers } from '../schemes/sign.ts';
import { verifyMembers } from '../schemes/verify.ts';
import type {
  Curve,
  Exchange,
  ExchangeBatch,
  GlvCurve,
  Signatures,
  VerifyBatch,
} from '../types.ts';

type Batched = { batch: object };
type ExchangeInfo = InfoOf<Curve> & { lengths: Pick<GlvCurve['lengths'], 'sharedSecret'> };

export const withKeys = (context: Context, rules: KeyRules): MembersOf<Curve> => ({
  ...keyMembers(context, rules),
  batch: keyBatch(context, rules),
});

export const withExchange = <T extends Batched>(
  members: T,
  context: Context<ExchangeInfo>,
  rules: KeyRules,
): T & Exchange & { batch: ExchangeBatch } => ({
  ...members,
  ...exchangeMembers(context, rules),
  batch: { ...members.batch, ...exchangeBatch(context, rules) },
});

export const withSignatures = <T extends Batched>(
  members: T,
  context: SigningContext,
  rules: KeyRules,
  dialect: Dialect,
): T & Signatures<object> & { batch: VerifyBatch<object> } => ({
  ...members,
  ...signMembers(context, rules, dialect),
  ...verifyMembers(context, rules, dialect),
  batch: { ...members.batch, ...verifyBatch(context, rules, dialect) },
});
