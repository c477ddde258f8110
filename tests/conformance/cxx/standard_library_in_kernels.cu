// The C++ library's math in a kernel: qualified names, promoted arguments, and a program's own normcdf beside CUDA's.
// nvcc refuses some of this, so the expected output is what the host's C library gives.
#include <algorithm>
#include <cmath>
#include <complex>
#include <cstdio>
#include <iostream>

using namespace std;

double normcdf(double x) { return 0.5 * erfc(-x / sqrt(2.0)); }

__global__ void evaluate(float f, int n) {
    printf("%zu %zu %zu %zu\n", sizeof(std::sqrt(f)), sizeof(std::exp(n)), sizeof(pow(f, n)), sizeof(rsqrt(f)));
    printf("%.5f %.5f %.5f %.5f %.5f\n", std::sqrt(f), std::exp(n), std::pow(f, n), std::atan2(n, f), std::erf(n));
    printf("%.5f %.5f %.5f %.5f %.5f\n", log(n), cbrt(n), hypot(n, n), tgamma(n), std::fmod(n, f));
    printf("%d %d %d %g %g\n", std::isnan(f), isinf(f / 0), std::abs(-n), std::abs(-f), min(f, 1.0f) + max(n, 7));
    int *cells = new int[n];
    cells[n - 1] = n;
    printf("%d\n", cells[n - 1]);
    delete[] cells;
}

int main() {
    evaluate<<<1, 1>>>(2.5f, 3);
    cudaDeviceSynchronize();
    cout << normcdf(1.0) << ' ' << rsqrtf(4) << ' ' << erfinv(0.5) << ' ' << sinpi(0.5) << ' ' << min(2u, 3) << endl;
}
