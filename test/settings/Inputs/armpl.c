// Stands in for Arm Performance Libraries, with the scalar function in each lane.
#include <arm_neon.h>
#include <arm_sve.h>
#include <math.h>

__attribute__((aarch64_vector_pcs)) float32x4_t armpl_vsinq_f32(float32x4_t x) {
  for (int i = 0; i < 4; i++) x[i] = sinf(x[i]);
  return x;
}

svfloat32_t armpl_svsin_f32_x(svfloat32_t x, svbool_t active) {
  for (unsigned i = 0; i < svcntw(); i++) x[i] = sinf(x[i]);
  return x;
}
