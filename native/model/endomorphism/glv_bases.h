// The four points whose multiples the GLV method adds up. The instance first includes the map from
// the cubic to its points.
#pragma once

#include "model/endomorphism/glv_curve.h"

enum { BASE_P, BASE_PHI, BASE_PSI, BASE_PHI_PSI, GLV_BASES };

// P, Phi P, Psi P and Phi Psi P, for a P of order n.
XL_OUTLINE void glv_bases(point bases[GLV_BASES], const ratio *cubic_x, const ratio *cubic_y) {
  ratio x[2] = {*cubic_x, *cubic_x};
  ratio y[2] = {*cubic_y, *cubic_y};
  apply_phi(&x[BASE_PHI], &y[BASE_PHI]);
  for (int i = 0; i < 2; i++) {
    point_from_cubic(&bases[i], &x[i], &y[i]);
    apply_psi(&x[i].num, &y[i].num);
    fe_conjugate(&x[i].den, &x[i].den);
    fe_conjugate(&y[i].den, &y[i].den);
    point_from_cubic(&bases[BASE_PSI + i], &x[i], &y[i]);
  }
}
