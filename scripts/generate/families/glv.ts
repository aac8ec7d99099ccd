import type { Row } from '../rows.ts';
import type { Plan } from './family.ts';

export function planGlv(row: Row): Plan {
  throw new Error(`${row.name} is not implemented`);
}
