// The math functions that have one right answer, on zeros, denormals, infinities and huge quotients.
template <typename T> __device__ T fraction(T value) { int exponent; return frexp(value, &exponent); }
template <typename T> __device__ int exponent(T value) { int result; frexp(value, &result); return result; }
template <typename T> __device__ T after_point(T value) { T whole; return modf(value, &whole); }
template <typename T> __device__ T before_point(T value) { T whole; modf(value, &whole); return whole; }
template <typename T> __device__ int quotient(T p, T q) { int result; return isnan(remquo(p, q, &result)) ? 0 : result % 8; }

#define FUNCTIONS(X, p, q, r)                                                                                      \
    X(fmod(p, q)) X(remainder(p, q)) X(quotient(p, q)) X(fmin(p, q)) X(fmax(p, q)) X(fdim(p, q)) X(fma(p, q, r))    \
    X(nextafter(p, q)) X(ldexp(p, j)) X(scalbn(p, 70 * second - 1100)) X(scalbln(p, m)) X(ilogb(p)) X(logb(p))      \
    X(fraction(p)) X(exponent(p)) X(after_point(p)) X(before_point(p)) X(round(p * q)) X(rint(p * q))               \
    X(nearbyint(p)) X(lrint(p)) X(lround(p)) X(llround(p * q)) X(isnan(p) + 2 * isinf(p) + 4 * isfinite(p))
#define OPERATIONS(X) FUNCTIONS(X, a, b, c) FUNCTIONS(X, x, y, z) X(__saturatef(a * b)) X(min(a, y))
#include "../edges.h"
