/* jitcu_host.c: saxpy from a string, through libjitcu. */
#include "host.h"

#include <jitcu.h>

static const char source[] = "__global__ void saxpy(float a, const float *x, float *y, int n) {\n"
                             "    int i = blockIdx.x * blockDim.x + threadIdx.x;\n"
                             "    if (i < n) y[i] += a * x[i];\n"
                             "}";

int main(void)
{
    fill();
    double start = now_ms();
    jitcu_context *context;
    if (jitcu_context_create(NULL, &context))
        return 1;

    double ready = now_ms();
    float a = 2, *from = x, *to = y;
    int n = COUNT;
    jitcu_arg args[] = {JITCU_ARG(a), JITCU_ARG(from), JITCU_ARG(to), JITCU_ARG(n)};
    jitcu_launch_options shape = {.size = sizeof shape, .grid = {COUNT / BLOCK}, .block = {BLOCK}};
    jitcu_module *module;
    jitcu_kernel *kernel;
    if (jitcu_module_from_text(context, source, NULL, &module) ||
        jitcu_module_kernel(module, "saxpy", &kernel) || jitcu_launch(kernel, &shape, args, 4))
        return 1;
    return report(start, ready, now_ms());
}
