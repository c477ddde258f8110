/* module.c: loading describes kernels and variables, links images, and checks limits and names. */
#include "tests/unit/jit/fixture.h"

static void parameters_are_laid_out_and_named(void **state)
{
    load(*state,
         "define ptx_kernel void @_Z5scaleIfEvPKT_b4Paird(ptr %in, i1 %flag,\n"
         "    ptr byval({i32, i32}) align 8 %pair, double %by) \"nvvm.maxntid\"=\"16,8\" {\n"
         "  ret void\n"
         "}");
    const JitKernel *kernel = jit_kernel_at(((Fixture *)*state)->module, 0);
    assert_string_equal(kernel->readable, "scale<float>");
    assert_string_equal(kernel->signature, "scale<float>(float const*, bool, Pair, double)");
    assert_string_equal(kernel->params[2].name, "pair");
    assert_int_equal(kernel->params[2].kind, JIT_PARAM_STRUCT);
    assert_int_equal(kernel->params[2].offset, 16);
    assert_int_equal(kernel->params_size, 32);
    assert_int_equal(kernel->max_threads, 128);
}

static void kernels_may_be_marked_by_annotations(void **state)
{
    load(*state, "define void @k() { ret void }\n"
                 "define void @helper() { ret void }\n"
                 "!nvvm.annotations = !{!0, !1}\n"
                 "!0 = !{ptr @k, !\"kernel\", i32 1}\n"
                 "!1 = !{ptr @k, !\"maxntidx\", i32 64}");
    assert_int_equal(jit_kernel_count(((Fixture *)*state)->module), 1);
    assert_int_equal(kernel_named(*state, "k")->max_threads, 64);
}

static void initial_values_are_written_and_can_be_reset(void **state)
{
    Fixture *fixture = *state;
    load(fixture,
         "@numbers = addrspace(4) global [3 x i16] [i16 1, i16 -2, i16 3]\n"
         "@mixed = addrspace(1) global {i8, double, i128, ptr} {i8 7, double 0.5, i128 -2,\n"
         "    ptr getelementptr (i16, ptr addrspacecast (ptr addrspace(4) @numbers to ptr), i64 "
         "2)}");
    JitVariable *numbers = jit_find_variable(fixture->module, 0, "numbers");
    struct {
        char small;
        double half;
        __int128 wide;
        short *last;
    } *mixed = jit_find_variable(fixture->module, 0, "mixed")->address;
    assert_int_equal(numbers->space, JIT_SPACE_CONSTANT);
    assert_true(mixed->small == 7 && mixed->half == 0.5 && mixed->wide == -2);
    assert_ptr_equal(mixed->last, (short *)numbers->address + 2);
    *mixed->last = 99;
    assert_true(jit_module_initialize(fixture->module, &fixture->diag));
    assert_int_equal(*mixed->last, 3);
}

static void constant_memory_is_read_at_launch(void **state)
{
    Fixture *fixture = *state;
    load(fixture, "@c = addrspace(4) externally_initialized constant i32 1\n"
                  "define ptx_kernel void @k(ptr %out) {\n"
                  "  %value = load i32, ptr addrspace(4) @c\n"
                  "  store i32 %value, ptr %out\n"
                  "  ret void\n"
                  "}");
    *(int *)jit_find_variable(fixture->module, 0, "c")->address = 5;
    int out = 0;
    run(fixture, kernel_named(fixture, "k"), 1, &(int *){&out});
    assert_int_equal(out, 5);
}

#define STATIC_KERNEL(value)                              \
    "@own = internal addrspace(1) global i32 " value "\n" \
    "define internal ptx_kernel void @k(ptr %out) {\n"    \
    "  %own = load i32, ptr addrspace(1) @own\n"          \
    "  %sum = call i32 @add_ten(i32 %own)\n"              \
    "  store i32 %sum, ptr %out\n"                        \
    "  ret void\n"                                        \
    "}\n"

static void linked_images_keep_their_static_names(void **state)
{
    Fixture *fixture = *state;
    const char *caller = STATIC_KERNEL("1") "declare i32 @add_ten(i32)";
    const char *definer = STATIC_KERNEL("2") "define i32 @add_ten(i32 %x) {\n"
                                             "  %sum = add i32 %x, 10\n"
                                             "  ret i32 %sum\n"
                                             "}";
    assert_true(try_to_load(fixture, caller, definer));
    for (size_t image = 0; image < 2; image++) {
        int out = 0;
        run(fixture, jit_find_kernel(fixture->module, image, "k"), 1, &(int *){&out});
        assert_int_equal(out, 11 + image);
        assert_int_equal(*(int *)jit_find_variable(fixture->module, image, "own")->address,
                         1 + image);
    }
}

