/* modules.c: making modules, and what can be found in them. */
#include "support/file.h"
#include "tests/api/harness.h"

static void options_reach_the_source(void **state)
{
    const char *const defines[] = {"BASE=40", NULL};
    const jitcu_header headers[] = {{"step.h", "#define STEP 2"}, {0}};
    jitcu_compile_options options = {sizeof options, .defines = defines, .headers = headers};
    const char *source = "#include \"step.h\"\n__global__ void k(int *x) { *x = BASE + STEP; }";
    jitcu_module *module;
    assert_ok(jitcu_module_from_text(*state, source, &options, &module));
    assert_int_equal(result_of(jitcu_module_kernel_at(module, 0)), 42);
}

static void errors_are_structured(void **state)
{
    jitcu_compile_options options = {sizeof options, .name = "mine.cu"};
    jitcu_module *module;
    jitcu_error *error = jitcu_module_from_text(
        *state, "__global__ void k(int *x) {\n  *x = missing;\n}", &options, &module);
    assert_null(module);
    const jitcu_diagnostic *first = jitcu_error_diagnostic(error, 0);
    assert_int_equal(first->severity, JITCU_SEVERITY_ERROR);
    assert_string_equal(first->file, "mine.cu");
    assert_int_equal(first->line, 2);
    assert_int_equal(first->column, 8);
    assert_contains(first->message, "missing");
    assert_null(jitcu_error_diagnostic(error, 100));
    assert_error(error, JITCU_ERROR_COMPILE, "mine.cu:2:8: error: ");
}

static void each_bad_input_has_its_code(void **state)
{
    jitcu_module *module;
    assert_error(jitcu_module_from_file(*state, "no/such.cu", NULL, &module), JITCU_ERROR_NOT_FOUND,
                 "no/such.cu");
    assert_error(jitcu_module_from_text(*state, NULL, NULL, &module), JITCU_ERROR_ARGUMENT,
                 "nothing");
    assert_error(jitcu_module_from_ir(*state, "define nonsense", 15, &module), JITCU_ERROR_COMPILE,
                 "error");
    assert_error(jitcu_module_from_ir(*state, "BC\xc0\xde garbage", 12, &module),
                 JITCU_ERROR_COMPILE, "error");
    const char *undefined = "__device__ int gone(); __global__ void k(int *x) { *x = gone(); }";
    assert_error(jitcu_module_from_text(*state, undefined, NULL, &module), JITCU_ERROR_UNDEFINED,
                 "gone");
}

static void options_may_be_older_or_newer(void **state)
{
    (void)state;
    struct {
        jitcu_context_options known;
        int later;
    } options = {.known = {.size = offsetof(jitcu_context_options, cpu), .cpu = "not read"}};
    jitcu_context *context;
    assert_ok(jitcu_context_create(&options.known, &context));
    jitcu_context_destroy(context);

    options.known = (jitcu_context_options){.size = sizeof options.known + sizeof options.later};
    assert_ok(jitcu_context_create(&options.known, &context));
    jitcu_context_destroy(context);

    options.later = 1;
    assert_error(jitcu_context_create(&options.known, &context), JITCU_ERROR_ARGUMENT,
                 "does not have");
    options.known.size = 0;
    assert_error(jitcu_context_create(&options.known, &context), JITCU_ERROR_ARGUMENT, "size");
}

static void kernels_are_found_by_name(void **state)
{
    const char *const instances[] = {"fill<int, 7>", "fill<float, 8>", NULL};
    jitcu_compile_options options = {sizeof options, .instances = instances};
    jitcu_module *module;
    assert_ok(jitcu_module_from_text(
        *state,
        "template <typename T, unsigned N> __global__ void fill(T *x) { *x = N; }\n"
        "__global__ void twin(int *x) { *x = 1; }\n"
        "__global__ void twin(float *x) { *x = 2; }\n",
        &options, &module));
    jitcu_kernel *kernel;
    assert_ok(jitcu_module_kernel(module, "fill<int,7>", &kernel));
    assert_int_equal(result_of(kernel), 7);
    assert_ok(jitcu_module_kernel(module, "twin(int *)", &kernel));
    assert_int_equal(result_of(kernel), 1);
    assert_ok(jitcu_module_kernel(module, "_Z4twinPf", &kernel));
    assert_error(jitcu_module_kernel(module, "twin", &kernel), JITCU_ERROR_NOT_FOUND,
                 "twin(float*)");
    assert_error(jitcu_module_kernel(module, "fill", &kernel), JITCU_ERROR_NOT_FOUND,
                 "could be any");
    assert_error(jitcu_module_kernel(module, "other", &kernel), JITCU_ERROR_NOT_FOUND,
                 "twin(int*)");
    assert_null(kernel);
}

