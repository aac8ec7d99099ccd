// Prints [i]G + [j]G for i and j from -REACH to REACH, one sum on each line.
// INSTANCE names the generated source of a binary curve.
#include <stdio.h>

#include INSTANCE // NOLINT(bugprone-suspicious-include): the law is static

// Doubling first gives each multiple its own Z, so that equal points differ in their coordinates.
static void multiple_of_generator(point *r, int k, unsigned doublings) {
  entry start = GENERATOR;
  for (unsigned i = 0; i < doublings; i++) {
    halve_vartime(&start);
  }
  point_set_identity(r);
  for (int i = 0; i < __builtin_abs(k); i++) {
    point_add_entry_vartime(r, &start, k < 0);
  }
  point_double(r, doublings);
}

static void print_point(const point *p) {
  if (fe_is_zero(&p->z)) {
    puts("identity");
    return;
  }
  xl_encoded encoded;
  encode_points(&encoded, p, 1);
  for (unsigned i = 0; i < 1 + FE_BYTES; i++) {
    printf("%02x", encoded.bytes[i]);
  }
  puts("");
}

int main(void) {
  for (int i = -REACH; i <= REACH; i++) {
    for (int j = -REACH; j <= REACH; j++) {
      point sum;
      point term;
      multiple_of_generator(&sum, i, 1);
      multiple_of_generator(&term, j, 2);
      point_add_vartime(&sum, &term, false);
      print_point(&sum);
    }
  }
  return 0;
}
