/* normalize.c: kernels keep the GPU's meaning, and reach an engine in the form that it expects. */
#include "tests/unit/jit/fixture.h"

#include <limits.h>
#include <math.h>

#define THREAD "  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()\n"

static const char *scalar_text(Fixture *fixture, JitVariant variant)
{
    JitStageRequest request = {.stage = JIT_STAGE_SCALAR, .variant = variant};
    char *text = jit_stage_text(fixture->module, &request, &fixture->diag);
    if (!text)
        fail_msg("%s", messages(fixture));
    const char *kept = arena_strdup(&fixture->diag.arena, text);
    free(text);
    return kept;
}

/* Gives the same answer whether the operands arrive at run time or are folded in. */
static int64_t evaluate(Fixture *fixture, const char *type, const char *result,
                        const char *operation, uint64_t a, uint64_t b)
{
    load(fixture, arena_printf(&fixture->diag.arena,
                               "define ptx_kernel void @k(ptr %%out, %s %%a, i64 %%gap, %s %%b) {\n"
                               "  %%r = %s\n"
                               "  store %s %%r, ptr %%out\n"
                               "  ret void\n"
                               "}",
                               type, type, operation, result));
    const JitKernel *kernel = kernel_named(fixture, "k");
    int64_t results[2] = {0};
    JitVariant folding = variant_for(1);
    folding.folded = (JitFoldedParam[]){{1, a}, {3, b}};
    for (int i = 0; i < 2; i++) {
        folding.folded_count = 2 * i;
        JitCode *code = compile(fixture, kernel, folding);
        run_code(kernel, code, 1, (uint64_t[]){(uintptr_t)&results[i], a, 0, b});
        jit_code_free(code);
    }
    assert_int_equal(results[0], results[1]);
    return results[0];
}

static int32_t binary(Fixture *fixture, const char *opcode, int32_t a, int32_t b)
{
    const char *operation = arena_printf(&fixture->diag.arena, "%s i32 %%a, %%b", opcode);
    return (int32_t)evaluate(fixture, "i32", "i32", operation, (uint32_t)a, (uint32_t)b);
}

static void division_never_traps(void **state)
{
    assert_int_equal(binary(*state, "sdiv", 7, 0), -1);
    assert_int_equal(binary(*state, "urem", 7, 0), -1);
    assert_int_equal(binary(*state, "sdiv", INT_MIN, -1), INT_MIN);
    assert_int_equal(binary(*state, "srem", INT_MIN, -1), 0);
    assert_int_equal(binary(*state, "sdiv", -7, 2), -3);
    assert_int_equal(binary(*state, "udiv", -1, -1), 1);
}

static void shift_counts_are_clamped(void **state)
{
    assert_int_equal(binary(*state, "shl", 1, 32), 0);
    assert_int_equal(binary(*state, "lshr", -1, 33), 0);
    assert_int_equal(binary(*state, "ashr", -8, 256), -1);
    assert_int_equal(binary(*state, "shl", 1, 31), INT_MIN);
}

static int64_t convert(Fixture *fixture, const char *opcode, float x, const char *type)
{
    uint32_t bits;
    memcpy(&bits, &x, sizeof bits);
    const char *operation = arena_printf(&fixture->diag.arena, "%s float %%a to %s", opcode, type);
    return evaluate(fixture, "float", type, operation, bits, 0);
}

static void conversions_saturate(void **state)
{
    assert_int_equal(convert(*state, "fptosi", 3e9F, "i32"), INT_MAX);
    assert_int_equal(convert(*state, "fptosi", NAN, "i32"), 0);
    assert_int_equal(convert(*state, "fptoui", -1.5F, "i32"), 0);
    assert_int_equal(convert(*state, "fptoui", NAN, "i64"), INT64_MIN);
    assert_int_equal(convert(*state, "fptosi", -INFINITY, "i64"), INT64_MIN);
    assert_int_equal(convert(*state, "fptoui", 300, "i8"), 44);
}

static void only_contracting_operations_fuse(void **state)
{
    load(*state, "define ptx_kernel void @k(ptr %out, float %a, float %b, float %c) {\n"
                 "  %p = fmul contract float %a, %b\n"
                 "  %fused = fsub contract float %c, %p\n"
                 "  %q = fmul float %fused, %b\n"
                 "  %apart = fadd contract float %q, %c\n"
                 "  store float %apart, ptr %out\n"
                 "  ret void\n"
                 "}");
    const char *text = scalar_text(*state, variant_for(32));
    assert_contains(text, "%fused = call float @llvm.fma.f32");
    assert_contains(text, "%apart = fadd float");
    assert_lacks(text, "contract");
}

