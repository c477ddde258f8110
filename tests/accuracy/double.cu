// The double math library stays within the bounds that CUDA documents.
typedef double Real;

#define FUNCTIONS(X) \
    X(exp(x), expl(x), -746, 710, 1) \
    X(exp2(x), exp2l(x), -1076, 1025, 1) \
    X(exp10(x), exp10l(x), -324, 309, 1) \
    X(expm1(x), expm1l(x), -2, 2, 1) \
    X(log(x), logl(x), 0, 4, 1) \
    X(log2(x), log2l(x), 0, 4, 1) \
    X(log10(x), log10l(x), 0, 4, 1) \
    X(log1p(x), log1pl(x), -1, 2, 1) \
    X(pow(x, y), powl(x, y), 0, 150, 2) \
    X(pow(x, 1500 * y), powl(x, (double)(1500 * y)), 0.7, 1.42, 2) \
    X(sin(x), sinl(x), -10, 10, 2) \
    X(sin(x), sinl(x), -2e9, 2e9, 2) \
    X(cos(x), cosl(x), -10, 10, 2) \
    X(cos(x), cosl(x), -2e9, 2e9, 2) \
    X(tan(x), tanl(x), -200, 200, 2) \
    X(sinpi(x), sin_pi(x), -4, 4, 2) \
    X(cospi(x), cos_pi(x), -4, 4, 2) \
    X(asin(x), asinl(x), -1, 1, 2) \
    X(acos(x), acosl(x), -1, 1, 2) \
    X(atan(x), atanl(x), -9, 9, 2) \
    X(atan2(x, y), atan2l(x, y), -9, 9, 2) \
    X(sinh(x), sinhl(x), -711, 711, 2) \
    X(cosh(x), coshl(x), -711, 711, 1) \
    X(tanh(x), tanhl(x), -2, 2, 1) \
    X(asinh(x), asinhl(x), -9, 9, 3) \
    X(acosh(x), acoshl(x), 1, 9, 3) \
    X(atanh(x), atanhl(x), -1, 1, 2) \
    X(rsqrt(x), 1 / sqrtl(x), 0, 9, 1) \
    X(cbrt(x), cbrtl(x), -9, 9, 1) \
    X(rcbrt(x), 1 / cbrtl(x), -9, 9, 1) \
    X(hypot(x, y), hypotl(x, y), -9, 9, 2) \
    X(rhypot(x, y), 1 / hypotl(x, y), -9, 9, 1) \
    X(fmod(x, y), fmodl(x, y), -9, 9, 0) \
    X(remainder(x, y), remainderl(x, y), -9, 9, 0) \
    X(erf(x), erfl(x), -6, 6, 2) \
    X(erfc(x), erfcl(x), -3, 28, 5) \
    X(erfcx(x), scaled_erfc(x), -27, 40, 4) \
    X(erfinv(x), inverse_erf(x, 1 - fabsl(x), got), -1, 1, 5) \
    X(erfcinv(x), inverse_erfc(x, got), 0, 2, 6) \
    X(normcdf(x), erfcl(-x / sqrtl(2)) / 2, -39, 9, 5) \
    X(normcdfinv(x), -sqrtl(2) * inverse_erfc(2 * x, got / sqrtl(2)), 0, 1, 8) \
    X(tgamma(x), tgammal(x), -170, 172, 10) \
    X(cyl_bessel_i0(x), bessel_i(0, x), -30, 30, 6) \
    X(cyl_bessel_i1(x), bessel_i(1, x), -30, 30, 6) \
    X(lgamma(fabs(x)), lgammal(fabsl(x)), 0, 9, 4) \
    X(j0(x), j0l(x), -40, 40, 5e-15) \
    X(j1(x), j1l(x), -40, 40, 5e-15) \
    X(y0(x), y0l(x), 0.25, 40, 5e-15) \
    X(y1(x), y1l(x), 0.25, 40, 5e-15) \
    X(jn(25, x), jnl(25, x), -60, 60, 5e-15) \
    X(yn(5, x), ynl(5, x), 4, 60, 5e-15)

#include "sweep.h"