static void parameters_have_types(void **state)
{
    jitcu_kernel *kernel =
        first_kernel(*state, "struct S { char c; double d; };\n"
                             "__global__ void k(const float *a, unsigned char b, S s, int2 *v) {}");
    const jitcu_param *a = jitcu_kernel_param(kernel, 0), *b = jitcu_kernel_param(kernel, 1);
    const jitcu_param *s = jitcu_kernel_param(kernel, 2), *v = jitcu_kernel_param(kernel, 3);
    assert_true(a->is_pointer && a->is_const && a->element_kind == JITCU_TYPE_FLOAT);
    assert_true(!b->is_pointer && b->element_kind == JITCU_TYPE_UNSIGNED && b->size == 1);
    assert_true(s->element_kind == JITCU_TYPE_OTHER && s->size == 16 && s->offset == 16);
    assert_true(!v->is_const && v->element_kind == JITCU_TYPE_SIGNED && v->element_size == 4);
    assert_null(jitcu_kernel_param(kernel, 4));
}

static void variables_are_shared_until_a_reset(void **state)
{
    jitcu_module *module = compile(*state, "__constant__ int step[2] = {1, 5};\n"
                                           "__device__ int total = 100;\n"
                                           "__global__ void k(int *x) { *x = total += step[1]; }");
    size_t size;
    void *step;
    assert_ok(jitcu_module_variable(module, "step", &size, &step));
    assert_int_equal(size, 8);
    ((int *)step)[1] = 20;
    jitcu_kernel *kernel = jitcu_module_kernel_at(module, 0);
    assert_int_equal(result_of(kernel), 120);
    assert_int_equal(result_of(kernel), 140);
    jitcu_context_reset(*state);
    assert_int_equal(result_of(kernel), 105);
    assert_error(jitcu_module_variable(module, "k", NULL, &step), JITCU_ERROR_NOT_FOUND, "'k'");
}

static void printed_ir_loads_again(void **state)
{
    jitcu_module *module = compile(*state, "__global__ void k(int *x) { *x = 6 * 7; }");
    for (jitcu_stage stage = JITCU_STAGE_REMARKS; stage > JITCU_STAGE_FRONTEND; stage--) {
        char *text;
        assert_ok(jitcu_module_text(
            module, &(jitcu_text_options){sizeof(jitcu_text_options), .stage = stage}, &text));
        assert_true(stage == JITCU_STAGE_REMARKS || strstr(text, "42"));
        free(text);
    }
    char *ir;
    assert_ok(jitcu_module_text(module, NULL, &ir));
    assert_ok(jitcu_module_from_ir(*state, ir, strlen(ir), &module));
    free(ir);
    assert_int_equal(result_of(jitcu_module_kernel_at(module, 0)), 42);
}

static void write_text(Arena *arena, const char *folder, const char *name, const char *text)
{
    assert_true(folder_create(folder));
    assert_true(
        file_write(arena_printf(arena, "%s/%s", folder, name), (Bytes){text, strlen(text)}));
}

static void the_cache_notices_headers(void **state)
{
    (void)state;
    Arena arena = {0};
    const char *root = folder_create_temporary(&arena);
    const char *const folders[] = {arena_printf(&arena, "%s/first", root),
                                   arena_printf(&arena, "%s/second", root), NULL};
    jitcu_context *context = make_context((jitcu_context_options){.cache_dir = root});
    jitcu_compile_options options = {sizeof options, .include_dirs = folders};
    /* The header is made, left alone, edited to the same length, and then shadowed. */
    const struct {
        int folder, value;
        bool write;
    } steps[] = {{1, 1, true}, {1, 1, false}, {1, 2, true}, {0, 3, true}};
    assert_true(folder_create(folders[0]));
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        if (steps[i].write)
            write_text(&arena, folders[steps[i].folder], "value.h",
                       arena_printf(&arena, "%d", steps[i].value));
        jitcu_module *module;
        assert_ok(jitcu_module_from_text(
            context, "__global__ void k(int *x) { *x =\n#include <value.h>\n; }", &options,
            &module));
        assert_int_equal(result_of(jitcu_module_kernel_at(module, 0)), steps[i].value);
    }
    jitcu_context_destroy(context);
    folder_remove(root);
    arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(options_reach_the_source),
        CONTEXT_TEST(errors_are_structured),
        CONTEXT_TEST(each_bad_input_has_its_code),
        cmocka_unit_test(options_may_be_older_or_newer),
        CONTEXT_TEST(kernels_are_found_by_name),
        CONTEXT_TEST(parameters_have_types),
        CONTEXT_TEST(variables_are_shared_until_a_reset),
        CONTEXT_TEST(printed_ir_loads_again),
        cmocka_unit_test(the_cache_notices_headers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