static void function_pointers_survive_between_kernels(void **state)
{
    load(*state, "define i32 @twice(i32 %x) { %r = mul i32 %x, 2\n ret i32 %r }\n"
                 "define i32 @negate(i32 %x) { %r = sub i32 0, %x\n ret i32 %r }\n"
                 "@table = addrspace(1) global [2 x ptr] [ptr @twice, ptr null]\n"
                 "define ptx_kernel void @choose() {\n"
                 "  store ptr @negate, ptr addrspace(1) getelementptr (ptr, ptr addrspace(1) "
                 "@table, i64 1)\n"
                 "  ret void\n"
                 "}\n"
                 "define ptx_kernel void @apply(ptr %out) {\n" THREAD
                 "  %slot = getelementptr ptr, ptr addrspace(1) @table, i32 %t\n"
                 "  %f = load ptr, ptr addrspace(1) %slot\n"
                 "  %r = call i32 %f(i32 21)\n"
                 "  %to = getelementptr i32, ptr %out, i32 %t\n"
                 "  store i32 %r, ptr %to\n"
                 "  ret void\n"
                 "}");
    int out[2];
    run(*state, kernel_named(*state, "choose"), 1, NULL);
    run(*state, kernel_named(*state, "apply"), 2, &(int *){out});
    assert_memory_equal(out, ((int[]){42, -21}), sizeof out);
    assert_lacks(scalar_text(*state, variant_for(2)), "addrspace");
}

static void recursion_passes_structs_in_memory(void **state)
{
    load(*state, "define {i32, <2 x i32>} @walk(i32 %n, <2 x i32> %pair) {\n"
                 "  %done = icmp eq i32 %n, 0\n"
                 "  br i1 %done, label %end, label %more\n"
                 "more:\n"
                 "  %m = sub i32 %n, 1\n"
                 "  %sum = add <2 x i32> %pair, <i32 1, i32 10>\n"
                 "  %inner = call {i32, <2 x i32>} @walk(i32 %m, <2 x i32> %sum)\n"
                 "  %marked = insertvalue {i32, <2 x i32>} %inner, i32 %n, 0\n"
                 "  ret {i32, <2 x i32>} %marked\n"
                 "end:\n"
                 "  %last = insertvalue {i32, <2 x i32>} zeroinitializer, <2 x i32> %pair, 1\n"
                 "  ret {i32, <2 x i32>} %last\n"
                 "}\n"
                 "define ptx_kernel void @k(ptr %out, i64 %bits) {\n"
                 "  %pair = bitcast i64 %bits to <2 x i32>\n"
                 "  %r = call {i32, <2 x i32>} @walk(i32 3, <2 x i32> %pair)\n"
                 "  store {i32, <2 x i32>} %r, ptr %out\n"
                 "  ret void\n"
                 "}");
    _Alignas(8) int out[4] = {0};
    run(*state, kernel_named(*state, "k"), 1, (uint64_t[]){(uintptr_t)out, 200ULL << 32 | 100});
    assert_memory_equal(out, ((int[]){3, 0, 103, 230}), sizeof out);
    const char *text = scalar_text(*state, variant_for(1));
    assert_lacks(text, "extractvalue");
    assert_lacks(text, "load <");
    assert_lacks(text, "store {");
}

static void copies_of_any_length_become_loads_and_stores(void **state)
{
    load(*state, "define ptx_kernel void @k(ptr %p, i64 %n) {\n"
                 "  %q = getelementptr i8, ptr %p, i64 2\n"
                 "  call void @llvm.memmove.p0.p0.i64(ptr %q, ptr %p, i64 %n, i1 false)\n"
                 "  %r = getelementptr i8, ptr %p, i64 8\n"
                 "  call void @llvm.memset.p0.i64(ptr align 4 %r, i8 45, i64 7, i1 false)\n"
                 "  ret void\n"
                 "}");
    _Alignas(4) char text[] = "abcdefghijklmnop";
    run(*state, kernel_named(*state, "k"), 1, (uint64_t[]){(uintptr_t)text, 5});
    assert_string_equal(text, "ababcdeh-------p");
    assert_lacks(scalar_text(*state, variant_for(1)), "@llvm.mem");
}

