// Each approximate function at zeros, ones, infinities, NaN and the ends of its range, to four digits.
#include <math.h>
#include <stdio.h>

#define BOTH(X, name) X(name##f(a)) X(name(x))
#define BOTH_WITH(X, name, other) X(name##f(a, other)) X(name(x, (double)other)) X(name##f(other, a)) X(name((double)other, x))
#define FUNCTIONS(X)                                                                                                   \
    BOTH(X, exp) BOTH(X, exp2) BOTH(X, exp10) BOTH(X, expm1) BOTH(X, log) BOTH(X, log2) BOTH(X, log10) BOTH(X, log1p)   \
    BOTH(X, sin) BOTH(X, cos) BOTH(X, tan) BOTH(X, sinpi) BOTH(X, cospi) BOTH(X, asin) BOTH(X, acos) BOTH(X, atan)      \
    BOTH(X, sinh) BOTH(X, cosh) BOTH(X, tanh) BOTH(X, asinh) BOTH(X, acosh) BOTH(X, atanh) BOTH(X, cbrt) BOTH(X, rcbrt) \
    BOTH(X, rsqrt) BOTH(X, erf) BOTH(X, erfc) BOTH(X, erfcx) BOTH(X, erfinv) BOTH(X, erfcinv) BOTH(X, normcdf)          \
    BOTH(X, normcdfinv) BOTH(X, lgamma) BOTH(X, tgamma) BOTH(X, cyl_bessel_i0) BOTH(X, cyl_bessel_i1)                   \
    BOTH_WITH(X, pow, 0.0f) BOTH_WITH(X, pow, -1.0f) BOTH_WITH(X, pow, 0.5f) BOTH_WITH(X, pow, 3.0f)                    \
    BOTH_WITH(X, pow, -INFINITY) BOTH_WITH(X, pow, NAN) BOTH_WITH(X, atan2, -0.0f) BOTH_WITH(X, atan2, INFINITY)        \
    BOTH_WITH(X, hypot, NAN) BOTH_WITH(X, rhypot, 1e30f) X(norm3df(a, a, 1)) X(rnorm4d(x, x, x, x))                     \
    X(__expf(a)) X(__exp10f(a)) X(__logf(a)) X(__log2f(a)) X(__log10f(a)) X(__powf(a, 2)) X(__fdividef(a, 3))
#define NAME(call) #call,
#define STORE(call) if (row++ == blockIdx.x) result = call;

enum { N = 16 };
__device__ float inputs[N] = {0.0f, -0.0f, 1, -1, 2, -2, 0.5f, -1.5f, 1e-40f, 89, -89, 1e30f, -1e30f, INFINITY, -INFINITY, NAN};

__global__ void evaluate(double *out) {
    float a = inputs[threadIdx.x];
    double x = a, result = 0;
    int row = 0;
    FUNCTIONS(STORE)
    out[blockIdx.x * N + threadIdx.x] = result;
}

int main(void) {
    const char *names[] = {FUNCTIONS(NAME)};
    enum { ROWS = sizeof names / sizeof names[0] };
    static double host[ROWS][N], *out;
    cudaMalloc(&out, sizeof host);
    evaluate<<<ROWS, N>>>(out);
    cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
    for (int row = 0; row < ROWS; row++) {
        printf("%.*s:", (int)strcspn(names[row], "("), names[row]);
        for (int i = 0; i < N; i++) printf(" %.4g", isnan(host[row][i]) ? NAN : host[row][i]);
        printf("\n");
    }
    return 0;
}
