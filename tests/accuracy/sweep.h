// Checks each row of FUNCTIONS(X) against the C library in long double, for the type Real.
//
// A row is X(call, reference, low, high, bound). Half of the arguments x and y are even over [low, high], and half are
// random bits. As in CUDA's tables, an error is the distance in ulps from the correctly rounded result.
// With a count of arguments on the command line, it prints every row's worst case; otherwise only those that fail.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BATCH = 4096 };
static const long double PI = 3.14159265358979323846264338327950288L;

struct Case { Real x, y, result; };
struct Row { const char *name; double low, high, bound; };

#define ROW(call, reference, low, high, bound) {#call, low, high, bound},
#define CALL(call, reference, low, high, bound) if (row-- == 0) c->result = call;
#define REFERENCE(call, reference, low, high, bound) if (row-- == 0) return reference;

__global__ void evaluate(Case *cases, int row) {
    Case *c = cases + blockIdx.x * blockDim.x + threadIdx.x;
    Real x = c->x, y = c->y;
    FUNCTIONS(CALL)
}

static long double sin_pi(long double x) {
    long double nearest = rintl(x);
    return sinl(PI * (x - nearest)) * (fmodl(nearest, 2) ? -1 : 1);
}

static long double cos_pi(long double x) { return sin_pi(0.5L - fabsl(remainderl(x, 2))); }

static long double scaled_erfc(long double x) {
    long double head = (float)x, z = 1 / (2 * x * x);
    if (x > 100) return (1 - z * (1 - 3 * z * (1 - 5 * z * (1 - 7 * z)))) / (x * sqrtl(PI));
    return x < -100 ? INFINITY : expl(head * head) * expl((x - head) * (x + head)) * erfcl(x);
}

// Newton's method, from the result under test, finds the x with erf(x) = p and erfc(|x|) = tail.
static long double inverse_erf(long double p, long double tail, long double guess) {
    if (!(tail > 0)) return tail == 0 ? p * INFINITY : NAN;
    long double x = isfinite((double)guess) ? fabsl(guess) : 1;
    for (int step = 0; step < 3; step++)
        x += (tail < 0.5 ? erfcl(x) - tail : fabsl(p) - erfl(x)) * expl(x * x) * sqrtl(PI) / 2;
    return copysignl(x, p);
}

static long double inverse_erfc(long double y, long double guess) { return inverse_erf(1 - y, y > 1 ? 2 - y : y, guess); }

static long double bessel_i(int order, long double x) {
    long double term = order ? x / 2 : 1, sum = term;
    for (int k = 1; fabsl(term) > fabsl(sum) * 1e-22L; k++) sum += term *= x * x / (4 * k * (k + order));
    return sum;
}

static long double reference(int row, long double x, long double y, long double got) {
    FUNCTIONS(REFERENCE)
    abort();
}

static Real draw(const Row *row, bool even) {
    static unsigned long long state = 1;
    state = state * 6364136223846793005ull + 1442695040888963407ull;
    unsigned long long bits = state ^ state >> 32;
    Real any;
    memcpy(&any, &bits, sizeof any);
    return even ? row->low + (row->high - row->low) * ldexp((double)(bits >> 11), -53) : any;
}

// A bound below 1 is an absolute one, which holds over [low, high] only.
static double error(const Row *row, Real got, long double exact) {
    Real rounded = exact, size = fabs(rounded);
    if (got == rounded || (isnan(got) && isnan(rounded))) return 0;
    if (isnan(got) || isnan(rounded)) return INFINITY;
    if (row->bound > 0 && row->bound < 1) return fabsl(got - exact);
    if (isinf(rounded)) size = fabs(nextafter(rounded, (Real)0)) / 2;
    return fabsl((long double)got - rounded) / (nextafter(size, (Real)INFINITY) - size);
}

static bool check(const Row *row, int index, Case *cases, long count, bool verbose) {
    bool absolute = row->bound > 0 && row->bound < 1;
    double worst = 0;
    Case culprit = {0, 0, 0};
    for (long done = 0; done < count; done += BATCH) {
        for (int i = 0; i < BATCH; i++) {
            cases[i].x = draw(row, absolute || i % 2);
            cases[i].y = draw(row, absolute || i % 4);
        }
        evaluate<<<BATCH / 128, 128>>>(cases, index);
        if (cudaDeviceSynchronize() != cudaSuccess) exit(2);
        for (int i = 0; i < BATCH; i++) {
            double e = error(row, cases[i].result, reference(index, cases[i].x, cases[i].y, cases[i].result));
            if (e > worst) worst = e, culprit = cases[i];
        }
    }
    if (verbose || worst > row->bound)
        printf("%-22s %s %.3g (bound %.3g) at x = %a, y = %a: %a\n", row->name, worst > row->bound ? "FAIL" : "ok  ", worst,
               row->bound, culprit.x, culprit.y, culprit.result);
    return worst <= row->bound;
}

int main(int argc, char **argv) {
    static const Row rows[] = {FUNCTIONS(ROW)};
    Case *cases;
    int failures = 0;
    cudaMallocManaged(&cases, BATCH * sizeof *cases);
    for (int i = 0; i < (int)(sizeof rows / sizeof rows[0]); i++)
        if (argc < 3 || strstr(rows[i].name, argv[2]))
            failures += !check(&rows[i], i, cases, argc > 1 ? atol(argv[1]) : BATCH, argc > 1);
    return failures != 0;
}
