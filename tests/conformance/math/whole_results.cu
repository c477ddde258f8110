// Approximate functions give whole numbers where the true result is one, so programs may truncate them.
#include <math.h>
#include <stdio.h>

#define FUNCTIONS(X)                                                                                               \
    X(powf(2, n)) X(powf(n, 2)) X(powf(n, 3)) X(powf(10, n)) X(powf(-3, n)) X(powf(n * n, 0.5f)) X(powf(n, one))    \
    X(pow(2, i)) X(pow(10.0, i)) X(pow((double)n, 3)) X(exp2f(n)) X(exp2((double)n)) X(expf(0 * n))    \
    X(log2f(1 << i)) X(log10f(power)) X(log10((double)power)) X(logf(one)) X(log((double)one))      \
    X(cbrtf(n * n * n)) X(cbrt((double)n * n * n)) X(1 / rsqrtf(1 << 2 * i)) X(1 / rsqrt(1.0 * (1 << 2 * i)))       \
    X(hypotf(3 * n, 4 * n)) X(hypot(5.0 * n, 12.0 * n)) X(cosf(0 * n)) X(cos(0.0 * n)) X(cospif(n))                 \
    X(sinf(1.5707964f * one)) X(cosf(3.1415927f * one)) X(cos(M_PI * one)) X(tanhf(20 + n)) X(erff(5 + n))          \
    X(erfcf(0 * n)) X(2 * normcdff(0 * n)) X(__expf(0 * n)) X(__cosf(0 * n)) X(__sinf(0 * n)) X(__logf(one))        \
    X(__log2f(1 << i)) X(__powf(2, n)) X(__fdividef(8 * n, 4 * one))
#define NAME(call) #call,
#define STORE(call) out[row++ * N + i] = call;

enum { N = 8 };

__global__ void evaluate(double *out, float one) {
    int i = threadIdx.x, row = 0;
    float n = i, power = 1;
    for (int k = 0; k < i; k++) power *= 10;
    FUNCTIONS(STORE)
}

int main(void) {
    const char *names[] = {FUNCTIONS(NAME)};
    enum { ROWS = sizeof names / sizeof names[0] };
    static double host[ROWS][N], *out;
    cudaMalloc(&out, sizeof host);
    evaluate<<<1, N>>>(out, 1);
    cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
    for (int row = 0; row < ROWS; row++) {
        printf("%s:", names[row]);
        for (int i = 0; i < N; i++) printf(" %.17g", host[row][i]);
        printf("\n");
    }
    return 0;
}
