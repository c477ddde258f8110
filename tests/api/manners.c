/* manners.c: the library as a guest in a process with threads and settings of its own. */
#include "support/process.h"
#include "tests/api/harness.h"

#include <fenv.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { THREADS = 8, BLOCKS = 64, BLOCK = 32, ROUNDS = 50, SMALL_STACK = 256 << 10 };

static const char add_source[] =
    "__global__ void add(int *x, int n) { x[blockIdx.x * blockDim.x + threadIdx.x] += n; }";

typedef struct Job {
    jitcu_context *context;
    jitcu_kernel *shared;
    int step, wrong;
} Job;

/* Compiles, allocates and launches. cmocka's assertions work only on the main thread. */
static void *work(void *argument)
{
    Job *job = argument;
    jitcu_module *module;
    void *memory;
    size_t size = sizeof(int) * BLOCKS * BLOCK;
    job->wrong = jitcu_module_from_text(job->context, add_source, NULL, &module) ||
                 jitcu_alloc(job->context, JITCU_MEMORY_DEVICE, size, &memory) ||
                 jitcu_fill(job->context, memory, 0, size);
    if (job->wrong)
        return NULL;
    for (int i = 0; i < ROUNDS; i++) {
        jitcu_kernel *kernel = i % 2 ? job->shared : jitcu_module_kernel_at(module, 0);
        job->wrong += launch(kernel, shape(BLOCKS, BLOCK), memory, job->step) != NULL;
    }
    for (int i = 0; i < BLOCKS * BLOCK; i++)
        job->wrong += ((int *)memory)[i] != ROUNDS * job->step;
    job->wrong += jitcu_free(job->context, memory) != NULL;
    jitcu_module_free(module);
    return NULL;
}

static void threads_with_small_stacks_share_a_context(void **state)
{
    jitcu_kernel *shared = first_kernel(*state, add_source);
    pthread_t threads[THREADS];
    Job jobs[THREADS];
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, SMALL_STACK);
    for (int i = 0; i < THREADS; i++) {
        jobs[i] = (Job){*state, shared, i + 1, 0};
        assert_int_equal(pthread_create(&threads[i], &attributes, work, &jobs[i]), 0);
    }
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    for (int i = 0; i < THREADS; i++)
        assert_int_equal(jobs[i].wrong, 0);
    pthread_attr_destroy(&attributes);
}

static void it_works_inside_the_hosts_openmp_region(void **state)
{
    jitcu_kernel *shared = first_kernel(*state, add_source);
    int wrong = 0;
#pragma omp parallel for num_threads(3) reduction(+ : wrong)
    for (int i = 0; i < 3; i++) {
        Job job = {*state, shared, i + 1, 0};
        work(&job);
        wrong += job.wrong;
    }
    assert_int_equal(wrong, 0);
}

static void a_forked_child_can_launch(void **state)
{
    static int numbers[BLOCKS * BLOCK];
    jitcu_kernel *before = first_kernel(*state, add_source),
                 *after = first_kernel(*state, add_source);
    assert_ok(launch(before, shape(BLOCKS, BLOCK), numbers, 1));
    pid_t child = fork();
    if (!child)
        _exit(launch(after, shape(BLOCKS, BLOCK), numbers, 2) ? 0 : numbers[BLOCKS * BLOCK - 1]);
    assert_int_equal(process_wait(child), 3);
}

static void the_hosts_rounding_mode_stays_its_own(void **state)
{
    jitcu_kernel *kernel = first_kernel(*state, "__global__ void k(float *x) { *x += 1e-10f; }");
    float x = 1;
    fesetround(FE_UPWARD);
    assert_ok(launch(kernel, shape(1, 1), &x, 0));
    volatile float host = 1;
    host += 1e-10f;
    fesetround(FE_TONEAREST);
    assert_true(x == 1 && host > 1);
}

static void failures_print_nothing(void **state)
{
    FILE *capture = tmpfile();
    int out = dup(STDOUT_FILENO), err = dup(STDERR_FILENO);
    fflush(NULL);
    dup2(fileno(capture), STDOUT_FILENO);
    dup2(fileno(capture), STDERR_FILENO);

    jitcu_context *context;
    jitcu_module *module;
    const char *bad_ir = "define void @f() {\n  %a = add i32 %a, 1\n  ret void\n}";
    jitcu_error *errors[] = {
        jitcu_context_create(&(jitcu_context_options){sizeof(jitcu_context_options), .cpu = "z80"},
                             &context),
        jitcu_module_from_text(*state, "__global__ void k( {", NULL, &module),
        jitcu_module_from_ir(*state, bad_ir, strlen(bad_ir), &module),
        jitcu_module_from_ir(*state, "BC\xc0\xde\1\2\3\4", 8, &module),
    };

    fflush(NULL);
    dup2(out, STDOUT_FILENO);
    dup2(err, STDERR_FILENO);
    struct stat status;
    fstat(fileno(capture), &status);
    fclose(capture);
    for (size_t i = 0; i < COUNT_OF(errors); i++) {
        assert_non_null(errors[i]);
        jitcu_error_free(errors[i]);
    }
    assert_int_equal(status.st_size, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(threads_with_small_stacks_share_a_context),
        CONTEXT_TEST(it_works_inside_the_hosts_openmp_region),
        CONTEXT_TEST(a_forked_child_can_launch),
        CONTEXT_TEST(the_hosts_rounding_mode_stays_its_own),
        CONTEXT_TEST(failures_print_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
