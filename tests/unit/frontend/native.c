/* The native frontend: what it refuses and how it says so, and the conventions of its IR. */
#include "frontend/native/native.h"
#include "support/file.h"
#include "support/image.h"

#include <limits.h>
#include <llvm-c/Analysis.h>
#include <llvm-c/BitReader.h>
#include <llvm-c/Core.h>

#include <setjmp.h>

#include <cmocka.h>

typedef struct Case {
    const char *source, *expected;
} Case;

static void add_ir(Text *text, Bytes bitcode)
{
    LLVMContextRef context = LLVMContextCreate();
    LLVMMemoryBufferRef buffer =
        LLVMCreateMemoryBufferWithMemoryRange(bitcode.data, bitcode.size, "", false);
    LLVMModuleRef module;
    assert_false(LLVMParseBitcodeInContext2(context, buffer, &module));
    assert_false(LLVMVerifyModule(module, LLVMPrintMessageAction, NULL));
    char *printed = LLVMPrintModuleToString(module);
    text_add(text, printed);
    LLVMDisposeMessage(printed);
    LLVMDisposeMemoryBuffer(buffer);
    LLVMContextDispose(context);
}

/* This program is in tests/unit of the build tree. */
static const char *cuda_headers(Arena *arena)
{
    char self[PATH_MAX];
    assert_non_null(realpath("/proc/self/exe", self));
    return arena_printf(arena, "%s/../../include/jitcu/cuda", path_folder(arena, self));
}

/* Returns the messages, then both sides' IR if there is any. The caller frees the text. */
static char *compile(const char *source, bool debug)
{
    FrontendOutput output = {0};
    Diagnostics diag = {0};
    FrontendInput input = {.path = "t.cu",
                           .text = {source, strlen(source)},
                           .debug = debug,
                           .arch = 900,
                           .cuda_headers = cuda_headers(&output.arena)};
    bool compiled = native_compile(&input, &output, &diag);
    assert_int_equal(compiled, diag.errors == 0);
    assert_false(output.past_limit);
    Text text = {0};
    Image image;
    diag_render(&diag, &text);
    if (compiled) {
        assert_null(image_open(output.device_image, &image));
        add_ir(&text, image.bitcode);
        add_ir(&text, output.host_bitcode);
    }
    diag_free(&diag);
    arena_free(&output.arena);
    return text_take(&text);
}

static void check(const Case *cases, size_t count, bool debug)
{
    size_t wrong = 0;
    for (size_t i = 0; i < count; i++) {
        char *got = compile(cases[i].source, debug);
        if (!strstr(got, cases[i].expected)) {
            print_error("%s\nwants: %s\ngave: %.600s\n", cases[i].source, cases[i].expected, got);
            wrong++;
        }
        free(got);
    }
    assert_int_equal(wrong, 0);
}

/* clang-format off */
static const Case mistakes[] = {
    {"int a = 1\nint b;", "t.cu:1:10: error: expected ';' after '1'"},
    {"int a = (1 + 2;", "t.cu:1:9: note: to close this '('"},
    {"void f() { if (1) {\n}", "t.cu:1:10: error: this '{' is never closed"},
    {"#define TWO \\\n  2 +\nint a = 1 + \\\n  b;", "t.cu:4:3: error: 'b' is not declared"},
    {"#ifdef A\n", "t.cu:1:2: error: this conditional has no #endif"},
    {"#define F(a, b) a\nint x = F(1);", "macro 'F' takes 2 arguments, but is given 1"},
    {"/* open", "this comment is never closed"},
    {"int a = 1 \xe2\x80\x93 2;", "note: write a plain - instead"},
    {"void f() { cudaMemCpy(0, 0, 0, 0); }", "did you mean 'cudaMemcpy'?"},
    {"int *p = malloc(4);", "cannot convert 'void *' to 'int *' without a cast"},
    {"void f(int, int);\nvoid g() { f(1); }", "'f' takes 2 arguments, but is given 1"},
    {"void f(long);\nvoid f(short);\nvoid g() { f(1); }", "more than one function 'f' fits the arguments (int)"},
    {"int a;\nint a;", "t.cu:1:5: note: the earlier declaration is here"},
    {"const int a = 1;\nvoid f() { a++; }", "cannot change an object of type 'const int'"},
    {"struct S { int x; };\nint f(S *s) { return s.x; }", "use '->'"},
    {"int a[2] = {1, 2, 3};", "too many initializers for 'int [2]'"},
    {"void f(int x) { switch (x) { case 1: case 1:; } }", "already has this case"},
    {"void f() { goto out; }", "there is no label 'out'"},
    {"void f(int n) { switch (n) { case 1: int a[n]; case 2: *a = 0; } }", "a jump cannot enter the scope"},
    {"struct S { typedef int : 3; };", "expected a name before ':'"},
    {"static_assert(sizeof(int) == 2, \"small\");", "static assertion failed: small"},
    {"int n;\n__global__ void k(int *p) { *p = n; }", "device code cannot use the host variable 'n'"},
    {"__device__ int f();\nint g() { return f(); }", "host code cannot call the __device__ function 'f'"},
    {"int f() { return threadIdx.x; }", "'threadIdx' exists only in device code"},
    {"void f();\nvoid g() { f<<<1, 1>>>(); }", "'f' is not a kernel"},
    {"__global__ void k(int n) { __shared__ int s[n]; }", "length must be known at compile time"},
    {"__global__ void k() { __shared__ int s = 0; }", "cannot have an initializer"},
    {"static inline void f() { later(); }\nvoid later();", "'later' is not declared"},
};

