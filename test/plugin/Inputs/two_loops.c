void first(int *restrict out, const int *a, int n) {
  for (int i = 0; i < n; i++) out[i] = a[i] + 1;
}

void second(short *restrict out, const short *a, int n) {
  for (int i = 0; i < n; i++) out[i] = a[i] * 3;
}

void refused(volatile int *out, int n) {
  for (int i = 0; i < n; i++) out[i] = i;
}
