// Runs the core's chains on integer vectors in place of points, and prints each vector computed.
// Usage: chain-trace uniform|nonuniform PART... It fails if an addition gets the wrong difference.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  int part[4];
} fe;

typedef struct {
  fe num;
  fe den;
} ratio;

static const fe FE_ONE;
static unsigned parts;

static void line_identity(ratio *r) { *r = (ratio){}; }

static void print(const char *label, const fe *vector) {
  printf("%s", label);
  for (unsigned j = 0; j < parts; j++) {
    printf("%s%d", j == 0 ? " " : ",", vector->part[j]);
  }
  printf("\n");
}

static void sum(const char *label, ratio *r, const ratio *p, const ratio *q) {
  for (unsigned j = 0; j < parts; j++) {
    r->num.part[j] = p->num.part[j] + q->num.part[j];
  }
  print(label, &r->num);
}

static void x_double(ratio *r, const ratio *p) { sum("double", r, p, p); }

static void x_add(ratio *r, const ratio *p, const ratio *q, const fe *difference) {
  int is_same = 1;
  int is_opposite = 1;
  for (unsigned j = 0; j < parts; j++) {
    is_same &= p->num.part[j] - q->num.part[j] == difference->part[j];
    is_opposite &= q->num.part[j] - p->num.part[j] == difference->part[j];
  }
  if (!is_same && !is_opposite) {
    exit(1);
  }
  sum("add", r, p, q);
}

#include "lab/nonuniform.h"

int main(int argc, char **argv) {
  parts = (unsigned)argc - 2;
  multiscalar k = {};
  xl_int all_bits = {};
  for (unsigned j = 0; j < parts; j++) {
    k.part[j].word[0] = strtoull(argv[j + 2], nullptr, 10);
    all_bits.word[0] |= k.part[j].word[0];
  }
  difference_row table[40];
  for (int row = 0; row < 40; row++) {
    for (int j = 0, rest = row + 1; j < 4; j++, rest = (rest + 1) / 3) {
      table[row].x.part[j] = (rest + 1) % 3 - 1;
    }
  }
  ratio result;
  if (strcmp(argv[1], "uniform") == 0) {
    uniform_chain(&result, table, &k, parts, xl_int_length_vartime(&all_bits), nullptr);
  } else {
    nonuniform_chain_vartime(&result, table, &k, nullptr);
  }
  print("result", &result.num);
  return 0;
}
