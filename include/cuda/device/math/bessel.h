/* bessel.h: the Bessel functions J, Y and I, from their recurrences and series, in double.
 * Numbers in brackets are formulas of Abramowitz and Stegun's handbook. */
#ifndef __JITCU_DEVICE_MATH_BESSEL_H
#define __JITCU_DEVICE_MATH_BESSEL_H

/* From here on, the asymptotic series reach a double's precision. */
#define __JITCU_BESSEL_FAR 20
#define __JITCU_TWO_OVER_PI 0.6366197723675814
#define __JITCU_GAMMA_LESS_LN2 (-0.11593151565841245)

/* J and Y of order 0 or 1, for large x [9.2.5, 9.2.6]. */
__JITCU_DEVICE double2 __jitcu_bessel_far(int order, double x)
{
    double p = 1, q = 0, term = 1;
    for (int k = 1; k < 32; k += 2) {
        term *= (4 * order - (2 * k - 1) * (2 * k - 1)) / (8 * k * x);
        q += term;
        term *= ((2 * k + 1) * (2 * k + 1) - 4 * order) / (8 * (k + 1) * x);
        p += term;
    }
    double s = sin(x), c = cos(x), size = sqrt(__JITCU_TWO_OVER_PI / 2 / x);
    double cosine = order ? s - c : s + c, sine = order ? -s - c : s - c;
    if (x == __JITCU_INFINITY)
        return make_double2(0, 0);
    return make_double2(size * (p * cosine - q * sine), size * (p * sine + q * cosine));
}

/* The weight of J of order k in the series for Y: of order 0 if k is even, else 1 [9.1.88]. */
__JITCU_DEVICE double __jitcu_bessel_weight(int k)
{
    int m = k / 2, sign = m % 2 ? 1 : -1;
    if (m == 0)
        return -k;
    return k % 2 ? sign * k / (m * (m + 1.0)) : sign * 2.0 / m;
}

/* J of any order for x > 0, and Y of order 0 or 1. Miller's method: recur downwards from an order
 * where J is negligible, and normalize by [9.1.46]. Y is a sum of the same terms. */
__JITCU_DEVICE double2 __jitcu_bessel_near(int order, double x)
{
    double above = 0, here = 1, wanted = 0, total = 0, series = 0;
    double reach = fmax((double)order, x);
    for (int k = (int)(reach + 12 * cbrt(reach)) + 16; k >= 0; k--) {
        wanted = k == order ? here : wanted;
        total += k % 2 ? 0 : k ? 2 * here : here;
        series += k % 2 == order ? __jitcu_bessel_weight(k) * here : 0;
        if (k == 0)
            break;
        double below = 2 * k * (here / x) - above, scale = fabs(below) > 1 ? 1 / fabs(below) : 1;
        above = here * scale, here = below * scale;
        wanted *= scale, total *= scale, series *= scale;
    }
    double y = (log(x) + __JITCU_GAMMA_LESS_LN2) * wanted + series - (order ? here / x : 0);
    return make_double2(wanted / total, __JITCU_TWO_OVER_PI * y / total);
}

/* Upwards from orders 0 and 1 [9.1.27], which is stable for Y, and for J while n < x. */
__JITCU_DEVICE double __jitcu_bessel_rise(int n, double x, double first, double second)
{
    for (int k = 1; k < n && fabs(second) < __JITCU_INFINITY; k++) {
        double next = 2 * k / x * second - first;
        first = second;
        second = next;
    }
    return n ? second : first;
}

__JITCU_DEVICE double jn(int n, double x)
{
    double a = fabs(x), j;
    if (n < 0 || x != x)
        return __JITCU_NAN;
    if (a < 0x1p-500)
        j = n == 0 ? 1 : n == 1 ? a / 2 : n == 2 ? a * a / 8 : 0;
    else if (a > __JITCU_BESSEL_FAR && a > n)
        j = __jitcu_bessel_rise(n, a, __jitcu_bessel_far(0, a).x, __jitcu_bessel_far(1, a).x);
    else
        j = __jitcu_bessel_near(n, a).x;
    return n % 2 ? j * copysign(1.0, x) : j;
}

__JITCU_DEVICE double __jitcu_bessel_y(int order, double x)
{
    if (!(x >= 0x1p-500))
        return __JITCU_TWO_OVER_PI *
               (order && x >= 0 ? -1 / fabs(x) : log(x) + __JITCU_GAMMA_LESS_LN2);
    return x > __JITCU_BESSEL_FAR ? __jitcu_bessel_far(order, x).y
                                  : __jitcu_bessel_near(order, x).y;
}

__JITCU_DEVICE double yn(int n, double x)
{
    return n < 0 ? __JITCU_NAN
                 : __jitcu_bessel_rise(n, x, __jitcu_bessel_y(0, x), __jitcu_bessel_y(1, x));
}

/* I of order 0 or 1, by [9.6.10] and for large x by [9.7.1]. */
__JITCU_DEVICE double __jitcu_bessel_i(int order, double x)
{
    double a = fabs(x), sum = 1;
    if (a <= __JITCU_BESSEL_FAR) {
        double square = a * a, lost = fma(a, a, -square);
        for (int k = 40; k > 0; k--) {
            double share = sum / (4 * k * (k + order));
            sum = fma(share, square, fma(share, lost, 1.0));
        }
        return order ? sum * x / 2 : sum;
    }
    for (int k = 32; k > 0; k--)
        sum = fma(sum, ((2 * k - 1) * (2 * k - 1) - 4 * order) / (8 * k * a), 1.0);
    double root = exp(a / 2), size = a > 800 ? root : 0.3989422804014327 / sqrt(a) * sum * root;
    return (order ? copysign(size, x) : size) * root;
}

#define __JITCU_BESSEL(name, function, order)                           \
    __JITCU_DEVICE double name(double x) { return function(order, x); } \
    __JITCU_DEVICE float name##f(float x) { return function(order, x); }
__JITCU_BESSEL(j0, jn, 0)
__JITCU_BESSEL(j1, jn, 1)
__JITCU_BESSEL(y0, __jitcu_bessel_y, 0)
__JITCU_BESSEL(y1, __jitcu_bessel_y, 1)
__JITCU_BESSEL(cyl_bessel_i0, __jitcu_bessel_i, 0)
__JITCU_BESSEL(cyl_bessel_i1, __jitcu_bessel_i, 1)
__JITCU_DEVICE float jnf(int n, float x) { return jn(n, x); }
__JITCU_DEVICE float ynf(int n, float x) { return yn(n, x); }

#endif
