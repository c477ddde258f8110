/* clang.c: tests the clang driver, with a few lines in place of the CUDA headers to stay quick. */
#include "frontend/clang/spelling.h"
#include "frontend/frontend.h"
#include "support/file.h"
#include "support/image.h"

#include <setjmp.h>

#include <cmocka.h>
#include <llvm-c/Analysis.h>
#include <llvm-c/BitReader.h>
#include <llvm-c/Core.h>
#include <llvm/Config/llvm-config.h>

static const char small_runtime[] =
    "#define __global__ __attribute__((global))\n"
    "#define __device__ __attribute__((device))\n"
    "#define __host__ __attribute__((host))\n"
    "#define __shared__ __attribute__((shared))\n"
    "#define __managed__ __attribute__((device, annotate(\"managed\")))\n"
    "struct dim3 { unsigned x, y, z; constexpr dim3(unsigned n) : x(n), y(1), z(1) {} };\n"
    "static __host__ __device__ inline int min(int a, int b) { return a < b ? a : b; }\n"
    "static __device__ inline int max(int a, int b) { return a > b ? a : b; }\n"
    "extern \"C\" {\n"
    "int __cudaPushCallConfiguration(dim3, dim3, unsigned long = 0, void * = 0);\n"
    "int cudaLaunchKernel(const void *, dim3, dim3, void **, unsigned long, void *);\n"
    "__device__ void *cudaGetParameterBuffer(unsigned long, unsigned long);\n"
    "__device__ int cudaLaunchDevice(void *, void *, dim3, dim3, unsigned, void *);\n"
    "}\n";

typedef struct Fixture {
    Arena arena;
    const char *folder;
    FrontendInput input;
    FrontendOutput output;
    Diagnostics diag;
} Fixture;

static const char *save_bytes(Fixture *f, const char *name, Bytes bytes)
{
    const char *path = arena_printf(&f->arena, "%s/%s", f->folder, name);
    assert_true(file_write(path, bytes));
    return path;
}

static const char *save(Fixture *f, const char *name, const char *text)
{
    return save_bytes(f, name, (Bytes){text, strlen(text)});
}

static int set_up(void **state)
{
    Fixture *f = *state = calloc(1, sizeof *f);
    f->folder = folder_create_temporary(&f->arena);
    const char *headers = arena_printf(&f->arena, "%s/cuda", f->folder);
    assert_true(folder_create(headers));
    save(f, "cuda/cuda_runtime.h", small_runtime);
    f->input = (FrontendInput){.kind = FRONTEND_CLANG, .arch = 750, .cuda_headers = headers};
    return 0;
}

static int tear_down(void **state)
{
    Fixture *f = *state;
    unsetenv("JITCU_CLANG");
    folder_remove(f->folder);
    diag_free(&f->diag);
    arena_free(&f->output.arena);
    arena_free(&f->arena);
    free(f);
    return 0;
}

static bool compile(Fixture *f, const char *source)
{
    f->input.path = save(f, "it's a \"test\" $(x).cu", source);
    return frontend_compile(&f->input, &f->output, &f->diag);
}

/* The text of bitcode that passes the verifier. */
static const char *disassemble(Fixture *f, Bytes bitcode)
{
    LLVMContextRef context = LLVMContextCreate();
    LLVMMemoryBufferRef buffer =
        LLVMCreateMemoryBufferWithMemoryRange(bitcode.data, bitcode.size, "", false);
    LLVMModuleRef module;
    assert_false(LLVMParseBitcodeInContext2(context, buffer, &module));
    assert_false(LLVMVerifyModule(module, LLVMPrintMessageAction, NULL));
    char *text = LLVMPrintModuleToString(module);
    const char *copy = arena_strdup(&f->arena, text);
    LLVMDisposeMessage(text);
    LLVMDisposeMemoryBuffer(buffer);
    LLVMContextDispose(context);
    return copy;
}

static const char *device_text(Fixture *f)
{
    Image image;
    assert_null(image_open(f->output.device_image, &image));
    return disassemble(f, image.bitcode);
}

static const Dependency *dependency(Fixture *f, const char *name)
{
    VEC_EACH (item, f->output.dependencies)
        if (ends_with(item->path, name))
            return item;
    return NULL;
}