static void a_table_that_is_never_changed_is_not_copied(void **state)
{
    load(*state, "@primes = private constant [3 x i32] [i32 2, i32 3, i32 5]\n"
                 "define ptx_kernel void @k(ptr %out) {\n"
                 "  %table = alloca [3 x i32]\n" THREAD
                 "  call void @llvm.memcpy.p0.p0.i64(ptr %table, ptr @primes, i64 12, i1 false)\n"
                 "  %from = getelementptr i32, ptr %table, i32 %t\n"
                 "  %prime = load i32, ptr %from\n"
                 "  %to = getelementptr i32, ptr %out, i32 %t\n"
                 "  store i32 %prime, ptr %to\n"
                 "  ret void\n"
                 "}");
    int out[3];
    run(*state, kernel_named(*state, "k"), 3, &(int *){out});
    assert_memory_equal(out, ((int[]){2, 3, 5}), sizeof out);
    assert_lacks(scalar_text(*state, variant_for(3)), "alloca");
}

static void shared_arrays_become_offsets_and_respect_barriers(void **state)
{
    load(*state,
         "@tile = internal addrspace(3) global [3 x i32] undef\n"
         "@a = external addrspace(3) global [0 x i32]\n"
         "@b = external addrspace(3) global [0 x i32]\n"
         "define ptx_kernel void @k(ptr noalias %out) {\n" THREAD
         "  %mine = getelementptr i32, ptr addrspace(3) @tile, i32 %t\n"
         "  store i32 %t, ptr addrspace(3) %mine\n"
         "  store i32 40, ptr addrspace(3) @a\n"
         "  call void @llvm.nvvm.barrier0()\n"
         "  %x = load i32, ptr addrspace(3) getelementptr (i32, ptr addrspace(3) @tile, i32 2)\n"
         "  %y = load i32, ptr addrspace(3) @b\n"
         "  %sum = add i32 %x, %y\n"
         "  %to = getelementptr i32, ptr %out, i32 %t\n"
         "  store i32 %sum, ptr %to\n"
         "  ret void\n"
         "}\n"
         "declare void @llvm.nvvm.barrier0()");
    const JitKernel *kernel = kernel_named(*state, "k");
    assert_int_equal(kernel->static_shared, 12);
    assert_int_equal(kernel->dynamic_shared_offset, 16);
    int out[3];
    run(*state, kernel, 3, &(int *){out});
    assert_memory_equal(out, ((int[]){42, 42, 42}), sizeof out);
    const char *text = scalar_text(*state, variant_for(3));
    assert_contains(text, "@jit.shared()");
    assert_lacks(text, "@tile");
}

static void an_assumed_shape_is_folded_in(void **state)
{
    load(*state, "define ptx_kernel void @k(ptr %out) {\n" THREAD
                 "  %width = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()\n"
                 "  %row = udiv i32 %t, %width\n"
                 "  %sum = add i32 %row, %width\n"
                 "  store i32 %sum, ptr %out\n"
                 "  ret void\n"
                 "}");
    assert_contains(scalar_text(*state, variant_for(64)), "store i32 64");
    assert_contains(scalar_text(*state, (JitVariant){0}), "@jit.block.dim.x()");
}

static void doubling_calls_do_not_double_the_code(void **state)
{
    Text text = {0};
    text_add(&text, "define void @f0(ptr %p) { store volatile i32 1, ptr %p\n ret void }\n");
    for (int i = 1; i <= 40; i++)
        text_printf(&text,
                    "define %s void @f%d(ptr %%p) {\n"
                    "  call void @f%d(ptr %%p)\n call void @f%d(ptr %%p)\n ret void\n}\n",
                    i == 40 ? "ptx_kernel" : "", i, i - 1, i - 1);
    load(*state, text.chars);
    text_free(&text);
    assert_contains(scalar_text(*state, variant_for(1)), "define internal void @f");
}

static void an_unknown_intrinsic_is_refused_by_name(void **state)
{
    Fixture *fixture = *state;
    load(fixture, "define ptx_kernel void @k(ptr %out) {\n"
                  "  %n = call i32 @llvm.nvvm.read.ptx.sreg.pm0()\n"
                  "  store i32 %n, ptr %out\n"
                  "  ret void\n"
                  "}");
    JitVariant variant = variant_for(1);
    assert_null(jit_compile(kernel_named(fixture, "k"), &variant, &fixture->diag));
    assert_contains(messages(fixture), "llvm.nvvm.read.ptx.sreg.pm0 are not supported");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(division_never_traps),
        TEST(shift_counts_are_clamped),
        TEST(conversions_saturate),
        TEST(only_contracting_operations_fuse),
        TEST(function_pointers_survive_between_kernels),
        TEST(recursion_passes_structs_in_memory),
        TEST(copies_of_any_length_become_loads_and_stores),
        TEST(a_table_that_is_never_changed_is_not_copied),
        TEST(shared_arrays_become_offsets_and_respect_barriers),
        TEST(an_assumed_shape_is_folded_in),
        TEST(doubling_calls_do_not_double_the_code),
        TEST(an_unknown_intrinsic_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
