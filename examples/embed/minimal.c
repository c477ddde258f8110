/* Compiles a kernel from a string and runs it on an array of the host's. */
#include <jitcu.h>
#include <stdio.h>

static const char source[] = "__global__ void scale(float *x, float by) { x[threadIdx.x] *= by; }";

int main(void)
{
    float numbers[4] = {1, 2, 3, 4}, *x = numbers, by = 10;
    jitcu_arg args[] = {JITCU_ARG(x), JITCU_ARG(by)};
    jitcu_launch_options shape = {.size = sizeof shape, .grid = {1}, .block = {4}};

    jitcu_context *context;
    jitcu_module *module;
    jitcu_kernel *kernel;
    jitcu_error *error;
    if ((error = jitcu_context_create(NULL, &context)) ||
        (error = jitcu_module_from_text(context, source, NULL, &module)) ||
        (error = jitcu_module_kernel(module, "scale", &kernel)) ||
        (error = jitcu_launch(kernel, &shape, args, 2)))
        fprintf(stderr, "%s\n", jitcu_error_message(error));
    else
        printf("%g %g %g %g\n", x[0], x[1], x[2], x[3]);

    int status = error != NULL;
    jitcu_error_free(error);
    jitcu_context_destroy(context);
    return status;
}
