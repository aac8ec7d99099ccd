// Applies a GF(p^2) kernel to raw limbs. A record is two operands and then the results.
#pragma once

enum { PROBE_RECORDS = 4096, PROBE_RESULTS = 10 };

typedef struct {
  fe a;
  fe b;
  fe results[PROBE_RESULTS];
} record;

static record records[PROBE_RECORDS];

static void probe(size_t count) {
  for (record *r = records; r < records + count; r++) {
    fe_mul(&r->results[0], &r->a, &r->b);
    fe_sqr(&r->results[1], &r->a);
    fe_carry(&r->results[2], &r->a);
    fe_add(&r->results[3], &r->a, &r->b);
    fe_sub(&r->results[4], &r->a, &r->b);
    fe_times_i(&r->results[5], &r->a);
    fe_halve(&r->results[6], &r->results[2]);
    fe_conjugate(&r->results[7], &r->a);
    fp parts[2];
    fp2_parts(&parts[0], &parts[1], &r->b);
    fp2_from_parts(&r->results[8], &parts[1], &parts[0]);
    fe_from_real(&r->results[9], &parts[0]);
    fe_mul_real(&r->results[9], &r->a, &r->results[9]);
  }
}

#ifdef __wasm__
__attribute__((export_name("records"))) record *probe_records(void) { return records; }

__attribute__((export_name("probe"))) void probe_export(size_t count) { probe(count); }
#else
int main(void) {
  const size_t count = fread(records, sizeof(record), PROBE_RECORDS, stdin);
  probe(count);
  return fwrite(records, sizeof(record), count, stdout) != count;
}
#endif