static int triple(int x)
{
    return 3 * x;
}

static void *find_triple(void *user, const char *name)
{
    (void)user;
    return text_equal(name, "_Z6triplei") ? (void *)triple : NULL;
}

static void an_undefined_function_must_be_a_service(void **state)
{
    Fixture *fixture = *state;
    const char *text = "declare i32 @_Z6triplei(i32)\n"
                       "define ptx_kernel void @k(ptr %out) {\n"
                       "  %nine = call i32 @_Z6triplei(i32 3)\n"
                       "  store i32 %nine, ptr %out\n"
                       "  ret void\n"
                       "}";
    assert_false(try_to_load(fixture, text, NULL));
    assert_contains(messages(fixture), "calls 'triple(int)', which is not defined");
    fixture->input.services.find = find_triple;
    load(fixture, text);
    int out = 0;
    run(fixture, kernel_named(fixture, "k"), 1, &(int *){&out});
    assert_int_equal(out, 9);
}

static void limits_are_checked_on_loading(void **state)
{
    Fixture *fixture = *state;
    fixture->input = (JitModuleInput){.max_shared = 100, .max_constant = 100};
    assert_false(try_to_load(fixture,
                             "@s = addrspace(3) global [101 x i8] undef\n"
                             "@c = addrspace(4) global [26 x i32] zeroinitializer\n"
                             "define void @f() { store i8 0, ptr addrspace(3) @s\n ret void }\n"
                             "define ptx_kernel void @k() { call void @f()\n ret void }",
                             NULL));
    assert_contains(messages(fixture), "'k' uses 101 bytes of static shared memory");
    assert_contains(messages(fixture), "104 bytes of constant memory");
}

static void bad_input_is_an_error_and_never_an_exit(void **state)
{
    static const char *const cases[][2] = {
        {"define what", "cannot read the LLVM IR"},
        {"BC\xc0\xde and then no bitcode", "error"},
        {"jitcuDEV", "not made by jitcu"},
        {"target triple = \"x86_64-linux\"", "must be for nvptx64"},
        {"define void @f() { %a = add i32 %a, 1\n ret void }", "malformed"},
        /* The version of its debug information would make LLVM's reader print and abort. */
        {"define void @f() { %a = add i32 %a, 1\n ret void }\n"
         "!llvm.module.flags = !{!0}\n"
         "!0 = !{i32 2, !\"Debug Info Version\", i32 3}",
         "malformed"},
    };
    Fixture *fixture = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        diag_free(&fixture->diag);
        assert_false(try_to_load(fixture, cases[i][0], NULL));
        assert_contains(messages(fixture), cases[i][1]);
    }
    assert_null(jit_create(&(JitOptions){.cpu = "pentium9"}, &fixture->diag));
    assert_contains(messages(fixture), "unknown CPU 'pentium9'");
}

static size_t count_mappings(void)
{
    FILE *maps = fopen("/proc/self/maps", "r");
    size_t executable = 0;
    for (char line[512]; fgets(line, sizeof line, maps);)
        executable += strstr(line, " r-xp ") != NULL;
    fclose(maps);
    return executable;
}

static void freed_code_leaves_no_mapping(void **state)
{
    load(*state, "define ptx_kernel void @k(ptr %out) { store i32 1, ptr %out\n ret void }");
    const JitKernel *kernel = kernel_named(*state, "k");
    jit_code_free(compile(*state, kernel, variant_for(1)));
    size_t before = count_mappings();
    for (int i = 0; i < 10; i++)
        jit_code_free(compile(*state, kernel, variant_for(1)));
    assert_int_equal(count_mappings(), before);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(parameters_are_laid_out_and_named),
        TEST(kernels_may_be_marked_by_annotations),
        TEST(initial_values_are_written_and_can_be_reset),
        TEST(constant_memory_is_read_at_launch),
        TEST(linked_images_keep_their_static_names),
        TEST(an_undefined_function_must_be_a_service),
        TEST(limits_are_checked_on_loading),
        TEST(bad_input_is_an_error_and_never_an_exit),
        TEST(freed_code_leaves_no_mapping),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
