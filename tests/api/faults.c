/* faults.c: a kernel that faults stops its own context, and nothing else. */
#include "tests/api/harness.h"

#include <signal.h>
#include <sys/mman.h>

static const char healthy[] = "__global__ void healthy(int *x) { *x = 1; }";

static const struct {
    const char *source;
    jitcu_code code;
    const char *message;
} faults[] = {
    {"__global__ void wild(int *x, int n) { ((int *)(size_t)n)[threadIdx.x] = 1; }",
     JITCU_FAULT_ADDRESS, "kernel 'wild'"},
    {"__global__ void k(int *x, int n) { printf(\"%s\", (char *)(size_t)n); }", JITCU_FAULT_ADDRESS,
     "access at 0x40"},
    {"__global__ void k() { if (blockIdx.x == 5) __trap(); }", JITCU_FAULT_TRAP, "block (5,0,0)"},
    {"#include <assert.h>\n__global__ void k(int *x, int n) { assert(n < 10); }",
     JITCU_FAULT_ASSERT, "`n < 10` failed"},
    {"__global__ void k(int *x) { free(x); }", JITCU_FAULT_TRAP, "free("},
    {"__device__ int down(volatile int *x) { int mine = *x; return mine ? 0 : down(x) * mine + *x; "
     "}\n"
     "__global__ void k(int *x) { *x = down(x); }",
     JITCU_FAULT_STACK, "stack overflow"},
    /* The blocks that wait must give up. */
    {"__global__ void k(volatile int *x) { if (!blockIdx.x) __trap(); while (!*x) {} }",
     JITCU_FAULT_TRAP, "trap"},
};

static void try_each_fault(jitcu_engine engine, jitcu_context *bystander)
{
    jitcu_context *context = make_context((jitcu_context_options){.engine = engine});
    jitcu_kernel *ours = first_kernel(context, healthy), *theirs = first_kernel(bystander, healthy);
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        int zero = 0;
        jitcu_kernel *kernel = first_kernel(context, faults[i].source);
        assert_error(launch(kernel, shape(8, 32), &zero, 0x40), faults[i].code, faults[i].message);
        assert_int_equal(jitcu_error_code(jitcu_context_fault(context)), faults[i].code);
        assert_error(launch(ours, shape(1, 1), &zero, 0), faults[i].code, faults[i].message);
        assert_int_equal(zero, 0);
        assert_int_equal(result_of(theirs), 1);

        jitcu_context_reset(context);
        assert_null(jitcu_context_fault(context));
        assert_int_equal(result_of(ours), 1);
    }
    jitcu_context_destroy(context);
}

static void faults_stick_on_the_simd_engine(void **state)
{
    try_each_fault(JITCU_ENGINE_SIMD, *state);
}

static void faults_stick_on_the_scalar_engine(void **state)
{
    try_each_fault(JITCU_ENGINE_SCALAR, *state);
}

enum { PAGE = 4096 };

static void open_page(int number, siginfo_t *info, void *machine)
{
    (void)number, (void)machine;
    mprotect(info->si_addr, PAGE, PROT_READ | PROT_WRITE);
}

/* As a garbage collector does, the host faults on purpose and mends the cause. */
static void the_hosts_own_faults_reach_its_handler(void **state)
{
    sigaction(SIGSEGV, &(struct sigaction){.sa_sigaction = open_page, .sa_flags = SA_SIGINFO},
              NULL);
    jitcu_kernel *kernel = first_kernel(*state, healthy);
    assert_int_equal(result_of(kernel), 1);
    volatile int *page = mmap(NULL, PAGE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    for (int i = 1; i <= 2; i++) {
        *page = i;
        assert_int_equal(*page, i);
        mprotect((void *)page, PAGE, PROT_NONE);
    }
    assert_null(jitcu_context_fault(*state));
    assert_error(launch(kernel, shape(1, 1), (void *)page, 0), JITCU_FAULT_ADDRESS, "healthy");
    munmap((void *)page, PAGE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(faults_stick_on_the_simd_engine),
        CONTEXT_TEST(faults_stick_on_the_scalar_engine),
        CONTEXT_TEST(the_hosts_own_faults_reach_its_handler),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
