/* textures.c: textures and surfaces over the host's own memory. */
#include "jitcu_texture.h"
#include "tests/api/harness.h"

static void run(jitcu_context *context, const char *source, jitcu_texture texture, void *out)
{
    jitcu_launch_options options = shape(1, 4);
    jitcu_arg args[] = {JITCU_ARG(texture), JITCU_ARG(out)};
    assert_ok(jitcu_launch(first_kernel(context, source), &options, args, COUNT_OF(args)));
}

static jitcu_texture_options row_of(void *texels, size_t width, jitcu_type_kind kind,
                                    unsigned bytes)
{
    return (jitcu_texture_options){.size = sizeof(jitcu_texture_options),
                                   .texels = texels,
                                   .width = width,
                                   .kind = kind,
                                   .channel_bytes = bytes,
                                   .channels = 1};
}

static void filters_the_hosts_floats_in_place(void **state)
{
    float texels[] = {0, 0}, out[4];
    jitcu_texture_options options = row_of(texels, 2, JITCU_TYPE_FLOAT, 4);
    options.linear = true;
    jitcu_texture texture;
    assert_ok(jitcu_texture_create(*state, &options, &texture));
    texels[1] = 8;
    run(*state,
        "__global__ void k(cudaTextureObject_t t, float *out) {"
        "    out[threadIdx.x] = tex1D<float>(t, 0.5f + 0.25f * threadIdx.x); }",
        texture, out);
    assert_memory_equal(out, ((float[]){0, 2, 4, 6}), sizeof out);
    assert_ok(jitcu_texture_free(*state, texture));
    assert_error(jitcu_texture_free(*state, texture), JITCU_ERROR_ARGUMENT, "cannot free");
}

static void reads_and_writes_bytes_that_start_inside_a_word(void **state)
{
    _Alignas(4) signed char bytes[] = {9, 9, 9, -1, 2, -3, 4, 9};
    int out[4];
    jitcu_texture_options options = row_of(bytes + 3, 4, JITCU_TYPE_SIGNED, 1);
    jitcu_texture texture;
    assert_ok(jitcu_texture_create(*state, &options, &texture));
    run(*state,
        "__global__ void k(unsigned long long t, int *out) {"
        "    out[threadIdx.x] = tex1D<int>(t, threadIdx.x); __syncthreads();"
        "    surf1Dwrite((char)7, t, 2 * threadIdx.x, cudaBoundaryModeZero); }",
        texture, out);
    assert_memory_equal(out, ((int[]){-1, 2, -3, 4}), sizeof out);
    assert_memory_equal(bytes, ((signed char[]){9, 9, 9, 7, 2, 7, 4, 9}), sizeof bytes);
}

static void assert_refused(jitcu_context *context, jitcu_texture_options options, const char *why)
{
    jitcu_texture texture;
    assert_error(jitcu_texture_create(context, &options, &texture), JITCU_ERROR_ARGUMENT, why);
    assert_int_equal(texture, 0);
}

static void refuses_what_no_texture_can_be(void **state)
{
    int texels[4];
    assert_refused(*state, row_of(NULL, 4, JITCU_TYPE_SIGNED, 4), "no texels");
    assert_refused(*state, row_of(texels, 4, JITCU_TYPE_FLOAT, 8), "bytes");
    assert_refused(*state, row_of((char *)texels + 1, 2, JITCU_TYPE_SIGNED, 4), "aligned");
    assert_refused(*state, row_of(texels, (size_t)1 << 31, JITCU_TYPE_SIGNED, 4), "2^31");
    jitcu_texture_options filtered = row_of(texels, 4, JITCU_TYPE_SIGNED, 4);
    filtered.linear = true;
    assert_refused(*state, filtered, "normalized");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(filters_the_hosts_floats_in_place),
        CONTEXT_TEST(reads_and_writes_bytes_that_start_inside_a_word),
        CONTEXT_TEST(refuses_what_no_texture_can_be),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
