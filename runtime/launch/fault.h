/* fault.h: turns whatever goes wrong in device code into the context's sticky error. */
#ifndef RUNTIME_LAUNCH_FAULT_H
#define RUNTIME_LAUNCH_FAULT_H

#include "runtime/launch/worker.h"

/* Puts our signal handlers in front of the host's, unless they are there already. A signal that
 * does not come from device code goes on to the host's. */
void fault_install_handlers(void);

/* Runs body(block) as device code. Returns false if it faulted, and then the context is stopped. */
bool fault_guard(Worker *worker, JitBlock *block, void (*body)(JitBlock *, void *), void *argument);

/* The block that the calling thread is running, or NULL. */
JitBlock *running_block(void);

/* For services: ends the running block. The message continues "kernel 'NAME', block (X,Y,Z): ". */
_Noreturn void fault_raise(jitcu_code code, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
_Noreturn void fault_raise_for_engine(const char *reason);
_Noreturn void fault_raise_stack_overflow(void);
_Noreturn void fault_raise_uncooperative(void);

#endif
