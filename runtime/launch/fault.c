/* fault.c: a guard is a point to jump back to, from a signal handler or from a service. Device code
 * holds no lock and owns no memory, so leaving it at any instruction is safe. */
#include "runtime/launch/fault.h"

#include "runtime/error.h"
#include "runtime/module/module.h"

#include <setjmp.h>
#include <signal.h>
#include <stdio.h>

typedef struct Guard {
    Worker *worker;
    JitBlock *block;
    void (*body)(JitBlock *, void *);
    void *argument;
    sigjmp_buf escape;
    /* What happened: a signal, or else an error from a service. */
    siginfo_t signal;
    jitcu_error *error;
    bool faulted;
} Guard;

static const char stack_overflow[] = "stack overflow; is a recursion endless?";
static const int signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE};
/* Signal handlers belong to the process, so these cannot live in a context. */
static struct sigaction host_actions[NSIG];
static pthread_mutex_t install_lock = PTHREAD_MUTEX_INITIALIZER;

/* Marks a signal that we have passed on, in case the host's handler passes it back. */
enum { PASSED_ON = 0x6a6375 };

static void pass_to_host(int number, siginfo_t *info, void *machine)
{
    struct sigaction action = host_actions[number];
    bool sent = info->si_code <= 0, returned = info->si_errno == PASSED_ON;
    if (action.sa_handler == SIG_IGN && sent)
        return;
    if (action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN || returned) {
        /* An instruction that faulted does so again, and ends the process at the right place. */
        signal(number, SIG_DFL);
        if (sent)
            raise(number);
        return;
    }
    if (action.sa_flags & SA_RESETHAND)
        host_actions[number] = (struct sigaction){.sa_handler = SIG_DFL};
    if (!(action.sa_flags & SA_NODEFER))
        sigaddset(&action.sa_mask, number);
    pthread_sigmask(SIG_BLOCK, &action.sa_mask, NULL);
    info->si_errno = PASSED_ON;
    if (action.sa_flags & SA_SIGINFO)
        action.sa_sigaction(number, info, machine);
    else
        action.sa_handler(number);
}

static void on_signal(int number, siginfo_t *info, void *machine)
{
    Worker *worker = worker_current();
    bool from_hardware = info->si_code > 0;
    if (!worker || !worker->guard || !from_hardware) {
        pass_to_host(number, info, machine);
        return;
    }
    worker->guard->signal = *info;
    siglongjmp(worker->guard->escape, 1);
}

void fault_install_handlers(void)
{
    /* No signal is blocked in the handler, so jumping out of it needs no system call. */
    struct sigaction ours = {.sa_sigaction = on_signal,
                             .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
    pthread_mutex_lock(&install_lock);
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        struct sigaction current;
        if (sigaction(signals[i], NULL, &current) != 0 || current.sa_sigaction == on_signal)
            continue;
        host_actions[signals[i]] = current;
        sigaction(signals[i], &ours, NULL);
    }
    pthread_mutex_unlock(&install_lock);
}

static jitcu_error *fault_in(const JitBlock *block, jitcu_code code, const char *what)
{
    return error_new(code, "kernel '%s', block (%u,%u,%u): %s", launch_of(block)->kernel->info.name,
                     block->index[0], block->index[1], block->index[2], what);
}

static jitcu_error *explain_signal(const Guard *guard)
{
    const siginfo_t *info = &guard->signal;
    const JitBlock *block = guard->block;
    if (info->si_signo == SIGILL)
        return fault_in(block, JITCU_FAULT_TRAP, "a thread executed a trap");
    if (info->si_signo == SIGFPE)
        return fault_in(block, JITCU_FAULT_TRAP, "arithmetic fault in a host function");
    if (worker_stack_overflowed_at(guard->worker, info->si_addr))
        return fault_in(block, JITCU_FAULT_STACK, stack_overflow);
    /* The CPU names no address that lies outside its address space. */
    char what[128] = "illegal or misaligned memory access; `jitcu check` finds the line";
    if (info->si_code != SI_KERNEL)
        snprintf(what, sizeof what, "illegal memory access at 0x%zx; `jitcu check` finds the line",
                 (size_t)info->si_addr);
    return fault_in(block, JITCU_FAULT_ADDRESS, what);
}

static void run_guarded(void *argument)
{
    Guard *guard = argument;
    Worker *worker = guard->worker;
    Guard *outer = worker->guard;
    if (sigsetjmp(guard->escape, 0)) {
        guard->faulted = true;
    } else {
        worker->guard = guard;
        guard->body(guard->block, guard->argument);
    }
    worker->guard = outer;
}

bool fault_guard(Worker *worker, JitBlock *block, void (*body)(JitBlock *, void *), void *argument)
{
    /* Most of a guard is written only by a fault, and clearing it would slow small launches. */
    Guard guard;
    guard.worker = worker;
    guard.block = block;
    guard.body = body;
    guard.argument = argument;
    guard.error = NULL;
    guard.faulted = false;
    worker_call(worker, run_guarded, &guard);
    if (!guard.faulted)
        return true;
    worker_forget_frames(worker);
    context_stop(launch_of(block)->context, guard.error ? guard.error : explain_signal(&guard));
    return false;
}

JitBlock *running_block(void)
{
    Worker *worker = worker_current();
    return worker && worker->guard ? worker->guard->block : NULL;
}

void fault_raise(jitcu_code code, const char *format, ...)
{
    char what[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(what, sizeof what, format, arguments);
    va_end(arguments);
    Guard *guard = worker_current()->guard;
    guard->error = fault_in(guard->block, code, what);
    siglongjmp(guard->escape, 1);
}

void fault_raise_stack_overflow(void)
{
    fault_raise(JITCU_FAULT_STACK, "%s", stack_overflow);
}

void fault_raise_uncooperative(void)
{
    fault_raise(JITCU_FAULT_TRAP, "grid.sync() needs a cooperative launch");
}

void fault_raise_for_engine(const char *reason)
{
    fault_raise(JITCU_FAULT_TRAP, "%s", reason);
}
