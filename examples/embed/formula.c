/* Draws a formula in x and y, which becomes part of a kernel at run time:
 *   formula 'sinf(20 * hypotf(x, y))' ripples.pgm
 * Both run from -1 to 1, and so do the values from black to white. */
#include <jitcu.h>
#include <stdio.h>

enum { SIDE = 512, TILE = 16 };

static const char source[] =
    "__global__ void draw(unsigned char *pixels, int side) {\n"
    "    int column = blockIdx.x * blockDim.x + threadIdx.x;\n"
    "    int row = blockIdx.y * blockDim.y + threadIdx.y;\n"
    "    float x = 2.0f * column / side - 1, y = 1 - 2.0f * row / side;\n"
    "    float value = (\n"
    "#include \"formula\"\n"
    "    );\n"
    "    pixels[row * side + column] = 255 * __saturatef((value + 1) / 2);\n"
    "}\n";

static jitcu_error *draw(jitcu_context *context, const char *formula, unsigned char *pixels)
{
    /* As a header of its own, the formula is what messages about it point into. */
    const jitcu_header headers[] = {{"formula", formula}, {0}};
    jitcu_compile_options options = {.size = sizeof options, .headers = headers};
    jitcu_module *module;
    jitcu_kernel *kernel;
    jitcu_error *error;
    if ((error = jitcu_module_from_text(context, source, &options, &module)) ||
        (error = jitcu_module_kernel(module, "draw", &kernel)))
        return error;

    int side = SIDE;
    jitcu_arg args[] = {JITCU_ARG(pixels), JITCU_ARG(side)};
    jitcu_launch_options shape = {
        .size = sizeof shape, .grid = {SIDE / TILE, SIDE / TILE}, .block = {TILE, TILE}};
    return jitcu_launch(kernel, &shape, args, 2);
}

static void explain(const jitcu_error *error)
{
    const jitcu_diagnostic *first = jitcu_error_diagnostic(error, 0);
    if (first)
        fprintf(stderr, "bad formula, at column %u: %s\n", first->column, first->message);
    else
        fprintf(stderr, "%s\n", jitcu_error_message(error));
}

static bool save(const char *path, const unsigned char *pixels)
{
    FILE *file = fopen(path, "wb");
    bool written = file && fprintf(file, "P5 %d %d 255\n", SIDE, SIDE) > 0 &&
                   fwrite(pixels, SIDE, SIDE, file) == SIDE;
    if (file && fclose(file) == 0 && written)
        return true;
    perror(path);
    return false;
}

int main(int argc, char **argv)
{
    static unsigned char pixels[SIDE * SIDE];
    if (argc != 3) {
        fprintf(stderr, "usage: %s FORMULA IMAGE.pgm\n", argv[0]);
        return 2;
    }
    jitcu_context *context;
    jitcu_error *error = jitcu_context_create(NULL, &context);
    if (!error)
        error = draw(context, argv[1], pixels);
    if (error)
        explain(error);
    bool done = !error && save(argv[2], pixels);
    jitcu_error_free(error);
    jitcu_context_destroy(context);
    return !done;
}
