/* host.h: what the two hosts share. Each prints the milliseconds that it took to set up, and then
 * to get from a string of source to the first result. */
#ifndef TESTS_BENCH_FIRST_RESULT_HOST_H
#define TESTS_BENCH_FIRST_RESULT_HOST_H

#include <stdio.h>
#include <time.h>

enum { COUNT = 1024, BLOCK = 256 };

static float x[COUNT], y[COUNT];

static double now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1e3 + now.tv_nsec * 1e-6;
}

static void fill(void)
{
    for (int i = 0; i < COUNT; i++)
        x[i] = y[i] = i;
}

/* Returns the exit status. The kernel was to add 2 * x to y. */
static int report(double start, double ready, double done)
{
    printf("%.3f %.3f\n", ready - start, done - ready);
    for (int i = 0; i < COUNT; i++)
        if (y[i] != 3 * i)
            return 1;
    return 0;
}

#endif
