// Each vector instruction has the source line of the scalar one.
// RUN: env LANEWISE=form=whole %clang -g -S -emit-llvm %s -o - | FileCheck %s
// CHECK: call {{.*}} @llvm.masked.load{{.*}} !dbg [[LOAD:![0-9]+]]
// CHECK: mul {{.*}}<vscale x {{.*}} !dbg [[PRODUCT:![0-9]+]]
// CHECK: call void @llvm.masked.store{{.*}} !dbg [[STORE:![0-9]+]]
void square(int *restrict out, const int *a, int n) {
  for (int i = 0; i < n; i++) {
    // CHECK-DAG: [[LOAD]] = !DILocation(line: [[@LINE+1]],
    int value = a[i];
    // CHECK-DAG: [[PRODUCT]] = !DILocation(line: [[@LINE+1]],
    value *= value;
    // CHECK-DAG: [[STORE]] = !DILocation(line: [[@LINE+1]],
    out[i] = value;
  }
}