static const Case beyond_the_dialect[] = {
    {"class A {};", "does not support classes"},
    {"struct A { int f() { return 1; } };", "does not support member functions"},
    {"struct A { __host__ __device__ A() {} };", "does not support constructors"},
    {"struct A { int x = 1; };", "does not support default values for members"},
    {"struct A {}; struct B : A {};", "does not support inheritance"},
    {"template <class T> struct A {};", "does not support class templates"},
    {"template <class... T> void f(T...);", "does not support variadic templates"},
    {"namespace n {}", "does not support namespaces"},
    {"#include <vector>", "does not support the C++ library's header <vector>"},
    {"float m = std::max(1.0f, 2.0f);", "does not support 'std::max'"},
    {"auto f = [] {};", "does not support lambdas"},
    {"void f(int &&);", "does not support rvalue references"},
    {"int a[2]; void f() { for (int x : a) {} }", "does not support range-based for"},
    {"void f() { throw 1; }", "does not support exceptions"},
    {"__device__ void f() { asm(\"exit;\"); }", "does not support inline assembly"},
    {"__global__ void k() { k<<<1, 1>>>(); }", "does not support kernels that launch kernels"},
    {"typedef int V __attribute__((vector_size(16)));", "the attribute 'vector_size'"},
};

/* The symbols are those that gcc gives the same declarations. */
static const Case symbols[] = {
    {"void f(const char *, const char *, float (*)[3], float (&)[3]) {}", "@_Z1fPKcS0_PA3_fRS1_("},
    {"struct A { enum E {}; }; void f(A::E, A *, void (*)(A *), ...) {}", "@_Z1fN1A1EEPS_PFvS1_Ez("},
    {"typedef struct { int x; } T; T operator-(const T &t) { return t; }", "@_ZngRK1T("},
    {"template <class T, int N> void f(T *, const T (&)[N], T *) {}\n"
     "template void f(long *, const long (&)[2], long *);", "@_Z1fIlLi2EEvPT_RAT0__KS0_S1_("},
    {"int f() { static int n; { static int n; n++; } return n; }", "@_ZZ1fvE1n_0 ="},
    {"__global__ void k(volatile int *) {}", "@_Z16__device_stub__kPVi("},
};

static const Case conventions[] = {
    {"__device__ float f(float a) { return a * a; }", "fmul contract float"},
    {"__device__ float f(float a) {\n#pragma clang fp contract(off)\nreturn a * a; }", "fmul float"},
    {"float f(float a) { return a * a; }", "fmul float"},
    {"__device__ int f(int a) { return a + 1; }", "add nsw i32"},
    {"int f(int a) { return a + 1; }", "add i32"},
    {"__device__ int f() { return 1 / 0; }", "sdiv i32"},
    {"__device__ int f() { return 1e30f; }", "fptosi float"},
    {"__device__ void f(float4 *p) { p[0] = p[1]; }", "memcpy.p0.p0.i64(ptr align 16"},
    {"__global__ void k(int *__restrict__ p) {}", "ptx_kernel void @_Z1kPi(ptr noalias %p)"},
    {"__global__ void __launch_bounds__(128) k() {}", "\"nvvm.maxntid\"=\"128\""},
    {"extern \"C\" __global__ void k(const float *) {}", "\"jitcu.type\"=\"float const*\""},
    {"__constant__ int c[2];", "addrspace(4) externally_initialized global [2 x i32]"},
    {"__global__ void k(int n) {\n#pragma unroll 4\nwhile (n--); }", "\"llvm.loop.unroll.count\", i32 4"},
    {"__global__ void k(int *p) {\n\n    *p = 1; }", "!DILocation(line: 3, column: 8"},
    {"__device__ int f() {\n#if __CUDA_ARCH__ == 900\nreturn 9;\n#endif\n}", "ret i32 9"},
};

static const Case debug_information[] = {
    {"struct N { N *next; int bits : 3; };\n__global__ void k(N n) { N *walk = n.next; }", "!DILocalVariable(name: \"walk\""},
    {"enum E { A }; int main() { E e[2] = {A}; }", "!DIEnumerator(name: \"A\""},
};
/* clang-format on */

static void mistakes_are_explained_at_their_place(void **state)
{
    (void)state;
    check(mistakes, COUNT_OF(mistakes), false);
}

static void unsupported_constructs_are_named(void **state)
{
    (void)state;
    check(beyond_the_dialect, COUNT_OF(beyond_the_dialect), false);
}

static void names_are_mangled_as_gcc_does(void **state)
{
    (void)state;
    check(symbols, COUNT_OF(symbols), false);
}

static void ir_follows_the_conventions(void **state)
{
    (void)state;
    check(conventions, COUNT_OF(conventions), false);
}

static void variables_are_described_on_request(void **state)
{
    (void)state;
    check(debug_information, COUNT_OF(debug_information), true);
}

static void unused_library_functions_are_not_emitted(void **state)
{
    (void)state;
    char *ir = compile("__global__ void k(int *p) { *p = __popc(*p); }", false);
    assert_non_null(strstr(ir, "llvm.ctpop"));
    assert_null(strstr(ir, "llvm.ctlz"));
    free(ir);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mistakes_are_explained_at_their_place),
        cmocka_unit_test(unsupported_constructs_are_named),
        cmocka_unit_test(names_are_mangled_as_gcc_does),
        cmocka_unit_test(ir_follows_the_conventions),
        cmocka_unit_test(variables_are_described_on_request),
        cmocka_unit_test(unused_library_functions_are_not_emitted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
