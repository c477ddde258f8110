/* prepare.h: does to a host program's IR what the system's linker and loader would do for it. */
#ifndef JIT_HOST_PREPARE_H
#define JIT_HOST_PREPARE_H

#include "jit/ir/ir.h"

/* int (int argc, char **argv, char **environment): runs the constructors, then main. */
#define HOST_ENTRY "jit.start"
/* A variable that the linker must bind. Its address names the program to __cxa_finalize. */
#define HOST_HANDLE "jit.handle"
/* void *(const char *name): this thread's instance of a library's thread-local variable. */
#define HOST_FIND_THREAD_LOCAL "jit.find.thread.local"
/* void (const char *file, unsigned line): see jitcu_check.h. */
#define HOST_ANNOUNCE_CALLER "jitcu_check_caller"

/* Starts the name of a variable that the linker must allocate. Its size comes next. */
#define HOST_ZEROS "jit.zeros."
enum { HOST_ZEROS_ALIGNMENT = 4096 };

/* Defines HOST_ENTRY, and makes all else internal. */
bool host_add_entry(Ir *ir, Arena *arena, Diagnostics *diag);
/* Leaves large variables that start as zeros to the linker. */
void host_declare_large_zeros(Ir *ir, Arena *arena);
/* Makes malloc and its kin return zeros, as they mostly do in a new process. */
void host_clear_allocations(Ir *ir);
/* Rewrites thread-local variables to calls, since ORC cannot allocate them. */
void host_lower_thread_locals(Ir *ir, Arena *arena);
/* Puts a call of HOST_ANNOUNCE_CALLER before each call that allocates or frees device memory. */
void host_announce_callers(Ir *ir);

#endif
