/* worker.c: each thread's stacks and frames. Its stacks are one mapping, from low to high:
 *
 *   no access | stack for device code | stack for signal handlers
 *
 * Only the pages that are touched take memory. */
#include "runtime/launch/worker.h"

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <xmmintrin.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#else
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)(start))
#define __sanitizer_start_switch_fiber(...) ((void)0)
#define __sanitizer_finish_switch_fiber(...) ((void)0)
#endif

enum {
    /* A thread may have 512 KB of local memory, and one call holds that of 32 threads. */
    NO_ACCESS = 32 << 20,
    DEVICE_STACK = 64 << 20,
    SIGNAL_STACK = 256 << 10,
    LARGEST_SPARE = 128 << 20,
    /* MXCSR: round to nearest, keep denormals, trap on nothing. Its low bits only record events. */
    FLOAT_DEFAULTS = 0x1f80,
    FLOAT_EVENTS = 0x3f,
};

/* With this model, reading the variable calls nothing, as a signal handler requires. */
static _Thread_local Worker *self __attribute__((tls_model("initial-exec")));
static pthread_key_t at_thread_exit;
static pthread_once_t key_once = PTHREAD_ONCE_INIT;

static Mapping map(size_t size)
{
    int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
    char *start = mmap(NULL, size, PROT_READ | PROT_WRITE, flags, -1, 0);
    return start == MAP_FAILED ? (Mapping){0} : (Mapping){start, size};
}

static void unmap(Mapping mapping)
{
    if (mapping.start)
        munmap(mapping.start, mapping.size);
}

static char *device_stack(const Worker *worker)
{
    return worker->stacks.start + NO_ACCESS;
}

static char *signal_stack(const Worker *worker)
{
    return device_stack(worker) + DEVICE_STACK;
}

static void retire(void *argument)
{
    Worker *worker = argument;
    stack_t current;
    if (sigaltstack(NULL, &current) == 0 && current.ss_sp == signal_stack(worker))
        sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL);
    self = NULL;
    unmap(worker->stacks);
    unmap(worker->spare_frames);
    text_free(&worker->printed);
    free(worker);
}

static void create_key(void)
{
    pthread_key_create(&at_thread_exit, retire);
}

Worker *worker_join(void)
{
    if (self)
        return self;
    Worker *worker = calloc(1, sizeof *worker);
    if (worker)
        worker->stacks = map(NO_ACCESS + DEVICE_STACK + SIGNAL_STACK);
    if (!worker || !worker->stacks.start) {
        free(worker);
        return NULL;
    }
    mprotect(worker->stacks.start, NO_ACCESS, PROT_NONE);
    /* A signal stack that the host has set up serves as well as ours. */
    stack_t current;
    if (sigaltstack(NULL, &current) == 0 && current.ss_flags & SS_DISABLE)
        sigaltstack(&(stack_t){.ss_sp = signal_stack(worker), .ss_size = SIGNAL_STACK}, NULL);
    pthread_once(&key_once, create_key);
    pthread_setspecific(at_thread_exit, worker);
    return self = worker;
}

Worker *worker_current(void)
{
    return self;
}

/* The unwinding rules let a debugger follow the calls back to the host's stack. */
void call_on_stack(void *argument, void (*function)(void *), void *stack_end);
__asm__(".pushsection .text\n"
        ".type call_on_stack, @function\n"
        "call_on_stack:\n"
        "    .cfi_startproc\n"
        "    push %rbp\n"
        "    .cfi_def_cfa_offset 16\n"
        "    .cfi_offset %rbp, -16\n"
        "    mov %rsp, %rbp\n"
        "    .cfi_def_cfa_register %rbp\n"
        "    mov %rdx, %rsp\n"
        "    call *%rsi\n"
        "    leave\n"
        "    .cfi_def_cfa %rsp, 8\n"
        "    ret\n"
        "    .cfi_endproc\n"
        ".size call_on_stack, . - call_on_stack\n"
        ".popsection\n");

typedef struct Call {
    void (*body)(void *);
    void *argument;
    Mapping host_stack; /* for AddressSanitizer, which must be told of each switch */
} Call;

static void make_call(void *argument)
{
    Call *call = argument;
    __sanitizer_finish_switch_fiber(NULL, (const void **)&call->host_stack.start,
                                    &call->host_stack.size);
    call->body(call->argument);
    __sanitizer_start_switch_fiber(NULL, call->host_stack.start, call->host_stack.size);
}

void worker_call(Worker *worker, void (*body)(void *), void *argument)
{
    if (worker->guard) { /* a kernel launches a kernel */
        body(argument);
        return;
    }
    unsigned host_float = _mm_getcsr();
    if ((host_float & ~FLOAT_EVENTS) != FLOAT_DEFAULTS)
        _mm_setcsr(FLOAT_DEFAULTS);
    Call call = {.body = body, .argument = argument};
    __attribute__((unused)) void *sanitizer_state;
    __sanitizer_start_switch_fiber(&sanitizer_state, device_stack(worker), DEVICE_STACK);
    call_on_stack(&call, make_call, device_stack(worker) + DEVICE_STACK);
    __sanitizer_finish_switch_fiber(sanitizer_state, NULL, NULL);
    if (_mm_getcsr() != host_float)
        _mm_setcsr(host_float);
}

void worker_forget_frames(Worker *worker)
{
    ASAN_UNPOISON_MEMORY_REGION(device_stack(worker), DEVICE_STACK);
}

bool worker_stack_overflowed_at(const Worker *worker, const void *address)
{
    return (uintptr_t)address - (uintptr_t)worker->stacks.start < NO_ACCESS;
}

void worker_local_areas(const JitBlock *block, Bytes areas[LOCAL_AREAS])
{
    const Launch *launch = launch_of(block);
    areas[0] = (Bytes){block, jit_frame_bytes(launch->code, launch->threads)};
    areas[1] = (Bytes){device_stack(self), DEVICE_STACK};
}

Mapping worker_take_frames(Worker *worker, size_t size)
{
    Mapping spare = worker->spare_frames;
    worker->spare_frames = (Mapping){0};
    if (spare.size >= size)
        return spare;
    unmap(spare);
    return map(size);
}

void worker_give_back_frames(Worker *worker, Mapping frames)
{
    if (frames.size > LARGEST_SPARE || frames.size < worker->spare_frames.size) {
        unmap(frames);
        return;
    }
    unmap(worker->spare_frames);
    worker->spare_frames = frames;
}
