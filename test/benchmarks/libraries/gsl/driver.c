#include "../workload.h"
#include <math.h>
#include <gsl/gsl_linalg.h>
#include <gsl/gsl_blas.h>
#include <gsl/gsl_eigen.h>
#include <gsl/gsl_fft_complex.h>
#include <gsl/gsl_statistics_double.h>
static void out(double v) {
  mix(&v, 8);
}
static void vec(gsl_vector *v) {
  for (size_t i = 0; i < v->size; i++)
    out(v->data[i]);
}
static void la(int n, int reps) {
  gsl_matrix *a = gsl_matrix_alloc(n, n), *s = gsl_matrix_alloc(n, n), *w = gsl_matrix_alloc(n, n);
  int sg;
  gsl_vector *b = gsl_vector_alloc(n), *x = gsl_vector_alloc(n), *t = gsl_vector_alloc(n);
  gsl_permutation *p = gsl_permutation_alloc(n);
  gsl_eigen_symm_workspace *e = gsl_eigen_symm_alloc(n);
  while (reps--) {
    for (int i = 0; i < n * n; i++)
      a->data[i] = ((int)(rnd() % 2048) - 1024) / 1024.;
    for (int i = 0; i < n; i++)
      b->data[i] = rnd() % 16;
    gsl_blas_dgemm(CblasNoTrans, CblasNoTrans, 1, a, a, 0, w);
    out(w->data[n + 1]);
    gsl_blas_dgemm(CblasNoTrans, CblasTrans, 1, a, a, 0, s);
    for (int i = 0; i < n; i++)
      s->data[i * n + i] += 1;
    gsl_matrix_memcpy(w, s);
    gsl_linalg_LU_decomp(w, p, &sg);
    gsl_linalg_LU_solve(w, p, b, x);
    vec(x);
    gsl_matrix_memcpy(w, s);
    gsl_linalg_cholesky_decomp1(w);
    gsl_linalg_cholesky_solve(w, b, x);
    vec(x);
    gsl_matrix_memcpy(w, s);
    gsl_linalg_QR_decomp(w, t);
    gsl_linalg_QR_solve(w, t, b, x);
    vec(x);
    gsl_matrix_memcpy(w, s);
    gsl_eigen_symm(w, x, e);
    out(gsl_stats_max(x->data, 1, n));
  }
}
static double f[2 * 960];
int main(void) {
  la(6, 300);
  la(27, 25);
  la(110, 1);
  gsl_fft_complex_wavetable *wt = gsl_fft_complex_wavetable_alloc(960);
  gsl_fft_complex_workspace *ws = gsl_fft_complex_workspace_alloc(960);
  for (int i = 0; i < 1920; i++)
    f[i] = rnd() % 256 / 256.;
  for (int r = 0; r < 60; r++) {
    gsl_fft_complex_forward(f, 1, 960, wt, ws);
    out(f[r]);
    out(gsl_stats_max(f + 2, 1, 1918));
    gsl_fft_complex_inverse(f, 1, 960, wt, ws);
  }
  return done("gsl");
}