static void host_code_carries_the_image(void **state)
{
    Fixture *f = *state;
    assert_true(compile(f, "__global__ void k(int *p) {\n#if __CUDA_ARCH__\n"
                           "*p = __CUDA_ARCH__;\n#endif\n}\n"));
    assert_non_null(strstr(device_text(f), "store i32 750"));
    assert_non_null(strstr(disassemble(f, f->output.host_bitcode), "c\"jitcuDEV"));
    assert_int_equal(f->diag.list.count, 0);
    assert_false(f->output.uncacheable);
}

static void an_error_is_reported_once_with_its_line(void **state)
{
    Fixture *f = *state;
    assert_false(compile(f, "\n__global__ void k() { nothing = 1; }\n"));
    assert_int_equal(f->diag.list.count, 1);
    Place place = f->diag.list.items[0].place;
    assert_string_equal(place.file, f->input.path);
    assert_int_equal(place.line, 2);
    assert_int_equal(place.column, 23);
    assert_string_equal(place.source_line, "__global__ void k() { nothing = 1; }");
}

static void headers_are_repaired_too(void **state)
{
    Fixture *f = *state;
    static const uint16_t wide[] = u"\xfeff__global__ void k() {}\r\n";
    save_bytes(f, "wide.h", (Bytes){wide, sizeof wide - 2});
    save(f, "split.h", "void go() { k << <1, 2 >> > (); }\n");
    assert_true(compile(f, "#include \"wide.h\"\n#include \"split.h\"\n"
                           "void again() { k << <3, 4 >> > (); }\n"));
    assert_false(dependency(f, "/wide.h")->absent);
    assert_false(dependency(f, "$(x).cu")->absent);
}

static void headers_in_memory_come_before_files(void **state)
{
    Fixture *f = *state;
    save(f, "value.h", "#error the file was read\n");
    f->input.headers = &(VirtualHeader){"value.h", "#define VALUE 1234\n"};
    f->input.header_count = 1;
    assert_true(compile(f, "#include \"value.h\"\n#include <value.h>\n__device__ int v = VALUE;"));
    assert_non_null(strstr(device_text(f), "i32 1234"));
}

static void a_header_that_could_appear_is_a_dependency(void **state)
{
    Fixture *f = *state;
    assert_true(compile(f, "#include \"stddef.h\"\nconst char *built = __TIME__;\n"));
    assert_true(dependency(f, arena_printf(&f->arena, "%s/stddef.h", f->folder))->absent);
    assert_true(f->output.uncacheable);
    assert_int_equal(f->diag.list.count, 0);
}

static void managed_variables_register_as_such(void **state)
{
    Fixture *f = *state;
    assert_true(compile(f, "__managed__ int shared_with_host = 3;\n__device__ int plain;\n"));
    const char *host = disassemble(f, f->output.host_bitcode);
    assert_non_null(strstr(host, "@__cudaRegisterManagedVar(ptr %0, ptr @shared_with_host"));
    assert_non_null(strstr(host, "@__cudaRegisterVar(ptr %0, ptr @plain"));
}

static void a_launch_from_a_kernel_needs_no_flag(void **state)
{
    Fixture *f = *state;
    if (LLVM_VERSION_MAJOR < 22)
        skip();
    assert_true(compile(f, "static __device__ int n;\n__global__ void child() { n++; }\n"
                           "__global__ void parent() { child<<<1, 1>>>(); }\n"
                           "void *where() { return &n; }\n"));
    assert_null(strstr(device_text(f), "= external"));
    assert_non_null(strstr(disassemble(f, f->output.host_bitcode), "@__cudaRegisterFatBinary("));
}

static void what_nvcc_tolerates_compiles(void **state)
{
    Fixture *f = *state;
    assert_true(compile(f, "#define WIDTH \"8\"\nchar *format = \"%\"WIDTH;\n"
                           "template <class T> int early(T x) { return late(x); }\n"
                           "int late(int x) { register float y[] = {x}; return y[0]; }\n"
                           "int main() { return early(0); }\n"));
}

static void qualifiers_may_be_on_one_declaration_only(void **state)
{
    Fixture *f = *state;
    save(f, "pair.h",
         "template <class T> struct Pair {\n__device__ Pair();\nT &first();\n"
         "__host__ __device__ T *second();\nT items[2];\n};\n");
    assert_true(
        compile(f, "#include \"pair.h\"\ntemplate <class T> Pair<T>::Pair() {}\n"
                   "template <class T> __device__ T &Pair<T>::first() { return *items; }\n"
                   "template <class T> T *Pair<T>::second() { return items + 1; }\n"
                   "__global__ void k(int *p) { Pair<int> x; *p = x.first() + *x.second(); }"));
    assert_null(strstr(device_text(f), "declare dso_local"));
}

static void shared_objects_are_not_constructed(void **state)
{
    Fixture *f = *state;
    assert_true(
        compile(f, "struct Point { float x = 1, y = 2; };\n"
                   "__global__ void k(float *p) {\n#pragma unroll\n"
                   "__shared__ Point tile[4][2], one; if (p > 0) *p = tile[1][1].x + one.y; }"));
    assert_non_null(strstr(device_text(f), "addrspace(3) global [64 x i8] undef"));
}

static void a_program_may_define_what_our_headers_do(void **state)
{
    Fixture *f = *state;
    assert_true(compile(f, "int min(int, int) { return 0; }\n"
                           "__device__ int max(int, int) { return 0; }\n"
                           "__global__ void k(int *p) { *p = max(min(*p, 1), 2); }"));
    assert_non_null(strstr(device_text(f), "i32 @_Z3maxUa9enable_if"));
}

static void host_arithmetic_wraps(void **state)
{
    Fixture *f = *state;
    f->input.language = LANGUAGE_C;
    assert_true(compile(f, "int square(int class) { return class * class; }"));
    assert_non_null(strstr(disassemble(f, f->output.host_bitcode), "mul i32"));
}

static void a_gap_in_our_dialect_does_not_hide_a_mistake(void **state)
{
    Fixture *f = *state;
    save(f, "cuda/cuda_runtime.h", "");
    f->input.kind = FRONTEND_AUTO;
    f->input.device_only = true;
    assert_false(compile(f, "struct Box { int size() { return misspelled; } };"));
    assert_int_equal(f->diag.errors, 1);
    assert_non_null(strstr(f->diag.list.items[0].message, "misspelled"));
}

static void without_clang_the_package_is_named(void **state)
{
    Fixture *f = *state;
    setenv("JITCU_CLANG", "no-such-clang", 1);
    f->input.kind = FRONTEND_AUTO;
    assert_false(compile(f, "class Base { virtual ~Base(); };\n"));
    assert_int_equal(f->diag.errors, 1);
    assert_non_null(strstr(VEC_LAST(f->diag.list).message, "package clang-"));
}

static void only_launch_brackets_are_joined(void **state)
{
    (void)state;
    char launch[] = "k<T> << <f<g<int> >(), n >> 1 >> > (x);";
    assert_true(join_launch_brackets(launch));
    assert_string_equal(launch, "k<T>  <<<f<g<int> >(), n >> 1  >>> (x);");
    char others[] = "friend S &operator<< <T>(A<B<C<T> > >); \"<< <\"; R\"x(\" << <)x\" /* << < */";
    assert_false(join_launch_brackets(others));
}

static void only_register_names_in_asm_are_escaped(void **state)
{
    Fixture *f = *state;
    char *text = "asm volatile(\"add %0, %laneid, %%smid;\" : \"=r\"(f(\"%d\"))); asm(\"%clock\");";
    assert_true(escape_register_names(&f->arena, &text));
    assert_string_equal(
        text, "asm volatile(\"add %0, %%laneid, %%smid;\" : \"=r\"(f(\"%d\"))); asm(\"%clock\");");
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(host_code_carries_the_image),
        TEST(an_error_is_reported_once_with_its_line),
        TEST(headers_are_repaired_too),
        TEST(headers_in_memory_come_before_files),
        TEST(a_header_that_could_appear_is_a_dependency),
        TEST(managed_variables_register_as_such),
        TEST(a_launch_from_a_kernel_needs_no_flag),
        TEST(what_nvcc_tolerates_compiles),
        TEST(qualifiers_may_be_on_one_declaration_only),
        TEST(shared_objects_are_not_constructed),
        TEST(a_program_may_define_what_our_headers_do),
        TEST(host_arithmetic_wraps),
        TEST(a_gap_in_our_dialect_does_not_hide_a_mistake),
        TEST(without_clang_the_package_is_named),
        TEST(only_register_names_in_asm_are_escaped),
        cmocka_unit_test(only_launch_brackets_are_joined),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
